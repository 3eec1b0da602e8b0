import type { Span } from '../../shared/facts.ts';
import { fold } from './fold.ts';
import { memo } from './memo.ts';

/** A word, or a whole run of a script that is written without spaces. */
export interface Token extends Span {
  text: string;
  unspaced: boolean;
}

/** Something that the index files a text under, and where in the text it stands. */
export type KeyVisitor = (key: string, start: number, end: number, unspaced: boolean) => void;

const LONGEST_KEY = 64;

export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰﾞﾟ\u0e01-\u0e3a\u0e40-\u0e4e`;
// Korean has spaces, but glues its particles to foreign words, so it too is a run of its own.
const LETTER = String.raw`[^\P{L}${UNSPACED}\p{sc=Hangul}]`;
const INSIDE = String.raw`[^\P{M}${UNSPACED}]|[\u00ad\u200c\u200d]`;
const ATOM = String.raw`(?:${LETTER}|\p{Nd})(?:${LETTER}|\p{Nd}|${INSIDE})*(?:(?<=[A-Za-z])(?:\+\+|#)(?!\w))?`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}][${UNSPACED}\u3099\u309a\p{VS}]*)|${ATOM}(?:[-‐‑_.:/@'’]${ATOM})*|\p{sc=Hangul}+|\p{Extended_Pictographic}`,
  'gu',
);
const ATOMS = new RegExp(ATOM, 'gu');
const PLAIN = /^[A-Za-z]+$/;
const MAY_HAVE_PARTS = /[-‐‑_.:/@'’\p{Nd}]/u;
const SEGMENTS = [/[^/@]+/g, /[^/@:]+/g, /[^/@-]+/g];
const JOINED = /[-_.:]/;
const LETTERS_AND_NUMBER = /^(\p{L}{2,})(\d+)$|^(\d+)(\p{L}+)$/u;
const DOTTED_VERSION = /(?<=^\p{L}{1,20})\d+(\.\d+)+$/u;
// A name in code. Brands with a short hump, such as GitHub and iPad, are one word.
const CAMEL_CASE = /^(?:[a-z]{2,}(?:[A-Z][a-z]+)+|(?:[A-Z][a-z]{3,}){2}|(?:[A-Z][a-z]+){3,})$/;

const UNSPACED_START = new RegExp(`^[${UNSPACED}]`, 'u');
export const isUnspaced = (text: string): boolean => UNSPACED_START.test(text);

export function* tokens(text: string): Generator<Token> {
  // `matchAll` would copy the long pattern for each text.
  for (let end = 0; ; ) {
    TOKEN.lastIndex = end;
    const match = TOKEN.exec(text);
    if (!match) return;
    end = TOKEN.lastIndex;
    yield { text: match[0], start: match.index, end, unspaced: match[1] !== undefined };
  }
}

// Hangul is kept as letters, not syllables: endings, and typing, change a syllable's last letters.
const foldedKey = memo((word) => fold(word).replace(/[가-힣]+/g, (syllables) => syllables.normalize('NFD')));

/** The spelling under which a word is indexed. */
export function keyOf(word: string): string {
  const short = word.slice(0, LONGEST_KEY);
  return PLAIN.test(short) ? short.toLowerCase() : foldedKey(short);
}

/** The pieces of "build-07", "Nora's" or "8GB"; none for a simple word. */
export function partsOf({ text, start }: Token): Token[] {
  if (!MAY_HAVE_PARTS.test(text)) return [];
  const piece = (part: string, at: number): Token => ({
    text: part,
    start: start + at,
    end: start + at + part.length,
    unspaced: false,
  });
  const atoms = [...text.matchAll(ATOMS)].map((match) => piece(match[0], match.index ?? 0));
  if (atoms.length > 1) return atoms;
  const [first, second] = LETTERS_AND_NUMBER.exec(text)?.slice(1).filter(Boolean) ?? [];
  return first && second ? [piece(first, 0), piece(second, first.length)] : [];
}

/** The identifiers inside a longer one: the host of "10.0.0.5:80", each time of "09:30-10:00". */
function segmentsIn({ text, start }: Token): Span[] {
  return SEGMENTS.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(([segment]) => segment !== text && JOINED.test(segment))
    .map(({ 0: segment, index = 0 }) => ({ start: start + index, end: start + index + segment.length }));
}

/** "wi-fi" as "wifi", "Node.js" as "nodejs"; null for a key that has no such second spelling. */
export const closedUp = (key: string): string | null =>
  /^\p{L}+(-[\p{L}\d]+|\.\p{L}{2,})$/u.test(key) ? key.replace(/[-.]/, '') : null;

/** Visits a word's own key, then those of its pieces. */
export function visitWordKeys(token: Token, visit: KeyVisitor): void {
  const key = keyOf(token.text);
  visit(key, token.start, token.end, false);
  const visitMatch = ({ 0: text, index = 0 }: RegExpMatchArray): void =>
    visit(keyOf(text), token.start + index, token.start + index + text.length, false);
  if (CAMEL_CASE.test(token.text)) for (const hump of token.text.matchAll(/.[a-z]+/g)) visitMatch(hump);
  const parts = partsOf(token);
  if (parts.length === 0) return;
  const version = DOTTED_VERSION.exec(token.text);
  if (version) visitMatch(version);
  for (const part of parts) visitWordKeys(part, visit);
  for (const { start, end } of parts.length > 2 ? segmentsIn(token) : []) {
    visit(keyOf(token.text.slice(start - token.start, end - token.start)), start, end, false);
  }
  const closed = closedUp(key);
  if (closed) visit(closed, token.start, token.end, false);
}
