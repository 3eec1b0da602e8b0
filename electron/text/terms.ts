import { fold } from './fold.ts';

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}\p{M}]+/gu;
const FUNCTION_WORDS = new Set('a an the is are was of to in on at for and or not no never i my'.split(' '));

/** The folded stem of one word. `context` is the text around it, which tells its language. */
export const stem = (word: string, _context: string = word): string =>
  fold(word).replace(/(?<=...)(ing|ed|s)$/, '');

/** One folded stem for each word of a text, in order, without function words. Negations are function words. */
export const contentTerms = (text: string): string[] =>
  (fold(text).match(WORD) ?? []).filter((word) => !FUNCTION_WORDS.has(word)).map((word) => stem(word));
