// A random string that is called a key in words too common to count alone: "write key", "read API".
import { type Hit, matches } from '../codes.ts';
import { cued } from '../cues.ts';
import { anyOf, pattern } from '../lexicon.ts';
import type { Reading } from '../reading.ts';
import { grade } from './values.ts';

const LABEL = anyOf({
  en: 'keys?|api|auth|app ?key',
  es: 'llave',
  fr: 'clé|clef',
  pt: 'chave',
  it: 'chiave',
  de: 'schlüssel',
  nl: 'sleutel',
  pl: 'klucz',
  tr: 'anahtarı?',
  id: 'kunci',
  ru: 'ключ',
  ja: 'キー',
  ko: '키',
});
const WHOSE = '(?: (?:for|of|to|für|para|pour|для|от)(?: [^\\s:=]{1,30}){1,4}?)?';
const IS = '(?: (?:is|was|ist|es|est) | ?(?:[:=→—–]|->|-(?= )|是|は|는) ?| )';
const LABELLED = cued(
  pattern(
    `${LABEL}(?:\\)| \\([^()\\n]{1,30}\\))?${WHOSE}${IS}["'\`(]?([a-z\\d][\\w-]{11,199})(?![\\w/@-]|[.:]\\w)`,
    'g',
  ),
);
/** Keys that are meant to be seen, or that only name a record. */
const OPEN_KEY =
  /\b(?:public|publishable|pub|gpg|pgp|host|site|sort|primary|foreign|cache|partition|idempotency|issue|project|object|row|citation)[ -]$/;

const UNPRONOUNCEABLE = /^(?=.*[B-DF-HJ-NP-TV-Z]{6})[A-Z\d]{16,}$/;

/** Names and versions change between letters and digits once or twice; random strings do so all along. */
const isRandom = (value: string): boolean =>
  value.split(/[-_]/).some((part) => part.length >= 8) &&
  ((value.match(/\d[a-z]|[a-z]\d/gi)?.length ?? 0) >= 3 || UNPRONOUNCEABLE.test(value)) &&
  grade(value, value) === 'strong';

export function labelledKeys(reading: Reading): Hit[] {
  return (reading.mayMatch(LABELLED) ? matches(reading.text, LABELLED.pattern) : []).flatMap(
    ({ index, 0: whole, 1: value = '' }): Hit[] => {
      const end = index + whole.length;
      const span = { start: end - value.length, end };
      const isSecret = isRandom(reading.writtenAt(span)) && !OPEN_KEY.test(reading.before(index, 16));
      return isSecret ? [{ code: 'key_shape', guess: true, ...span }] : [];
    },
  );
}
