import { casefold, collapseWhitespace, strip } from '../../../../shared/unicode.ts';
import type { Layout } from './layout.ts';

const OLD_EDGES = ' .,;:!?\'"«»“”„';
const EDGES = `${OLD_EDGES}‘’`;

const spaced = (name: string): string =>
  collapseWhitespace(casefold(name.normalize('NFKC')).replace(/[-_]/g, ' '));

/** How releases before 0.16.1 compare names. */
export const oldNameKey = (name: string): string => strip(spaced(name), OLD_EDGES);

/** Names with one key are one entity. */
export function nameKey(name: string): string {
  const whole = spaced(name).replaceAll('ё', 'е');
  const key = strip(whole, EDGES);
  // The dot of ".NET" is part of the name.
  return whole[whole.indexOf(key) - 1] === '.' && /^[\p{L}\p{N}]/u.test(key) ? `.${key}` : key;
}

const LIGATURES: Record<string, string> = { ı: 'i', ł: 'l', œ: 'oe', æ: 'ae' };

/** The key without accents on Latin letters. */
export const foldedNameKey = (name: string): string =>
  nameKey(name)
    .normalize('NFD')
    .replace(/(\p{Script=Latin})\p{M}+/gu, '$1')
    .replace(/[ıłœæ]/g, (letter) => LIGATURES[letter] ?? letter)
    .normalize('NFC');

/** The key that this file's plugin would store. */
export const storedKey = (layout: Layout, name: string): string =>
  layout.has('entity_tombstones') ? nameKey(name) : oldNameKey(name);
