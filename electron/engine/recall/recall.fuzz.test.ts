import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { SearchIndex } from '../../index/words/search-index.ts';
import { TEXTS } from '../../index/words/testing/examples.ts';
import { FUZZ_SCALE } from '../../testing/fuzz-scale.ts';
import type { Verdict } from './gate.ts';
import { matchesOf, passagesIn } from './matches.ts';
import { ownWords } from './message.ts';

const JOINTS = [
  '? ',
  '!',
  ', ',
  '. ',
  '\n',
  '> ',
  '[Replying to: "',
  ']',
  'hi ',
  'when ',
  'which ',
  'and ',
  '吗',
  '，',
];
const fragment = fc.oneof(
  fc.constantFrom(...TEXTS.flatMap((text) => text.split(/(?<= )/))),
  fc.constantFrom(...JOINTS),
  fc.string({ unit: 'binary', maxLength: 4 }),
);

const index = new SearchIndex();
for (const [id, text] of TEXTS.entries()) index.put(id, text);

const judged = (message: string): Verdict[] =>
  matchesOf(index, passagesIn(index, ownWords(message)), {
    minCoverage: 0.3,
    textOf: (id) => TEXTS[id] ?? '',
  });

test('any message gives each fact one verdict, and none passes without a word in common', () => {
  fc.assert(
    fc.property(fc.array(fragment, { maxLength: 20 }), (parts) => {
      const verdicts = judged(parts.join(''));
      expect(new Set(verdicts.map(({ id }) => id)).size).toBe(verdicts.length);
      expect(verdicts.filter(({ coverage }) => !(coverage >= 0 && coverage <= 1))).toEqual([]);
      expect(verdicts.filter(({ passes, held }) => passes && held.length === 0)).toEqual([]);
    }),
    { seed: 7, numRuns: 500 * FUZZ_SCALE },
  );
});

// Work that grew with the square of this length would run far past the test's limit.
test('the longest messages finish', { timeout: 60_000 * FUZZ_SCALE }, () => {
  for (const unit of [
    ...JOINTS,
    ' ',
    '] ',
    'Omar, ',
    '图书馆',
    ...fc.sample(fragment, { seed: 7, numRuns: 4 * FUZZ_SCALE }),
  ]) {
    const message = `[System note: ${unit.repeat(LIMITS.message / (unit.length || 1))}`;
    expect(judged(message).length).toBeLessThanOrEqual(TEXTS.length);
  }
});
