import { create } from 'zustand';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import type { Day } from '../../../shared/days.ts';
import type { Ref, Seen } from '../../../shared/entries.ts';
import type { Clock } from '../../../shared/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { FactRow } from '../../../shared/listing.ts';
import { useOpenStore, useSession } from '../../app/index.ts';
import { formatCount, toast } from '../../ui/index.ts';

export type Filters = Pick<
  EntryQuery,
  'kinds' | 'categories' | 'sources' | 'minTrust' | 'maxTrust' | 'ended'
>;

/** It outlasts a visit to another view, and starts afresh with each store. */
interface ListState {
  search: string;
  filters: Filters;
  sort: EntryQuery['sort'];
  /** Kept while looking at today, where the session has no clock. */
  clock: Clock;
  /** A day on the slider, to compare with the day in view. */
  pinned: Day | null;
  /** Ticked entries, each with the version that was on screen. */
  selection: ReadonlyMap<Ref, number>;
  /** The open fact as the table lists it on a past day. */
  pastRow: FactRow | null;
  /** Null until the user chooses. */
  twoLines: boolean | null;
  /** How many entries the table lists, in words. */
  tally: string;
  visited: boolean;
}

export const useList = create<ListState>(() => ({
  search: '',
  filters: {},
  sort: undefined,
  clock: 'held',
  pinned: null,
  selection: new Map(),
  pastRow: null,
  twoLines: null,
  tally: '',
  visited: false,
}));

useSession.subscribe((session, before) => {
  if (session.store !== before.store || session.profile !== before.profile)
    useList.setState(useList.getInitialState());
});

export const setFilters = (change: Filters): void =>
  useList.setState(({ filters }) => ({ filters: { ...filters, ...change } }));

export const hasFilters = (filters: Filters): boolean =>
  Object.values(filters).some((value) => value !== undefined);

export function select(entries: Seen[]): void {
  const selection = new Map(useList.getState().selection);
  for (const { ref, seq } of entries) {
    if (selection.size < LIMITS.batch || selection.has(ref)) selection.set(ref, seq);
  }
  if (selection.size === LIMITS.batch) {
    toast(`At most ${formatCount(LIMITS.batch)} entries can be selected at once.`, { tone: 'neutral' });
  }
  useList.setState({ selection });
}

export function deselect(refs: Ref[]): void {
  const selection = new Map(useList.getState().selection);
  for (const ref of refs) selection.delete(ref);
  useList.setState({ selection });
}

export function toggle(entry: Seen): void {
  if (useList.getState().selection.has(entry.ref)) deselect([entry.ref]);
  else select([entry]);
}

export const clearSelection = (): void => useList.setState({ selection: new Map() });

/** Notes run long, so where most entries are notes a row starts out with two lines. */
export function useTwoLines(): boolean {
  const { counts } = useOpenStore();
  return useList((list) => list.twoLines) ?? counts.notes > counts.facts - counts.mirrors;
}
