import type { Span } from '../../../shared/facts.ts';
import type { Hit } from '../codes.ts';
import { anyOf, FOREIGN, pattern } from '../lexicon.ts';
import type { Reading } from '../reading.ts';
import {
  countWords,
  DESCRIBES,
  HAS_COPULA,
  type Link,
  type PossibleValue,
  readLink,
  trimEdges,
} from './links.ts';
import { describesPassword, type Grade, grade, isAmount, isStandIn } from './values.ts';
import { type Mention, namesNoSecret } from './words.ts';

const OPENS_PHRASE =
  /^[(,]|^(?:for|to|of|on|at|in|from|that|which|i|we|you|he|she|they|number|here|now|today|van|voor|op)\b/;
const ANOTHER_CLAUSE =
  /^[^,]*,\s(?:[^\s,]+\s){3}[^,]*[^,]$|\b(?:and|but|because|while|so)\s(?:the|a|my|our|his|her|its?)\b|\n/;
/** After these words comes the name or number of something else. */
const NAMES_THE_NEXT = pattern(
  `${anyOf({
    en: 'the|an?|my|our|your|his|her|their|for|of|on|at|in|from|with|via|by|since|until|and|or|see|user|account|server|host|port|room|flat|ticket|version|model|order|issue',
    es: 'del?|el|la|en|para',
    fr: 'du|le|dans|sur|pour',
    pt: 'd[ao]|n[ao]|em',
    de: 'für|im|de[rmn]|das|die|seit',
    ru: 'от|для|в|с|к|у|до',
  })}$`,
);
const CLAUSE_END = pattern(
  `^["'\`»”」』*)]{0,2}(?:$|[.,;!。、।،\\n]| ?[(—–]| - | (?:and|but|now|if|for|so|yesterday|today|last|y|et|und|и)\\b| ?(?:です|だ|に(?:変更|設定|し)|입니다|이다|이에요|예요|이?야|으?로|ครับ|ค่ะ|है|था|হয়)|'?[dt][ıiuü]r\\b| olarak)`,
);
const UNIT = pattern(
  `^ ?(?:[\\x25$€个位次年文桁자]|${anyOf({
    en: 'char%|digits?|bits?|bytes?|days?|hours?|minutes?|seconds?|times|tokens?|usd|eur%|dollars?|per|zeichen|caract%',
    ru: 'символ%|знак%|дн%|раз|год%|руб%',
  })})`,
);

const endsClause = (reading: Reading, end: number): boolean => CLAUSE_END.test(reading.after(end, 12));

/** Whether the label says whose credential it is ("for the NAS"), and not something about it. */
function isPlainLabel({ label, copula, sign }: Link): boolean {
  if (!label) return true;
  if (ANOTHER_CLAUSE.test(label)) return false;
  // "The password is on the fridge: abc123" still gives it away.
  if (HAS_COPULA.test(label)) return sign === ':' && !DESCRIBES.test(label);
  if (OPENS_PHRASE.test(label)) return Boolean(copula) || !DESCRIBES.test(label.split(' ').at(-1) ?? '');
  // In "the password manager is…", the subject is no longer the password.
  return !DESCRIBES.test(label) && !/^(?:is|was|are|were)$/.test(copula ?? '');
}

function fitsSecret(reading: Reading, mention: Mention, candidate: PossibleValue, kind: Grade): boolean {
  if (kind === 'digits' && UNIT.test(reading.after(candidate.end, 14))) return false;
  if (mention.secret === 'pin')
    return kind === 'digits' || (kind === 'strong' && /\d{3}|\d.*\d.*\d/.test(candidate.value));
  if (mention.secret === 'password') return kind !== 'none';
  if (kind === 'digits') return candidate.value.length >= (mention.isVariable ? 6 : 10);
  return kind === 'strong' && !isAmount(candidate.value) && (mention.isCommon || candidate.value.length >= 6);
}

/** A plain word is a password only if it is assigned, stands alone and does not describe one. */
function isChosenWord(reading: Reading, mention: Mention, candidate: PossibleValue): boolean {
  const { start, end, label, copula, sign, gap } = candidate;
  const isQuoted = /["'`«“„「『]$/.test(gap) && /^["'`»”“」』]/.test(reading.after(end, 1));
  if (/^(?:pass|pwd)$/.test(mention.word) && sign !== '=') return false;
  if (gap === '-' || countWords(label) > 6 || DESCRIBES.test(label) || HAS_COPULA.test(label)) return false;
  if (isQuoted && (copula || sign || !label)) return true;
  if (gap === '=') return !describesPassword(reading.text.slice(start, end));
  // A long or negated sentence is more likely to end in an adjective that we do not know.
  if (!sign && copula !== 'lautet' && (countWords(label) > 4 || /\b(?:no|non|nao|nie)$/.test(label)))
    return false;
  const isAssigned = Boolean(copula ?? sign) || (mention.word === 'haslo' && /\bto$/.test(label));
  return isAssigned && endsClause(reading, end) && !describesPassword(reading.text.slice(start, end));
}

/** With nothing but a space before it, as in "wifi password Tulip47". */
function followsClosely(reading: Reading, mention: Mention, candidate: PossibleValue, kind: Grade): boolean {
  const { label, value, end, gap } = candidate;
  const isShortNumber = kind === 'digits' && value.length < 4 && !/^cv/.test(mention.word);
  if (!label) return gap !== '-' && (!isShortNumber || endsClause(reading, end));
  if (countWords(label) > 5 || DESCRIBES.test(label) || HAS_COPULA.test(label)) return false;
  if (NAMES_THE_NEXT.test(label) || isShortNumber) return false;
  return endsClause(reading, end) && (kind === 'digits' || (value.length >= 6 && /\d/.test(value)));
}

function isGiven(reading: Reading, mention: Mention, candidate: PossibleValue): boolean {
  const kind = grade(candidate.value, candidate.whole);
  if (!fitsSecret(reading, mention, candidate, kind) || !isPlainLabel(candidate)) return false;
  if (kind === 'word') return isChosenWord(reading, mention, candidate);
  const isAssigned = Boolean(candidate.copula ?? candidate.sign) && candidate.gap !== '-';
  return isAssigned || followsClosely(reading, mention, candidate, kind);
}

/** A secret's last character may be punctuation, and its digits may come in groups. */
function wholeValue(reading: Reading, { start, end, value }: PossibleValue): Span {
  const rest = /^\d+$/.test(value) ? /^(?: \d{2,4}\b){1,4}/ : /^[!?*=]+/;
  return { start, end: end + (rest.exec(reading.after(end, 24))?.[0].length ?? 0) };
}

const SEVERAL_WORDS = [
  /^(.{0,60}?["`«“„「『])([^"`«»“”„「」『』\n]{3,120})["`»”“」』]/,
  /^(.{0,60}?(?::|\bis)\s')([^'\n]{3,120})'/,
];
const PASSPHRASE = /^(.{0,60}?(?:[:=]|\bis)\s)((?:[a-z]{3,12}[ -]){2,11}[a-z]{3,12})(?:$|[.,;\n])/;
const FUNCTION_WORD =
  /\b(?:the|and|for|with|from|not|too|very|her|his|our|their|than|every|ask|only|words?|[a-z]{3,}ed)\b/;
const USER_AND_PASSWORD =
  /^(.{0,50}?(?:[:=]|\bare|\bis)\s?[\w.@-]{2,40}\s?[/:]\s?)(\S{4,100}?)(?:[.,;]?(?:\s|$))/;
const FOREIGN_WORD = pattern(
  `^(.{0,30}?(?:[:=]|是|は|는|은|คือ|هي|هو|হলো|হল) ?| )((?:(?![。、।،])[${FOREIGN}]){2,20}?[0-9]{0,8})(?: ?(?:です|だよ?|입니다|이다|이에요|예요|ครับ|ค่ะ|( है)))?(?:$|[.,;!。、।،\\n])`,
);

/** Values that are not one run of Latin letters, digits and signs. */
function unusualValue(reading: Reading, mention: Mention): Span | undefined {
  const rest = reading.after(mention.end, 200);
  const spanOf = (
    match: RegExpExecArray | null,
    accept: (value: string, gap: string) => boolean,
  ): Span | undefined => {
    const [, gap = '', value = ''] = match ?? [];
    const link = readLink(gap);
    if (!match || !isPlainLabel(link) || DESCRIBES.test(link.label) || !accept(value, gap)) return undefined;
    return { start: mention.end + gap.length, end: mention.end + gap.length + value.length };
  };
  const isAssigned = (gap: string): boolean => {
    const { copula, sign } = readLink(gap);
    return Boolean(copula ?? sign);
  };
  if (/^cred|^zugangsdaten|^identifiants|^inlog/.test(mention.word)) {
    const [, gap = '', value = ''] = USER_AND_PASSWORD.exec(rest) ?? [];
    const start = mention.end + gap.length;
    return grade(value, value) === 'strong' && !gap.includes('://') && !value.includes('/')
      ? { start, end: start + value.length }
      : undefined;
  }
  if (mention.secret === 'key') return undefined;
  const foreign = FOREIGN_WORD.exec(rest);
  const isNumber = (value: string): boolean => /^[\p{Nd}〇零一二三四五六七八九]{3,}$/u.test(value);
  if (mention.secret === 'pin') return spanOf(foreign, isNumber);
  return (
    SEVERAL_WORDS.map((quoted) =>
      spanOf(
        quoted.exec(rest),
        (value, gap) => isAssigned(gap) && /\p{L}/u.test(value) && !isStandIn(value, value),
      ),
    ).find(Boolean) ??
    spanOf(
      PASSPHRASE.exec(rest),
      (value, gap) =>
        !FUNCTION_WORD.test(value) &&
        (mention.word.includes('phrase') || (gap.trim() === ':' && countWords(value) > 3)),
    ) ??
    spanOf(
      foreign,
      (value, gap) =>
        (isAssigned(gap) || Boolean(foreign?.[3]) || isNumber(value)) && !describesPassword(value),
    )
  );
}

const IS_THE = pattern(
  `${anyOf({
    en: "(?:is|was|as) (?:(?:now|still|also) )?(?:the|my|our|your|his|her|their|its|a|[a-z]{2,20}'s)|is|as",
    es: '(?:es|como) (?:la|el|mi|su|nuestra)|como',
    fr: '(?:est|comme) (?:le|mon|notre|son)|comme',
    pt: 'é (?:a|o|minha)',
    it: 'è (?:la|il)|come',
    de: 'ist (?:das|die|der|mein|meine|unser)|als',
    nl: 'is (?:het|de|mijn|ons)',
    pl: 'to|jest|jako',
    id: 'adalah|sebagai',
    ru: 'это|как|в качестве',
    zh: '就?是|作为',
    ja: 'が|は',
    ko: '[이가은는]',
    th: 'คือ|เป็น',
    hi: 'ही|मेरा|हमारा',
    ar: 'هي|هو',
    bn: 'হলো|হল',
  })}|[—–]`,
);
const VALUE_FIRST = new RegExp(
  `(?<![^\\s${FOREIGN}])([^\\s${FOREIGN}]{4,80})\\s?(?:${IS_THE.source})\\s?(?:[^\\s.,;]{1,20}\\s){0,3}(?:[${FOREIGN}]{0,10}|[a-z]{1,12}-|[a-z-]{1,8}[${FOREIGN}]{1,4})$`,
);
const NOT_THE_SUBJECT = /^[\s-]?(?!(?:for|to|of|on|at|in|that|i|we|and|now|here)\b)[a-z]/;

/** "Tulip47 is the password". */
function valueBefore(reading: Reading, mention: Mention): Span | undefined {
  const before = reading.before(mention.start, 120);
  const match = /[\d!@#$&*"'”»]/.test(before) ? VALUE_FIRST.exec(before) : null;
  const whole = match?.[1];
  if (!match || !whole) return undefined;
  const at = mention.start - before.length + match.index;
  const span = trimEdges(reading.text, { start: at, end: at + whole.length });
  const after = reading.after(mention.end, 16);
  const isEnglish = /\s(?:is|was|as)\s(?!het|de|mijn|ons)/.test(match[0]);
  if (span.end - span.start < 3 || DESCRIBES.test(after) || DESCRIBES.test(match[0].slice(whole.length)))
    return undefined;
  if (
    isEnglish
      ? NOT_THE_SUBJECT.test(after)
      : /^\S+ to /.test(match[0]) && !/^(?:hasl|pin|klucz)/.test(mention.word)
  )
    return undefined;
  const kind = grade(reading.writtenAt(span), whole);
  if (mention.secret === 'pin') return kind === 'digits' ? span : undefined;
  if (mention.secret === 'key') return kind === 'strong' && whole.length >= 8 ? span : undefined;
  return kind === 'strong' || kind === 'digits' || (kind === 'word' && /^["'“«]/.test(whole))
    ? span
    : undefined;
}

/** As in `redis://user:<password>@host`. */
const IN_URL_TEMPLATE = /^[\]>}]?@/;

/** The secret that a text gives for a mention, if it gives one. */
export function givenValue(reading: Reading, mention: Mention, candidates: PossibleValue[]): Hit[] {
  if (namesNoSecret(mention) || IN_URL_TEMPLATE.test(reading.after(mention.end, 2))) return [];
  const candidate = candidates.find((next) => isGiven(reading, mention, next));
  const spans = [candidate && wholeValue(reading, candidate), unusualValue(reading, mention)].filter(
    (span) => span !== undefined,
  );
  const before = spans.length === 0 ? valueBefore(reading, mention) : undefined;
  // In "the password is splendid", the word may as well be an adjective that we do not know.
  const guess =
    spans.length === 1 &&
    candidate?.copula !== undefined &&
    candidate.gap.trim().endsWith(candidate.copula) &&
    /^(?:is|was|are|were)$/.test(candidate.copula) &&
    /^\p{Ll}+$/u.test(candidate.value) &&
    grade(candidate.value, candidate.whole) === 'word';
  return (before ? [before] : spans).map((span) => ({
    code: 'credential_value',
    ...span,
    ...(guess && { guess }),
  }));
}
