import type { ReviewCounts, ReviewItem, ReviewKind } from '../../../shared/contract/review.ts';
import { REVIEW_KINDS } from '../../../shared/contract/review.ts';
import type { Seen } from '../../../shared/entries.ts';
import { seenAt } from '../../../shared/entries.ts';
import type { Work } from '../../platform/jobs.ts';
import { readConfirmations } from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';
import { groupClaims } from './groups.ts';
import { findReturned } from './returned.ts';
import type { Noted } from './review-index.ts';
import { reviewIndexOf } from './review-index.ts';
import { readDismissals } from './review-state.ts';

/** The forgotten texts that are back, unless the user has let them stay. */
export async function listReturned(memory: Memory): Promise<ReviewItem[]> {
  const returned = await findReturned(memory);
  const dismissed = readDismissals(memory);
  const mirrors = new Set(
    returned.length > 0
      ? [...memory.mirrors()].flatMap(([note, fact]) => (returned.some(({ id }) => id === note) ? fact : []))
      : [],
  );
  return returned
    .filter(({ id }) => !mirrors.has(id))
    .map(
      ({ id, seq, forgottenAt }): ReviewItem => ({
        kind: 'returned',
        facts: [seenAt(memory.refOf(id), seq)],
        forgottenAt,
      }),
    )
    .filter(({ kind, facts }) => !dismissed(kind, facts));
}

/** What is doubtful about an entry in itself, the weightiest first. */
function doubtsAbout(memory: Memory, entry: Noted, minTrust: number): Omit<ReviewItem, 'facts'>[] {
  const doubts: Omit<ReviewItem, 'facts'>[] = [];
  if (entry.junk) doubts.push({ kind: 'junk', reason: entry.junk });
  if (entry.trust < minTrust) doubts.push({ kind: 'low_trust' });
  if (entry.inferred && readConfirmations(memory.facts.store, entry.id).length === 0)
    doubts.push({ kind: 'inferred' });
  return doubts;
}

/** All that awaits review, by kind and then newest first. A note stands for its mirror too. */
export async function listInbox(memory: Memory, work?: Work): Promise<ReviewItem[]> {
  const reviewed = await reviewIndexOf(memory, work);
  const returned = await listReturned(memory);
  const dismissed = readDismissals(memory);
  const mirrors = new Set(memory.mirrors().values());
  const { duplicates, conflicts } = groupClaims(reviewed, mirrors);
  const seen = ({ id, seq }: Noted): Seen => seenAt(memory.refOf(id), seq);

  const items: ReviewItem[] = [];
  for (const conflict of conflicts) {
    const [facts, copies] = [conflict.facts.map(seen), conflict.copies.map((side) => side.map(seen))];
    const [older = [], newer = []] = facts.map((entry, side) => [entry, ...(copies[side] ?? [])]);
    // Any copy of a side may stand for it, so a dismissal of any pair counts.
    if (!older.some((a) => newer.some((b) => dismissed('conflict', [a, b]))))
      items.push({ kind: 'conflict', facts, copies, reason: conflict.reason });
  }
  for (const facts of duplicates.map((group) => group.map(seen)))
    if (!dismissed('duplicate', facts)) items.push({ kind: 'duplicate', facts });
  const { minTrust } = memory.settings;
  for (const entry of reviewed.entries.values()) {
    const doubts = mirrors.has(entry.id) ? [] : doubtsAbout(memory, entry, minTrust);
    // One question an entry: whoever keeps a scrap is not asked next about its trust.
    if (doubts[0] && !doubts.some(({ kind }) => dismissed(kind, [seen(entry)])))
      items.push({ ...doubts[0], facts: [seen(entry)] });
  }

  // Notes come first, as they are in every prompt.
  const newest = ({ facts }: ReviewItem): number =>
    facts.reduce((most, { factId = Number.MAX_SAFE_INTEGER }) => Math.max(most, factId), 0);
  return [...returned, ...items]
    .map((item) => ({ item, rank: REVIEW_KINDS.indexOf(item.kind), newest: newest(item) }))
    .sort((a, b) => a.rank - b.rank || b.newest - a.newest)
    .map(({ item }) => item);
}

export function countByKind(items: ReviewItem[]): ReviewCounts {
  const counts = Object.fromEntries(REVIEW_KINDS.map((kind) => [kind, 0])) as Record<ReviewKind, number>;
  for (const { kind } of items) counts[kind]++;
  return counts;
}
