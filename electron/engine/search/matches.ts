import type { EntryRow } from '../../../shared/listing.ts';
import { CURRENT, type VersionTable } from '../../index/version-table.ts';
import type { PartIndex } from '../../index/word-indexes.ts';
import {
  factOfPastId,
  type PastIndex,
  type PresentIndex,
  pastId,
  weightOf,
} from '../../index/word-indexes.ts';
import type { MatchOptions } from '../../index/words/search-index.ts';
import { lazy } from '../../text/memo.ts';
import type { Memory } from '../memory.ts';
import { factNumberIn } from './named.ts';
import { GROUP_BITS, type Group, HIDDEN, type Visibility } from './visibility.ts';

export interface Searched {
  table: VersionTable;
  /** Only marked slots can match. */
  visibility: Visibility;
  present: PresentIndex;
  past: PastIndex | undefined;
  parts: PartIndex;
  mirrors: Map<number, number>;
  /** By a word's key, the facts that it names although they lack it. */
  linked: Map<string, number[]> | undefined;
}

export interface Matches {
  /** In no order, but that the current versions, and a fact asked for by number, come first. */
  slots: number[];
  scores: number[];
  /** How many those are. */
  current: number;
  totals: Record<Group, number>;
  /** Marks the words of the search in a row, and picks the part of a skill that has them. */
  mark(row: EntryRow, id: number): void;
}

/** Searches the versions that a query's day and filters let in. */
export function matchSlots(
  memory: Memory,
  { table, visibility: { bySlot }, present, past, parts, linked, mirrors }: Searched,
  search: string,
  options: MatchOptions,
): Matches {
  const { id: ids, seq, role, trust, recorded } = table.columns;
  const [now, { decayHalfLife }] = [memory.now.getTime(), memory.settings];
  const slots: number[] = [];
  const scores: number[] = [];
  let listed = 0;

  function markedSlot(id: number): number {
    for (let slot = table.firstSlot(id); ids[slot] === id; slot++) if (bySlot[slot] !== HIDDEN) return slot;
    return -1;
  }

  function add(slot: number, relevance: number, halfLife = decayHalfLife): void {
    const standing = { trust: trust[slot] ?? 0, recordedAt: recorded[slot] ?? 0 };
    slots.push(slot);
    scores.push(relevance * weightOf(standing, halfLife, now));
    listed += (bySlot[slot] as number) & GROUP_BITS.listed;
  }

  // "#50" is fact 50 before it is any fact that says 50.
  const number = factNumberIn(search);
  // A fact that mirrors a note is listed as that note.
  const note = [...mirrors].find(([, factId]) => factId === number)?.[0];
  const numbered = [number, note].map((id) => (id ? markedSlot(id) : -1)).find((slot) => slot >= 0) ?? -1;
  if (numbered >= 0) {
    add(numbered, 1);
    scores[0] = 1;
  }
  present.index.eachMatch(search, { ...options, linked }, (id, relevance) => {
    const slot = markedSlot(id);
    if (slot >= 0 && slot !== numbered && role[slot] === CURRENT) add(slot, relevance);
  });
  const bestParts = parts.bestParts(search, options);
  for (const [id, { relevance }] of bestParts) {
    const slot = markedSlot(id);
    // Age takes nothing from a note: it is in every prompt.
    if (slot >= 0 && slot !== numbered && role[slot] === CURRENT) add(slot, relevance, 0);
  }
  const current = slots.length;
  past?.index.eachMatch(search, options, (id, relevance) => {
    const slot = markedSlot(factOfPastId(id));
    if (slot >= 0 && slot !== numbered && pastId(factOfPastId(id), seq[slot] ?? 0) === id)
      add(slot, relevance);
  });
  const inPresent = lazy(() => present.index.highlighter(search, options));
  const inParts = lazy(() => parts.index.highlighter(search, options));
  const inPast = lazy(() => past?.index.highlighter(search, options));
  return {
    slots,
    scores,
    current,
    totals: { listed, undetermined: slots.length - listed },
    mark(row, id) {
      const part = row.status === 'current' ? bestParts.get(id)?.span : undefined;
      if (part && row.kind !== 'fact') row.excerpt = part;
      row.matches =
        (part ? inParts() : row.status === 'current' ? inPresent() : inPast())?.(row.content) ?? [];
    },
  };
}

export function scoresOf({ slots, scores }: Matches, wanted: number[]): Map<number, number> {
  const found = new Map(wanted.map((slot) => [slot, 0]));
  for (let at = 0; at < slots.length; at++) {
    if (found.has(slots[at] as number)) found.set(slots[at] as number, scores[at] as number);
  }
  return found;
}
