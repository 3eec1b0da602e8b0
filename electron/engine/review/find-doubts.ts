import type { ReviewItem } from '../../../shared/review.ts';
import { readConfirmations } from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';
import type { Finder } from './finder.ts';
import { type Noted, reviewIndexOf, seenOf } from './review-index.ts';

/** The weightiest first. */
function doubtsAbout(memory: Memory, entry: Noted, minTrust: number): Omit<ReviewItem, 'facts'>[] {
  const doubts: Omit<ReviewItem, 'facts'>[] = [];
  if (entry.junk) doubts.push({ kind: 'junk', reason: entry.junk });
  if (entry.trust < minTrust) doubts.push({ kind: 'low_trust' });
  if (entry.inferred && readConfirmations(memory.facts.store, entry.id).length === 0)
    doubts.push({ kind: 'inferred' });
  return doubts;
}

/** What is doubtful about an entry in itself. */
export const findDoubts: Finder = async ({ memory, mirrors, dismissed, work }) => {
  const { minTrust } = memory.settings;
  const items: ReviewItem[] = [];
  for (const entry of (await reviewIndexOf(memory, work)).doubtful(minTrust)) {
    const doubts = mirrors.has(entry.id) ? [] : doubtsAbout(memory, entry, minTrust);
    if (!doubts[0]) continue;
    const facts = [seenOf(memory, entry)];
    // One question an entry: whoever keeps a scrap is not asked next about its trust.
    if (!doubts.some(({ kind }) => dismissed(kind, facts))) items.push({ ...doubts[0], facts });
  }
  return items;
};
