import { caseFold } from 'unicode-case-folding';

/** Python's whitespace, for use inside a character class. JavaScript's `\s` differs. */
export const WHITESPACE =
  '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';

const SPACE = new RegExp(`[${WHITESPACE}]`);
const SPACES = new RegExp(`[${WHITESPACE}]+`, 'g');

function stripWhile(text: string, drop: (character: string) => boolean): string {
  let start = 0;
  let end = text.length;
  while (start < end && drop(text.charAt(start))) start++;
  while (end > start && drop(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

/** Trims as the agent does. */
export const trim = (text: string): string => stripWhile(text, (character) => SPACE.test(character));

/** Removes any of `characters` from both ends. */
export const strip = (text: string, characters: string): string =>
  stripWhile(text, (character) => characters.includes(character));

export const collapseWhitespace = (text: string): string => text.replace(SPACES, ' ');

export const splitOnWhitespace = (text: string): string[] => text.split(SPACES).filter(Boolean);

/** Full Unicode case folding: ß becomes ss. */
export const casefold = (text: string): string =>
  /^[ -~]*$/.test(text) ? text.toLowerCase() : caseFold(text);

export function codePoints(text: string): number {
  let count = 0;
  for (const _ of text) count++;
  return count;
}

/** The form in which forgotten wordings are compared: case, spacing and closing punctuation do not count. */
export const normalWording = (text: string): string =>
  strip(collapseWhitespace(casefold(text.normalize('NFKC'))), ' .!?;,');
