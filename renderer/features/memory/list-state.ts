import { create } from 'zustand';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import type { Day } from '../../../shared/days.ts';
import type { Ref, Seen } from '../../../shared/entries.ts';
import type { Clock } from '../../../shared/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { FactRow } from '../../../shared/listing.ts';
import { keepAcrossReload, useOpenStore, useSession } from '../../app/index.ts';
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
  /** Those of them that the table has shown since its search, filters or day last changed. */
  inSight: ReadonlySet<Ref>;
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
  inSight: new Set(),
  pastRow: null,
  twoLines: null,
  tally: '',
  visited: false,
}));

useSession.subscribe((session, before) => {
  if (session.store !== before.store || session.profile !== before.profile)
    useList.setState(useList.getInitialState());
});

keepAcrossReload('memory', useList, ({ search, filters, sort }) => ({ search, filters, sort }));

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
  markInSight(entries);
}

/** Notes which of these, now in the table, are ticked. */
export function markInSight(entries: { ref: Ref }[]): void {
  const { selection, inSight } = useList.getState();
  const found = entries.map(({ ref }) => ref).filter((ref) => selection.has(ref) && !inSight.has(ref));
  if (found.length > 0) useList.setState({ inSight: new Set([...inSight, ...found]) });
}

export function deselect(refs: Iterable<Ref>): void {
  const [selection, inSight] = [new Map(useList.getState().selection), new Set(useList.getState().inSight)];
  for (const ref of refs) {
    selection.delete(ref);
    inSight.delete(ref);
  }
  useList.setState({ selection, inSight });
}

export const clearSelection = (): void => useList.setState({ selection: new Map(), inSight: new Set() });

/** Keys act on what is in sight, so a selection has them only while the table shows all of it. */
export const useSelectionHasKeys = (): boolean =>
  useList(({ selection, inSight }) => selection.size > 0 && inSight.size === selection.size);

/** Notes run long, so where most entries are notes a row starts out with two lines. */
export function useTwoLines(): boolean {
  const { counts } = useOpenStore();
  return useList((list) => list.twoLines) ?? counts.notes + counts.rows > counts.facts - counts.mirrors;
}
