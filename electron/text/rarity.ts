import { frequency } from './dictionary.ts';
import type { Language } from './languages.ts';
import { dictionaryForms, stemsOf } from './stems.ts';
import type { Word } from './words.ts';

/** A form that is too seldom seen to be listed may belong to an everyday word. */
function zipfOf(key: string, language: Language): number {
  const own = frequency(key, language);
  if (own > 0) return own;
  const bases = [...dictionaryForms(key, language), ...stemsOf(key, language)];
  // The shortest stems are often other words by chance.
  const likely = bases.filter((base) => base.length >= Math.max(4, key.length / 2));
  return Math.max(0, ...likely.map((base) => frequency(base, language)));
}

/** How much a word says in its language at large, from 0.3 for "go" to 1 for "boiler". */
export function rarity({ key, text, languages, unspaced, start }: Word): number {
  if (/^\d{1,2}$/.test(key)) return 0.5;
  if (languages[0] === 'th') return key.length <= 3 ? 0.55 : 0.8;
  const known = languages.length > 0 || unspaced ? languages : (['en'] as const);
  const asWritten = unspaced || !/^[\p{L}\p{M}]+$/u.test(key) || (start > 0 && /^\p{Lu}/u.test(text));
  const zipf = Math.max(0, ...known.map((language) => (asWritten ? frequency : zipfOf)(key, language)));
  return Math.min(1, Math.max(0.3, (7 - zipf) / 3));
}
