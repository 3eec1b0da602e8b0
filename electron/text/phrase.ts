import type { Span } from '../../shared/facts.ts';
import { casefold, strip, WHITESPACE } from '../../shared/unicode.ts';

const SPACE = new RegExp(`[${WHITESPACE}]`);
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;

function foldCharacter(character: string): string {
  if (SPACE.test(character)) return ' ';
  if (character < '\x80') return character.toLowerCase();
  if (/\p{Cf}/u.test(character)) return '';
  return casefold(character.normalize('NFKD')).replace(/[‘’]/, "'").replace(/[“”]/, '"');
}

/** `origins[i]` is the span of `text` that gave the folded text's unit `i`. */
function fold(text: string, ignored?: RegExp): { folded: string; origins: Span[] } {
  const units: string[] = [];
  const origins: Span[] = [];
  let start = 0;
  for (const character of text) {
    const origin = { start, end: start + character.length };
    const plain = foldCharacter(character);
    for (const unit of (ignored ? plain.replace(ignored, '') : plain).split('')) {
      if (unit === ' ' && units.at(-1) === ' ') continue;
      units.push(unit);
      origins.push(origin);
    }
    start = origin.end;
  }
  return { folded: units.join(''), origins };
}

/** Equal for two texts that differ only in case, spacing or the punctuation around them. */
export const gist = (text: string): string => strip(fold(text).folded, ' .!?;,。');

const inWord = (unit: string): boolean => /[\p{L}\p{N}\p{M}]/u.test(unit) && !UNSPACED.test(unit);

/** Where `text` says `phrase`, as whole words and whatever the case and spacing. */
export function findPhrase(text: string, phrase: string): Span[] {
  const wanted = gist(phrase);
  if (!wanted) return [];
  const { folded, origins } = fold(text);
  const splitsWord = (at: number): boolean => inWord(folded.charAt(at - 1)) && inWord(folded.charAt(at));
  const spans: Span[] = [];
  for (let at = folded.indexOf(wanted); at >= 0; ) {
    const end = at + wanted.length;
    const whole = !splitsWord(at) && !splitsWord(end);
    if (whole) spans.push({ start: origins[at]?.start ?? 0, end: origins[end - 1]?.end ?? 0 });
    at = folded.indexOf(wanted, whole ? end : at + 1);
  }
  return spans;
}

/** Puts `replacement` wherever `text` says `phrase`, and keeps the punctuation that is there. */
export function replacePhrase(text: string, phrase: string, replacement: string): string {
  if (gist(text) === gist(phrase)) return replacement;
  const bare = replacement.replace(/[.。]$/, '');
  const [first = ''] = bare.split(' ');
  return findPhrase(text, phrase).reduceRight((result, { start, end }) => {
    // In the middle of a sentence, a first word that stays keeps its small letter.
    const small = phrase.startsWith(`${first} `) && text.startsWith(first.toLowerCase(), start);
    return (
      result.slice(0, start) +
      (small ? bare.replace(first, (word) => word.toLowerCase()) : bare) +
      result.slice(end)
    );
  }, text);
}

const ACCENT = /[\u0300-\u036f]/g;

/** Where each word of `query` occurs in `text`, even inside a longer word. Null if one does not. */
export function findWords(text: string, query: string): Span[] | null {
  const { folded, origins } = fold(text, ACCENT);
  const spans: Span[] = [];
  for (const word of new Set(gist(query).replace(ACCENT, '').split(' ').filter(Boolean))) {
    if (!folded.includes(word)) return null;
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + word.length)) {
      spans.push({ start: origins[at]?.start ?? 0, end: origins[at + word.length - 1]?.end ?? 0 });
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}
