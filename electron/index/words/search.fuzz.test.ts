import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FUZZ_SCALE } from '../../testing/fuzz-scale.ts';
import { visitKeys } from '../../text/keys.ts';
import { readWords } from '../../text/words.ts';
import { SearchIndex } from './search-index.ts';
import { TEXTS } from './testing/examples.ts';

const fragment = fc.oneof(
  fc.constantFrom(...TEXTS.flatMap((text) => text.split(/(?<= )/))),
  fc.constantFrom(...new Set(TEXTS.join(''))),
  fc.constantFrom(..."-_.:/@'’+#?! \n1ー\u0301\u200d\u00ad\ufe0f\u3099\ud83dﷺİ"),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const fragments = (maxLength: number): fc.Arbitrary<string> =>
  fc.array(fragment, { minLength: 1, maxLength }).map((parts) => parts.join(''));

function filledIndex(): SearchIndex {
  const index = new SearchIndex();
  for (const [at, text] of TEXTS.entries()) index.put(at + 1, text);
  return index;
}

test('the words of any text lie within it, in order', () => {
  fc.assert(
    fc.property(fragments(20), (text) => {
      let from = 0;
      for (const word of readWords(text)) {
        expect(word.start).toBeGreaterThanOrEqual(from);
        expect(text.slice(word.start, word.end)).toBe(word.text);
        from = word.end;
      }
    }),
    { seed: 7, numRuns: 1000 * FUZZ_SCALE },
  );
});

test('any query gives scores in range, and highlights that do not overlap', () => {
  const index = filledIndex();
  fc.assert(
    fc.property(fragments(12), fragments(4), fc.boolean(), (text, query, typing) => {
      const options = { prefix: typing, typos: typing };
      index.put(0, `${text}${query}`);
      expect(index.search(query, options).filter(({ score }) => !(score > 0 && score <= 1))).toEqual([]);
      const edges = index
        .highlighter(
          query,
          options,
        )(text)
        .flatMap(({ start, end }) => [start, end]);
      expect(edges.filter((edge, at) => edge <= (edges[at - 1] ?? -1) || edge > text.length)).toEqual([]);
    }),
    { seed: 7, numRuns: 500 * FUZZ_SCALE },
  );
});

test('a text that has words is found by itself', () => {
  const index = filledIndex();
  fc.assert(
    fc.property(fragments(8), (text) => {
      index.put(0, text);
      fc.pre(index.read(text).length > 0);
      expect(index.search(text).map(({ id }) => id)).toContain(0);
    }),
    { seed: 7, numRuns: 500 * FUZZ_SCALE },
  );
});

// Work that grew with the square of these lengths would run far past the test's limit.
test('long repetitions finish, and give keys in proportion', { timeout: 60_000 * FUZZ_SCALE }, () => {
  const units = [
    'a',
    'a-',
    'a.1',
    "l'",
    'haus',
    'ー',
    '的',
    '申し',
    'ก',
    '가',
    'ال',
    '\u0301',
    'a\u200d',
    '1:',
    'C+',
    '? ',
  ];
  for (const unit of [...units, ...fc.sample(fragments(3), { seed: 7, numRuns: 4 * FUZZ_SCALE })]) {
    const text = unit.repeat(Math.ceil(50_000 / (unit.length || 1)));
    let keys = 0;
    visitKeys(text, () => keys++);
    expect(keys).toBeLessThanOrEqual(3 * text.length);
    const index = filledIndex();
    index.put(0, text);
    expect(index.highlighter(text, { prefix: true, typos: true })(text).length).toBeLessThanOrEqual(
      text.length,
    );
  }
});
