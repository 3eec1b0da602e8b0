import { describe, expect, test } from 'vitest';
import { compareTexts, readPairs } from '../testing/pairs.ts';

describe.each(['conflict', 'duplicate', 'unrelated'] as const)('%s', (relation) => {
  const pairs = readPairs('tuning').filter(({ label }) => label === relation);
  test.each(pairs)('$a | $b', ({ a, b }) => {
    expect([compareTexts(a, b).relation, compareTexts(b, a).relation]).toEqual([relation, relation]);
  });
});
