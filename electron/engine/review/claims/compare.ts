import type { Claim } from './claims.ts';
import { type Conflict, findConflict } from './conflicts.ts';
import { areDuplicates } from './duplicates.ts';
import { sideOf, similarity } from './overlap.ts';

export type Comparison = {
  /** From 0 to 1: the share of their terms that they have in common. */ overlap: number;
} & ({ relation: 'duplicate' | 'unrelated' } | ({ relation: 'conflict' } & Conflict));

export function compareClaims(first: Claim, second: Claim): Comparison {
  const [a, b] = [sideOf(first, second), sideOf(second, first)];
  const overlap = similarity(a, b);
  if (areDuplicates(a, b)) return { relation: 'duplicate', overlap };
  const conflict = findConflict(a, b);
  return conflict ? { relation: 'conflict', overlap, ...conflict } : { relation: 'unrelated', overlap };
}
