import { create } from 'zustand';
import type { FactQuery } from '../../../shared/contract/facts.ts';
import type { Day } from '../../../shared/days.ts';
import type { Clock } from '../../../shared/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { FactRow } from '../../../shared/listing.ts';
import { useSession } from '../../app/index.ts';
import { formatCount, toast } from '../../ui/index.ts';

export type Filters = Pick<FactQuery, 'categories' | 'sources' | 'minTrust' | 'maxTrust' | 'ended'>;

export interface Picked {
  factId: number;
  seq: number;
}

/** It outlasts a visit to another view, and starts afresh with each store. */
interface ListState {
  search: string;
  filters: Filters;
  sort: FactQuery['sort'];
  /** Kept while looking at today, where the session has no clock. */
  clock: Clock;
  /** A day on the slider, to compare with the day in view. */
  pinned: Day | null;
  /** Ticked facts, each with the version that was on screen. */
  selection: ReadonlyMap<number, number>;
  /** The open fact as the table lists it on a past day. */
  pastRow: FactRow | null;
  /** How many facts the table lists, in words. */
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
  tally: '',
  visited: false,
}));

useSession.subscribe((session, before) => {
  if (session.store !== before.store) useList.setState(useList.getInitialState());
});

export const setFilters = (change: Filters): void =>
  useList.setState(({ filters }) => ({ filters: { ...filters, ...change } }));

export const hasFilters = (filters: Filters): boolean =>
  Object.values(filters).some((value) => value !== undefined);

export function select(facts: Picked[]): void {
  const selection = new Map(useList.getState().selection);
  for (const { factId, seq } of facts) {
    if (selection.size < LIMITS.batch || selection.has(factId)) selection.set(factId, seq);
  }
  if (selection.size === LIMITS.batch) {
    toast(`At most ${formatCount(LIMITS.batch)} facts can be selected at once.`, { tone: 'neutral' });
  }
  useList.setState({ selection });
}

export function deselect(factIds: number[]): void {
  const selection = new Map(useList.getState().selection);
  for (const factId of factIds) selection.delete(factId);
  useList.setState({ selection });
}

export function toggle(fact: Picked): void {
  if (useList.getState().selection.has(fact.factId)) deselect([fact.factId]);
  else select([fact]);
}

export const clearSelection = (): void => useList.setState({ selection: new Map() });
