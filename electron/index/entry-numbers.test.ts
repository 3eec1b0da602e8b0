import { expect, it } from 'vitest';
import { EntryNumbers } from './entry-numbers.ts';

it('keeps the numbers of neighbouring and of distant ids apart, and tells 0 from absent', () => {
  const ids = [-1, 0, 63, 64, 2 ** 32, 2 ** 32 + 63, Number.MAX_SAFE_INTEGER];
  const numbers = new EntryNumbers(2);
  for (const [at, id] of ids.entries()) numbers.set(id, [at, 0.5]);
  numbers.set(63, [0, 0]);
  expect([numbers.delete(64), numbers.delete(64), numbers.delete(1_000)]).toEqual([true, false, false]);
  expect(ids.map((id) => numbers.get(id, 0))).toEqual([0, 1, 0, undefined, 4, 5, 6]);
  expect([numbers.get(0, 1), numbers.get(1, 1), numbers.size]).toEqual([0.5, undefined, 6]);
});
