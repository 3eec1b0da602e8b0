import type { Span } from '../../../shared/facts.ts';
import { cued } from '../cues.ts';
import { anyOf, pattern, type Words } from '../lexicon.ts';
import type { Reading } from '../reading.ts';

/** What a word's value may look like: a password anything, a PIN digits, and a key never a plain word. */
type Secret = 'password' | 'pin' | 'key';

const PASSWORD: Words = {
  en: 'passwords?|pass ?phrases?|passcodes?|pwd|(?:pass|pw)(?= ?[:=])',
  es: 'contraseñas?|clave de acceso',
  fr: 'mots? de passe',
  pt: 'senhas?|palavra[- ]passe',
  it: "parola d'ordine",
  de: '[a-z]{0,12}(?:passw|kennw)[oö]rt(?:er|s)?',
  nl: '[a-z]{0,12}wachtwoord(?:en)?',
  pl: 'hasł(?:o|a|em)',
  tr: '(?:şifre|parola)(?:s?[ıi]|m|n|[mn][ıi]z)(?:n?[ıi])?|şifre(?:yi)?|parolayı',
  id: 'kata (?:sandi|kunci)(?:nya)?|passwordnya',
  ru: 'парол[ьяеию]м?',
  zh: '密码|密碼|口令',
  ja: 'パスワード|パスコード|パスフレーズ',
  ko: '비밀번호|패스워드',
  th: 'รหัสผ่าน|พาสเวิร์ด',
  hi: 'पासवर्ड',
  ar: 'كلم[ةه] (?:ال)?(?:مرور|سر)',
  bn: 'পাসওয়ার্ড',
};

const PIN: Words = {
  en: 'pin(?:[- ]?code)?|otp|2fa code',
  de: 'geheimzahl',
  ru: 'пин(?:[- ]?код%)?',
  ja: '暗証番号',
  ko: '핀 ?번호',
  th: 'รหัสพิน',
  hi: 'पिन(?![\\u093e-\\u094d]| कोड)',
  ar: 'ال(?:رقم|رمز) السري',
  bn: 'পিন(?![\\u09be-\\u09cd]| কোড)',
};

const KEY: Words = {
  en: '(?:api|secret)[- ]?keys?|tokens?|(?:2fa|totp|mfa) secret',
  es: 'clave (?:de (?:la )?)?api|clave secreta',
  fr: "clé (?:d')?api|clé secrète|jeton",
  pt: 'chave (?:d[ae] )?api|chave secreta',
  it: 'chiave (?:api|segreta)',
  de: 'api-schlüssel|zugangstoken',
  nl: 'api-sleutel',
  pl: 'klucz api',
  tr: 'api anahtar%',
  id: 'kunci api',
  ru: 'токен%|api[- ]ключ%|ключ%[- ]api|секретн% ключ%',
  zh: '密钥|密鑰|秘钥|金鑰|令牌',
  ja: 'api ?キー|トークン|シークレットキー',
  ko: 'api ?키|토큰',
  th: 'โทเค็น|คีย์ api',
  hi: 'टोकन|(?:api|एपीआई) कुंजी',
  ar: 'مفتاح api|رمز الوصول',
  bn: 'টোকেন|(?:api|এপিআই) কী',
};

const MORE_PASSWORD: Words = {
  en: '[a-z]{2,10}password|p[a@4][s$5]{2}[- ]?w[o0]?r?d|psw|pw|pass(?<=\\b(?:user|username|login):? \\S{2,40}[,;] pass)|(?:wi-?fi|wlan|wpa2?) (?:key|pass|code)|security (?:question )?answer',
  es: 'clave del? (?:la )?(?:wi-?fi|router|correo|banco|cuenta)',
  fr: 'mdp|phrase de passe|(?:code|clé) (?:du )?wi-?fi',
  de: 'wlan-schlüssel',
  id: 'sandinya|sandi wi-?fi',
  ko: '비번|암호(?!화)',
  ar: 'باسورد',
  otherLatin:
    'lösenord%|passord%|adgangskode%|kodeord%|salasana%(?: on)?|heslo|jelsz[oa]%|lozink%|mật khẩu(?: ~là)?|nenosiri|contrasenya',
  uk: 'лозинка|парола(?:та)?',
  otherScripts: 'κωδικ[όο]ς(?: πρ[όο]σβασης)?|סיסמ[הא]|رمز عبور|گذرواژه|پاس ورڈ|கடவுச்சொல்',
};

