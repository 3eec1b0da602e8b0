import type { Span, Version } from '../../../shared/facts.ts';
import type { Hit, MatchOptions, SearchIndex } from '../../search/search-index.ts';
import type { Memory } from '../memory.ts';
import { factOfPastId, type PastIndex, type PresentIndex, pastId, weightOf } from '../text-indexes.ts';
import { HIDDEN } from './marks.ts';
import { CURRENT, type VersionTable } from './version-table.ts';

export interface Searched {
  table: VersionTable;
  /** Only marked slots can match. */
  marks: Uint8Array;
  present: PresentIndex;
  past: PastIndex | undefined;
}

export interface Matches {
  /** Best first. An id is a slot. */
  hits: Hit[];
  highlight(version: Version): Span[];
}

/** Searches the versions that a query's day and filters let in. */
export function matchSlots(
  { store, settings }: Memory,
  { table, marks, present, past }: Searched,
  search: string,
  options: MatchOptions,
): Matches {
  const { factId, seq, role, trust, recorded } = table.columns;
  const now = store.now().getTime();

  function markedSlot(id: number): number {
    for (let slot = table.firstSlot(id); factId[slot] === id; slot++) if (marks[slot] !== HIDDEN) return slot;
    return -1;
  }

  function hitsIn(index: SearchIndex, slotOf: (id: number) => number): Hit[] {
    let slot = -1;
    const hits = index.search(search, {
      ...options,
      accept(id) {
        slot = slotOf(id);
        return slot >= 0;
      },
      boost: () =>
        weightOf({ trust: trust[slot] ?? 0, recordedAt: recorded[slot] ?? 0 }, settings.decayHalfLife, now),
    });
    for (const hit of hits) hit.id = slotOf(hit.id);
    return hits;
  }

  let hits = hitsIn(present.index, (id) => {
    const slot = markedSlot(id);
    return role[slot] === CURRENT ? slot : -1;
  });
  if (past) {
    const earlier = hitsIn(past.index, (id) => {
      const slot = markedSlot(factOfPastId(id));
      return slot >= 0 && pastId(factOfPastId(id), seq[slot] ?? 0) === id ? slot : -1;
    });
    hits = hits.concat(earlier).sort((a, b) => b.score - a.score);
  }
  const [inPresent, inPast] = [present, past].map((one) => one?.index.highlighter(search, options));
  return {
    hits,
    highlight: ({ status, content }) => (status === 'current' ? inPresent : inPast)?.(content) ?? [],
  };
}

/** The slots that match: best first, or in the order of `sorted`. */
export function matchingSlots({ hits }: Matches, size: number, sorted?: Int32Array): Int32Array {
  const slots = new Int32Array(hits.map(({ id }) => id));
  if (!sorted) return slots;
  const matched = new Uint8Array(size);
  for (const slot of slots) matched[slot] = 1;
  return sorted.filter((slot) => matched[slot]);
}

export function scoresOf({ hits }: Matches, slots: number[]): Map<number, number> {
  const wanted = new Set(slots);
  const scores = new Map<number, number>();
  for (const { id, score } of hits) {
    if (scores.size === wanted.size) break;
    if (wanted.has(id)) scores.set(id, score);
  }
  return scores;
}
