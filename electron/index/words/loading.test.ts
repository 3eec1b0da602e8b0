import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test, vi } from 'vitest';
import { SearchIndex } from './search-index.ts';
import { TEXTS } from './testing/examples.ts';

vi.mock('node:fs', { spy: true });

/** The languages whose dictionaries have been read from disk so far. */
function loaded(): string[] {
  const files = vi.mocked(readFileSync).mock.calls.map(([path]) => basename(String(path)));
  return [...new Set(files.filter((file) => file.endsWith('.gz')).map((file) => file.slice(0, 2)))];
}

test('indexing loads no dictionary, and a query only those of its language', () => {
  const index = new SearchIndex();
  for (const [id, text] of TEXTS.entries()) index.put(id, text);
  expect(loaded()).toEqual([]);
  expect(index.search('Where do the children sleep?')).not.toEqual([]);
  expect(loaded()).toEqual(['en']);
  expect(index.search('решение')).not.toEqual([]);
  expect(loaded()).toEqual(['en', 'ru']);
});
