import type { Span, Version } from '../../../shared/facts.ts';
import type { MatchOptions } from '../../search/search-index.ts';
import { lazy } from '../../text/memo.ts';
import type { Memory } from '../memory.ts';
import { factOfPastId, type PastIndex, type PresentIndex, pastId, weightOf } from '../text-indexes.ts';
import { GROUP_BITS, type Group, HIDDEN, type Marks } from './marks.ts';
import { CURRENT, type VersionTable } from './version-table.ts';

export interface Searched {
  table: VersionTable;
  /** Only marked slots can match. */
  marks: Marks;
  present: PresentIndex;
  past: PastIndex | undefined;
}

export interface Matches {
  /** In no order, but that the current versions come first. */
  slots: number[];
  scores: number[];
  /** How many of them are current versions. */
  current: number;
  totals: Record<Group, number>;
  highlight(version: Version): Span[];
}

/** Searches the versions that a query's day and filters let in. */
export function matchSlots(
  { store, settings: { decayHalfLife } }: Memory,
  { table, marks: { bySlot }, present, past }: Searched,
  search: string,
  options: MatchOptions,
): Matches {
  const { factId, seq, role, trust, recorded } = table.columns;
  const now = store.now().getTime();
  const slots: number[] = [];
  const scores: number[] = [];
  let listed = 0;

  function markedSlot(id: number): number {
    for (let slot = table.firstSlot(id); factId[slot] === id; slot++)
      if (bySlot[slot] !== HIDDEN) return slot;
    return -1;
  }

  function add(slot: number, relevance: number): void {
    const standing = { trust: trust[slot] ?? 0, recordedAt: recorded[slot] ?? 0 };
    slots.push(slot);
    scores.push(relevance * weightOf(standing, decayHalfLife, now));
    listed += (bySlot[slot] as number) & GROUP_BITS.listed;
  }

  present.index.eachMatch(search, options, (id, relevance) => {
    const slot = markedSlot(id);
    if (slot >= 0 && role[slot] === CURRENT) add(slot, relevance);
  });
  const current = slots.length;
  past?.index.eachMatch(search, options, (id, relevance) => {
    const slot = markedSlot(factOfPastId(id));
    if (slot >= 0 && pastId(factOfPastId(id), seq[slot] ?? 0) === id) add(slot, relevance);
  });
  const inPresent = lazy(() => present.index.highlighter(search, options));
  const inPast = lazy(() => past?.index.highlighter(search, options));
  return {
    slots,
    scores,
    current,
    totals: { listed, undetermined: slots.length - listed },
    highlight: ({ status, content }) => (status === 'current' ? inPresent() : inPast())?.(content) ?? [],
  };
}

export function scoresOf({ slots, scores }: Matches, wanted: number[]): Map<number, number> {
  const found = new Map(wanted.map((slot) => [slot, 0]));
  for (let at = 0; at < slots.length; at++) {
    if (found.has(slots[at] as number)) found.set(slots[at] as number, scores[at] as number);
  }
  return found;
}
