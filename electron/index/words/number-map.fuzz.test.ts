import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FUZZ_SCALE } from '../../testing/fuzz-scale.ts';
import { NumberMap } from './number-map.ts';

test.each([
  ['32 bits', Int32Array, fc.integer()],
  ['any safe size', Float64Array, fc.oneof(fc.nat(50), fc.maxSafeInteger())],
])('it agrees with a Map, for keys of %s', (_, cells, key) => {
  const steps = fc.array(fc.tuple(fc.nat(), fc.option(fc.nat(1_000), { freq: 3 })), {
    minLength: 400,
    maxLength: 600,
  });
  const property = fc.property(
    fc.array(key, { minLength: 1, maxLength: 200, size: 'max' }),
    steps,
    (keys, steps) => {
      const [ours, model] = [new NumberMap(cells), new Map()];
      for (const [pick, value] of steps) {
        const key = keys[pick % keys.length] as number;
        for (const map of [ours, model]) value === null ? map.delete(key) : map.set(key, value);
      }
      expect(ours.size).toBe(model.size);
      expect(keys.map((key) => ours.get(key))).toEqual(keys.map((key) => model.get(key) ?? -1));
    },
  );
  fc.assert(property, { seed: 7, numRuns: 100 * FUZZ_SCALE });
});
