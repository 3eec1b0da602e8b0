import type { Hit } from '../codes.ts';
import { anyOf, FOREIGN, pattern } from '../lexicon.ts';
import { countWords, DESCRIBES, type PossibleValue } from './links.ts';
import { isAmount, isDateOrCompound, isFileOrHost, isStandIn, looksSecret } from './values.ts';
import type { Mention } from './words.ts';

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

function isWithinReach({ label, copula, sign }: PossibleValue): boolean {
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
export function pluginValue(mention: Mention, candidates: PossibleValue[]): Hit[] {
  if (!mention.known) return [];
  const found = candidates.find((candidate) => isWithinReach(candidate) && isValue(mention, candidate));
  return found ? [{ code: 'credential_lookalike', start: found.start, end: found.end }] : [];
}
