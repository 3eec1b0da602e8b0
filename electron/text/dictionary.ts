import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { packageRoot } from '../isolate/package-root.ts';
import type { Language } from './languages.ts';
import { memo } from './memo.ts';

/** The languages that have each kind of file. resources/dictionaries/generate.py describes the kinds. */
export const DICTIONARIES = {
  common: 'en es fr pt it de nl pl tr id ru ar hi bn ko zh ja',
  forms: 'en es fr pt it de nl pl ru',
  parts: 'de nl',
  kin: 'en es fr pt ja',
  related: 'en ru zh ja',
};
export type DictionaryKind = keyof typeof DICTIONARIES;

/** Sorted lines of `key<TAB>values`, kept as one string: quick to load and small in memory. */
export const readDictionary = memo((name): string =>
  gunzipSync(readFileSync(join(packageRoot, 'resources', 'dictionaries', `${name}.gz`))).toString(),
);

export function lookUp(language: Language, kind: DictionaryKind, key: string): string[] {
  if (!DICTIONARIES[kind].includes(language)) return [];
  const lines = readDictionary(`${language}.${kind}`);
  let low = 0;
  let high = lines.length;
  while (low < high) {
    const start = lines.lastIndexOf('\n', ((low + high) >> 1) - 1) + 1;
    const tab = lines.indexOf('\t', start);
    const end = lines.indexOf('\n', tab);
    const found = lines.slice(start, tab);
    if (found === key) return lines.slice(tab + 1, end).split(' ');
    if (found < key) low = end + 1;
    else high = start;
  }
  return [];
}

/** A folded word's Zipf frequency: 7 for "the", 5 for "garden". 0 if it is not among the commonest. */
export const frequency = (word: string, language: Language): number =>
  Number(lookUp(language, 'common', word.normalize('NFC'))[0] ?? 0) / 10;
