import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../platform/package-root.ts';
import { DICTIONARIES, type DictionaryKind, frequency, lookUp } from './dictionary.ts';
import { readDictionary } from './dictionary-file.ts';
import { fold } from './fold.ts';
import type { Language } from './languages.ts';

const files = Object.entries(DICTIONARIES).flatMap(([kind, languages]) =>
  languages.split(' ').map((language) => [language, kind] as [Language, DictionaryKind]),
);

test('the folder has just the dictionaries that are used, and the notices name each kind', () => {
  const names = readdirSync(join(packageRoot, 'resources', 'dictionaries')).filter((name) =>
    name.endsWith('.gz'),
  );
  expect(names.sort()).toEqual(files.map(([language, kind]) => `${language}.${kind}.gz`).sort());
  const notices = readFileSync(join(packageRoot, 'NOTICES.md'), 'utf8');
  const credited = ([language, kind]: string[]): boolean =>
    notices.includes(`\`${language}.${kind}\``) || notices.includes(`\`*.${kind}\``);
  expect(files.filter((file) => !credited(file))).toEqual([]);
});

test.each(files)('%s.%s is sorted, and folded as we fold', (language, kind) => {
  const keys = readDictionary(`${language}.${kind}`).match(/^[^\t]+/gm) ?? [];
  expect(keys.filter((key, at) => key <= (keys[at - 1] ?? '') || fold(key) !== key)).toEqual([]);
  for (const key of [keys[0], keys[keys.length >> 1], keys.at(-1)]) {
    expect(lookUp(language, kind, key ?? '')).not.toEqual([]);
  }
});

test('a word that is not listed has nothing, wherever it would sort', () => {
  for (const key of ['', '!', 'qqqq', '\uffff']) expect(lookUp('en', 'forms', key)).toEqual([]);
  expect(lookUp('th', 'forms', 'went')).toEqual([]);
  expect(lookUp('en', 'forms', 'went')).toEqual(['go']);
  expect(frequency('the', 'en')).toBeGreaterThan(frequency('garden', 'en'));
});
