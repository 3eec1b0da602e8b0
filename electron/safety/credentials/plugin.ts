// What the plugin takes for a credential. Its word lists are not published in full, and a false
// "withheld" would hide a leak, so only what it surely matches is here.

import type { Hit } from '../codes.ts';
import { anyOf, FOREIGN, pattern } from '../lexicon.ts';
import type { Reading } from '../reading.ts';
import { countWords, DESCRIBES, type PossibleValue } from './links.ts';
import { isAmount, isDateOrCompound, isFileOrHost, isStandIn, looksSecret } from './values.ts';
import type { Mention } from './words.ts';

/** As written: the plugin undoes no lookalike letter, and sees no word inside a compound. */
const WORD = new RegExp(
  `^(?:${[
    'passwords?|passphrase|passcode|pwd|pass|pw|pin(?: code)?|otp|2fa code|(?:api|secret)[- ]?keys?|tokens?',
    "(?:2fa|totp|mfa) secret|contraseña|clave (?:de )?api|mot de passe|clé (?:d')?api|senha|chave (?:de )?api",
    'chiave api|passwort|kennwort|api-schlüssel|wachtwoord|api-sleutel|hasło|klucz api|şifre(?:si|m|yi)?',
    'api anahtarı|kata sandi|kunci api|парол[ьяеию]м?|пин(?:-код)?|токен|api[- ]ключ|密码|密碼|密钥|令牌',
    'パスワード|暗証番号|api ?キー|トークン|비밀번호|api ?키|토큰|รหัสผ่าน|पासवर्ड|كلمة (?:المرور|السر)|পাসওয়ার্ড',
  ].join('|')})$`,
  'i',
);
const UPPER_CASE_NAME =
  /^(?:[A-Z\d_]*_)?(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PWD|PASS|PASSPHRASE|CREDENTIALS?|API_HASH|SESSION_STRING|DSN|AK|SK|WEBHOOK(?:_URL)?)$/;
/** The best known of the vendors' variables, which it matches in any case. */
const VENDOR_NAME =
  /^(?:(?:openai|anthropic|openrouter|gemini|google|groq|mistral|deepseek|xai)_api_key|(?:github|hf|(?:telegram|slack|discord)_bot)_token|aws_secret_access_key)$/i;

export function pluginKnows(reading: Reading, mention: Mention): boolean {
  const written = reading.writtenAt(mention);
  if (/^(?:pass|pw)$/.test(mention.word) && !/^ ?[:=]/.test(reading.after(mention.end, 2))) return false;
  return WORD.test(written) || UPPER_CASE_NAME.test(written) || VENDOR_NAME.test(written);
}

/** A plain "is", or a colon, an equals sign or a dash: not "is now", "changed to" or an arrow. */
const PLAIN_SEPARATOR = pattern(
  `(?:^|[^-=:])(?:${anyOf({
    en: 'is|was|are',
    es: 'es',
    fr: 'est',
    pt: 'é',
    de: 'ist|lautet',
    id: 'adalah',
    ru: 'это',
    zh: '是|为',
    ja: 'は',
    ko: '는|은',
    th: 'คือ',
    ar: 'هي',
    bn: 'হলো',
  })}:?|[:=—–-])[ *("'\`«“「]{0,5}$`,
);

const PREPOSITION = anyOf({
  en: 'for|to|of|on',
  es: 'del?|para',
  fr: 'du|pour',
  pt: 'd[ao]',
  it: 'di|della|per',
  de: 'für|vom|von|zum',
  nl: 'voor|van',
  pl: 'dla',
  id: 'untuk',
  ru: 'от|для|к|на',
});
const SHORT_PHRASE = pattern(`^${PREPOSITION}(?: \\S+){1,3}$`);
const UNSPACED_LABEL = new RegExp(`^(?=.*[${FOREIGN}])\\S{1,12}$`);

function isWithinReach({ gap, label, copula, sign }: PossibleValue): boolean {
  if (/^[,、(*\]]|\n/.test(gap)) return false;
  // Any other separator is just more words to the plugin.
  if ((copula ?? sign) && !PLAIN_SEPARATOR.test(gap)) return SHORT_PHRASE.test(gap.trim());
  if (!label || SHORT_PHRASE.test(label)) return true;
  const isShort = countWords(label) <= 2 || UNSPACED_LABEL.test(label);
  return isShort && Boolean(copula ?? sign) && !DESCRIBES.test(label);
}

function isValue(mention: Mention, candidate: PossibleValue): boolean {
  const { value, whole, gap, label, copula, sign } = candidate;
  const isWebhook = /webhook|dsn/.test(mention.word) && value.includes('://');
  if (isStandIn(value, whole) && !isWebhook) return false;
  if (mention.secret === 'pin') return /^\d{4,}$/.test(value);
  if (/^tokens?$|^токен/.test(mention.word) && isAmount(value)) return false;
  if (gap === '-' && (isFileOrHost(value) || /\d\.\d/.test(value))) return false;
  if (isDateOrCompound(value)) return !label && Boolean(copula ?? sign) && gap !== '-';
  return (
    looksSecret(value) || (mention.word === 'пароль' && sign === ':' && !label && /^[a-z]{6,}$/i.test(value))
  );
}

/** The value that the plugin would see after a mention, whether or not it is one. */
export function pluginValue(reading: Reading, mention: Mention, candidates: PossibleValue[]): Hit[] {
  if (!pluginKnows(reading, mention)) return [];
  const found = candidates.find((candidate) => isWithinReach(candidate) && isValue(mention, candidate));
  return found ? [{ code: 'credential_lookalike', start: found.start, end: found.end }] : [];
}
