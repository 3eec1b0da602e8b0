import fc from 'fast-check';
import { expect, it } from 'vitest';
import { FUZZ_SCALE } from '../testing/fuzz-scale.ts';
import { Needles, SHORTEST_NEEDLE } from './needles.ts';

// Few letters, so that texts end alike and lie inside one another. ! has the low bits of a.
const text = (maxLength: number) =>
  fc.string({ unit: fc.constantFrom('a', 'a', 'a', 'A', 'b', '!', 'ж'), maxLength, size: 'max' });

it('finds just the texts that a plain search does, less those that were dropped', () => {
  const property = fc.property(
    fc.array(text(9), { maxLength: 200, size: 'max' }),
    text(400),
    (texts, haystack) => {
      const needles = new Needles(texts);
      const dropped = texts.slice(0, 10);
      for (const one of dropped) needles.drop(one);
      const found = new Set<string>();
      needles.findIn(Buffer.from(haystack), (one) => {
        found.add(one);
        needles.drop(one);
      });
      const expected = texts
        .filter((one) => Buffer.byteLength(one) >= SHORTEST_NEEDLE && !dropped.includes(one))
        .filter((one) => haystack.toLowerCase().includes(one.toLowerCase()));
      expect(found).toEqual(new Set(expected));
    },
  );
  fc.assert(property, { seed: 11, numRuns: 200 * FUZZ_SCALE });
});