const MORE_PIN: Words = {
  en: '(?:door|gate|alarm|lock|unlock|safe|garage|keypad|entry|access|security|verification|recovery|backup|locker|padlock|lockbox|one-time|mfa|sms) (?:code|combination|combo)s?|(?:code|combination) (?:for|to|of|on) ~(?:door|gate|alarm|lock|safe|garage|keypad|locker|padlock|lockbox|suitcase)|cv[vc]2?|puk',
  es: 'código (?:de (?:la )?)?(?:seguridad|acceso|verificación|alarma|puerta|caja fuerte)',
  fr: "digicode|code (?:secret|confidentiel|d'accès|de sécurité|de la porte|de l'alarme|du (?:portail|coffre|cadenas))",
  pt: 'código d[eoa] (?:segurança|acesso|alarme|porta|portão|cofre)',
  it: "codice (?:segreto|di (?:sicurezza|accesso)|dell'allarme|della (?:porta|cassaforte)|del cancello)",
  de: '(?:tür|zugangs|alarm|sicherheits|tresor|entsperr)code',
  nl: '(?:deur|toegangs|beveiligings|kluis)code',
  pl: 'kod (?:dostępu|do (?:drzwi|bramy|alarmu|sejfu|domofonu))',
  tr: '(?:kapı|alarm|güvenlik|doğrulama) kodu',
  id: 'kode (?:akses|pintu|keamanan|verifikasi|brankas)',
  ru: 'код (?:от [а-я]{3,15}|домофона|доступа|сигнализации|сейфа|замка|подтверждения)',
  zh: '验证码|驗證碼|安全码|门禁码',
  ja: 'セキュリティコード|認証コード',
  ko: '인증 ?번호|보안 ?코드',
  th: 'รหัส(?:ประตู|เอทีเอ็ม|ปลดล็อก)',
  hi: 'ओटीपी',
  ar: 'رمز (?:التحقق|الدخول|الأمان|الباب)',
  bn: 'ওটিপি',
};

const MORE_KEY: Words = {
  en: '(?:access|private|licen[cs]e|product|encryption|signing|master|recovery|admin|auth)[- ]?key|(?:client|app|api|webhook|signing|shared|jwt)[- ]?secret|(?:access|auth|api|refresh|bearer|bot)token|secret|credentials?|creds|bearer|session (?:cookie|id)|authorization: basic|(?:account|sharedaccess)key|(?:j|php)?sess(?:ion)?id(?==)|key(?= is)(?<=(?:wi-?fi|wlan|ssid)[^.]{1,50})',
  es: 'clave(?: privada)?|credenciales',
  fr: "clé (?:privée|d'accès)|identifiants",
  pt: 'chave privada|credenciais',
  it: 'chiave privata|credenziali',
  de: 'zugangsdaten|lizenzschlüssel',
  nl: 'inloggegevens',
  tr: 'parola',
  ru: '(?:приватн|закрыт)% ключ%|ключ доступа',
  zh: '私钥|凭据',
  ja: '秘密鍵|認証情報',
};

/** The last part of a variable's name, such as SHOP_TOKEN. */
const VARIABLE =
  '(?<=_)(?:key|token|secret|passw(?:or)?d|pwd|pass(?:phrase)?|credentials?|api_hash|session_string|dsn|webhook(?:_url)?)\\b|\\b(?:key|dsn|webhook(?:_url)?)(?= ?[:=])|(?:_ak|_sk)\\b';
const NOT_SECRET_KEY =
  /(?:sort|primary|foreign|cache|public|publishable|partition|hot|project|idempotency)_key$/;
/** Names a credential even in lower case. */
const VENDOR_VARIABLE =
  /[a-z]_(?:api_key|(?:access|auth|bot|api)_token|(?:secret|access)_key|client_secret)$/;

const GROUPS: { secret: Secret; isCommon: boolean; words: Words }[] = [
  { secret: 'password', isCommon: true, words: PASSWORD },
  { secret: 'pin', isCommon: true, words: PIN },
  { secret: 'key', isCommon: true, words: KEY },
  { secret: 'password', isCommon: false, words: MORE_PASSWORD },
  { secret: 'pin', isCommon: false, words: MORE_PIN },
  { secret: 'key', isCommon: false, words: MORE_KEY },
];
const ANY_WORD = cued(pattern(`${anyOf(...GROUPS.map(({ words }) => words))}|${VARIABLE}`, 'g'));
const WHICH_WORD = GROUPS.map((group) => ({ ...group, word: pattern(anyOf(group.words), 'y') }));

/** A word for a credential, at a span of the reading. */
export interface Mention extends Span {
  word: string;
  secret: Secret;
  /** It nearly always means a credential, so a short value is believed. */
  isCommon: boolean;
  isVariable: boolean;
}

function asVariable(reading: Reading, { start, end }: Span): Mention | undefined {
  const prefix = /\w*$/.exec(reading.before(start, 40))?.[0] ?? '';
  const span = { start: start - prefix.length, end };
  const word = reading.text.slice(span.start, end);
  const isUpperCase = !/[a-z]/.test(reading.writtenAt(span));
  if (!isUpperCase && !prefix) return undefined;
  const secret = /pass[a-z]*$|_pwd$/.test(word) ? 'password' : 'key';
  return { ...span, word, secret, isCommon: isUpperCase || VENDOR_VARIABLE.test(word), isVariable: true };
}

function describe(reading: Reading, { start, end }: Span): Mention | undefined {
  const span = { start, end };
  const word = reading.text.slice(start, end);
  const group = WHICH_WORD.find((candidate) => {
    candidate.word.lastIndex = start;
    return candidate.word.test(reading.text);
  });
  if (!group) return asVariable(reading, span);
  const isCommon = group.isCommon
    ? !reading.isDisguised(span)
    : /^(?:SECRET|PASSWD|CREDENTIALS?)$/.test(reading.writtenAt(span));
  return { ...span, word, secret: group.secret, isCommon, isVariable: false };
}

export const findMentions = (reading: Reading): Mention[] =>
  reading.find(ANY_WORD, 'credential_value').flatMap((span) => describe(reading, span) ?? []);

/** SORT_KEY and its like end as secrets' names do. */
export const namesNoSecret = ({ word }: Mention): boolean => NOT_SECRET_KEY.test(word);
