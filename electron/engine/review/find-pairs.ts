import type { Seen } from '../../../shared/entries.ts';
import type { ReviewItem } from '../../../shared/review.ts';
import { neighboursByMeaning, readyVectors } from './by-meaning.ts';
import type { Finder } from './finder.ts';
import { byAge, type Groups, groupClaims } from './groups.ts';
import { groupRelated, type RelatedPair, relatedPairs } from './related.ts';
import { type Noted, type ReviewIndex, reviewIndexOf, seenOf } from './review-index.ts';

/** Without what a sure item asks already. Of a group of duplicates, the best to keep stands for all. */
function stillOpen(
  pairs: RelatedPair[],
  reviewed: ReviewIndex,
  { duplicates, conflicts }: Groups,
): RelatedPair[] {
  const slotOf = ({ id }: Noted): number => reviewed.slotOf(id);
  const kept = new Map(
    duplicates.flatMap((group) => group.map((copy) => [slotOf(copy), slotOf(group[0] ?? copy)])),
  );
  const standIn = (slot: number): number => kept.get(slot) ?? slot;
  const keyOf = (slots: number[]): string => slots.map(standIn).sort().join();
  const asked = new Set(conflicts.map(({ facts }) => keyOf(facts.map(slotOf))));
  return pairs.flatMap(({ slots: [a, b], sureness }): RelatedPair[] =>
    standIn(a) === standIn(b) || asked.has(keyOf([a, b]))
      ? []
      : [{ slots: [standIn(a), standIn(b)], sureness }],
  );
}

/** Entries that are about the same thing. */
export const findPairs: Finder = async ({ memory, mirrors, work }) => {
  const vectors = await readyVectors(memory, work);
  const reviewed = await reviewIndexOf(memory, work);
  const byMeaning = vectors && (await neighboursByMeaning(memory, reviewed, vectors, work));
  const sure = groupClaims(reviewed, mirrors);
  const pairs = relatedPairs(reviewed.pairs, byMeaning ?? undefined);
  const seen = (entry: Noted): Seen => seenOf(memory, entry);
  return [
    ...sure.conflicts.map(
      ({ facts, copies, reason, overlap, isSure }): ReviewItem =>
        isSure
          ? { kind: 'conflict', facts: facts.map(seen), copies: copies.map((side) => side.map(seen)), reason }
          : { kind: 'related', facts: facts.map(seen), sureness: overlap / 2 },
    ),
    ...sure.duplicates.map((group): ReviewItem => ({ kind: 'duplicate', facts: group.map(seen) })),
    ...groupRelated(stillOpen(pairs, reviewed, sure)).map(({ slots, sureness }): ReviewItem => {
      const entries = slots.map((slot) => reviewed.entry(reviewed.idAt(slot)));
      return { kind: 'related', facts: entries.sort(byAge).map(seen), sureness };
    }),
  ];
};
