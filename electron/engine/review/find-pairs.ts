import type { ReviewItem } from '../../../shared/contract/review.ts';
import type { Seen } from '../../../shared/entries.ts';
import { seenAt } from '../../../shared/entries.ts';
import type { Finder } from './finder.ts';
import { groupClaims } from './groups.ts';
import { type Noted, reviewIndexOf } from './review-index.ts';

/** Entries that are about the same thing. */
export const findPairs: Finder = async ({ memory, mirrors, work }) => {
  const { duplicates, conflicts } = groupClaims(await reviewIndexOf(memory, work), mirrors);
  const seen = ({ id, seq }: Noted): Seen => seenAt(memory.refOf(id), seq);
  return [
    ...conflicts.map(
      ({ facts, copies, reason }): ReviewItem => ({
        kind: 'conflict',
        facts: facts.map(seen),
        copies: copies.map((side) => side.map(seen)),
        reason,
      }),
    ),
    ...duplicates.map((group): ReviewItem => ({ kind: 'duplicate', facts: group.map(seen) })),
  ];
};
