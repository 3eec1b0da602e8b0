import { seenAt } from '../../../shared/entries.ts';
import type { ReviewCounts, ReviewItem, ReviewKind } from '../../../shared/review.ts';
import { REVIEW_KINDS } from '../../../shared/review.ts';
import type { Work } from '../../platform/jobs.ts';
import { findProposals } from '../consolidation/proposals.ts';
import type { Memory } from '../memory.ts';
import { findWatched } from '../subject/watch.ts';
import { findDoubts } from './find-doubts.ts';
import { findPairs } from './find-pairs.ts';
import { findPassed } from './find-passed.ts';
import type { Finder } from './finder.ts';
import { findReturned } from './returned.ts';
import { type IsDismissed, readDismissals } from './review-state.ts';

const FINDERS: Finder[] = [findPairs, findPassed, findDoubts];

/** The forgotten texts that are back, unless the user has let them stay. */
export async function listReturned(memory: Memory): Promise<ReviewItem[]> {
  const [same, reworded] = [await findReturned(memory), await findWatched(memory)];
  const ids = new Set(same.map(({ id }) => id));
  const returned = [...same, ...reworded.filter(({ id }) => !ids.has(id))];
  const dismissed = readDismissals(memory);
  const mirrors = new Set(
    returned.length > 0
      ? [...memory.mirrors()].flatMap(([note, fact]) => (returned.some(({ id }) => id === note) ? fact : []))
      : [],
  );
  return returned
    .filter(({ id }) => !mirrors.has(id))
    .map(
      ({ id, seq, ...since }): ReviewItem => ({
        kind: 'returned',
        facts: [seenAt(memory.refOf(id), seq)],
        ...since,
      }),
    )
    .filter(({ kind, facts }) => !dismissed(kind, facts));
}

/** A dismissal of a conflict counts for any copy of either side. */
function isDismissed({ kind, facts, copies, id }: ReviewItem, dismissed: IsDismissed): boolean {
  if (!copies || facts.length !== 2) return dismissed(kind, facts, id);
  const [older = [], newer = []] = facts.map((entry, side) => [entry, ...(copies[side] ?? [])]);
  return older.some((a) => newer.some((b) => dismissed(kind, [a, b])));
}

/** All that awaits review: by kind, then the surest, then the newest. */
export async function listInbox(memory: Memory, work?: Work): Promise<ReviewItem[]> {
  await memory.syncDocuments();
  const dismissed = readDismissals(memory);
  const search = { memory, mirrors: memory.copiesOfNotes(), dismissed, work };
  const found: ReviewItem[][] = [];
  for (const find of FINDERS) found.push(await find(search));
  found.push(
    await findProposals(
      search,
      found.flat().filter((item) => !isDismissed(item, dismissed)),
    ),
  );
  const items = found.flat().filter((item) => !isDismissed(item, dismissed));
  const returned = await listReturned(memory);

  // Notes come first, as they are in every prompt.
  const newest = ({ facts }: ReviewItem): number =>
    facts.reduce((most, { factId = Number.MAX_SAFE_INTEGER }) => Math.max(most, factId), 0);
  return [...returned, ...items]
    .map((item) => ({ item, rank: REVIEW_KINDS.indexOf(item.kind), newest: newest(item) }))
    .sort((a, b) => a.rank - b.rank || (b.item.sureness ?? 1) - (a.item.sureness ?? 1) || b.newest - a.newest)
    .map(({ item }) => item);
}

export function countByKind(items: ReviewItem[]): ReviewCounts {
  const counts = Object.fromEntries(REVIEW_KINDS.map((kind) => [kind, 0])) as Record<ReviewKind, number>;
  for (const { kind } of items) counts[kind]++;
  return counts;
}
