import type { VersionTable } from '../../index/version-table.ts';
import { Best } from '../../index/words/best.ts';
import type { Matches } from './matches.ts';
import { GROUP_BITS, type Group, type Visibility } from './visibility.ts';

/** A query's slots in order, in two groups. Only the stretch that is asked for is ever gathered. */
export interface Selection {
  totals: Record<Group, number>;
  slots(group: Group, offset: number, limit: number): number[];
}

type Marked = Pick<Visibility, 'bySlot' | 'totals'>;

export function inOrder({ bySlot, totals }: Marked, order: Int32Array, descending: boolean): Selection {
  return {
    totals,
    slots(group, offset, limit) {
      const bit = GROUP_BITS[group];
      const end = Math.min(offset + limit, totals[group]);
      const step = descending ? -1 : 1;
      const slots: number[] = [];
      for (let at = descending ? order.length - 1 : 0, seen = 0; seen < end; at += step) {
        const slot = order[at] as number;
        if ((bySlot[slot] as number) & bit && seen++ >= offset) slots.push(slot);
      }
      return slots;
    },
  };
}

/** The visibility of only those slots that match. */
export function narrowed({ bySlot }: Marked, { slots, totals }: Matches): Marked {
  const kept = new Uint8Array(bySlot.length);
  for (const slot of slots) kept[slot] = bySlot[slot] as number;
  return { bySlot: kept, totals };
}

/** Of equals, a current version and then the newer fact. One typed letter matches half of all facts. */
export function bestFirst({ columns }: VersionTable, { bySlot }: Marked, matches: Matches): Selection {
  const { slots, scores, current, totals } = matches;
  const id = (at: number): number => columns.id[slots[at] as number] as number;
  const compare = (a: number, b: number): number =>
    (scores[b] as number) - (scores[a] as number) ||
    Number(b < current) - Number(a < current) ||
    id(b) - id(a);
  const sorted: Record<Group, number[]> = { listed: [], undetermined: [] };

  function sortUpTo(group: Group, count: number): void {
    const [best, bit] = [new Best(count, compare), GROUP_BITS[group]];
    for (let at = 0; at < slots.length; at++)
      if ((bySlot[slots[at] as number] as number) & bit) best.offer(at);
    sorted[group] = best.sorted().map((at) => slots[at] as number);
  }
  return {
    totals,
    slots(group, offset, limit) {
      const end = Math.min(offset + limit, totals[group]);
      // Whoever scrolls will want the next stretch too.
      if (sorted[group].length < end) sortUpTo(group, offset > 0 ? 4 * end : end);
      return sorted[group].slice(offset, end);
    },
  };
}
