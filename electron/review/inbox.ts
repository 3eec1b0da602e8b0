import {
  REVIEW_KINDS,
  type ReviewCounts,
  type ReviewItem,
  type ReviewKind,
  type Seen,
} from '../../shared/contract/review.ts';
import type { Memory } from '../memory/memory.ts';
import { readConfirmations } from '../store/index.ts';
import { findingsOf, type Noted } from './findings.ts';
import { type ConflictPair, groupFindings } from './groups.ts';
import { readDismissals } from './marks.ts';
import { findReturned } from './returned.ts';

const seen = ({ factId, seq }: Seen): Seen => ({ factId, seq });

const toItem = ({ facts, copies, reason }: ConflictPair): ReviewItem => ({
  kind: 'conflict',
  facts: facts.map(seen),
  copies: copies.map((side) => side.map(seen)),
  reason,
});

/** The forgotten texts that are back, unless the user has let them stay. */
export async function listReturned(memory: Memory): Promise<ReviewItem[]> {
  const returned = await findReturned(memory);
  const dismissed = readDismissals(memory);
  return returned
    .filter((fact) => !dismissed('returned', [fact]))
    .map((fact) => ({ kind: 'returned', facts: [seen(fact)], forgottenAt: fact.forgottenAt }));
}

/** What is doubtful about a fact in itself, the weightiest first. */
function doubtsAbout(memory: Memory, fact: Noted): ReviewItem[] {
  const items: ReviewItem[] = [];
  if (fact.junk) items.push({ kind: 'junk', facts: [seen(fact)], reason: fact.junk });
  if (fact.trust < memory.settings.minTrust) items.push({ kind: 'low_trust', facts: [seen(fact)] });
  if (fact.inferred && readConfirmations(memory.store, fact.factId).length === 0)
    items.push({ kind: 'inferred', facts: [seen(fact)] });
  return items;
}

/** All that awaits review, by kind and then newest first. */
export async function listInbox(memory: Memory): Promise<ReviewItem[]> {
  const returned = await listReturned(memory);
  const findings = await findingsOf(memory);
  const dismissed = readDismissals(memory);
  const { duplicates, conflicts } = groupFindings(findings);
  // Any copy of a side may stand for it, so a dismissal of any pair counts.
  const isSettled = ({ facts: [older, newer], copies }: ConflictPair): boolean =>
    [older, ...copies[0]].some((a) => [newer, ...copies[1]].some((b) => dismissed('conflict', [a, b])));
  const items: ReviewItem[] = [
    ...conflicts.filter((conflict) => !isSettled(conflict)).map(toItem),
    ...duplicates
      .filter((group) => !dismissed('duplicate', group))
      .map((group): ReviewItem => ({ kind: 'duplicate', facts: group.map(seen) })),
  ];
  memory.store.read(() => {
    for (const fact of findings.facts.values()) {
      // One question a fact: whoever keeps a scrap is not asked next about its trust.
      const doubts = doubtsAbout(memory, fact);
      if (doubts[0] && !doubts.some(({ kind, facts }) => dismissed(kind, facts))) items.push(doubts[0]);
    }
  });
  const newest = (item: ReviewItem): number =>
    item.facts.reduce((most, { factId }) => Math.max(most, factId), 0);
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
