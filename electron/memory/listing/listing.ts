import { setImmediate } from 'node:timers/promises';
import type { FactQuery } from '../../../shared/contract/facts.ts';
import { addDays } from '../../../shared/days.ts';
import type { Clock } from '../../../shared/facts.ts';
import type { FactPage, FactRow } from '../../../shared/listing.ts';
import { screen } from '../../screen/screen.ts';
import { EARLY_REASON, SMALL_STORE } from '../../store/index.ts';
import type { Memory } from '../memory.ts';
import { EARLY, type Group, LATE, Marks } from './marks.ts';
import { type Matches, matchSlots, type Searched, scoresOf } from './matches.ts';
import { Orders } from './orders.ts';
import { readVersions } from './rows.ts';
import { bestFirst, inOrder, narrowed, type Selection } from './selection.ts';
import { hasStopgap, stopgapPage } from './stopgap.ts';
import type { VersionTable } from './version-table.ts';

export interface Range {
  group?: Group;
  offset?: number;
  limit?: number;
  /**
   * For the window: the search may be half typed or misspelt, and an answer now is worth more than
   * one that waits for a large store's index or for the agent's very last write.
   */
  interactive?: boolean;
}

/** A query's whole answer, as slots of the table. */
interface Answer {
  table: VersionTable;
  marks: Marks;
  selection: Selection;
  matches: Matches | undefined;
}

/** What a query needs built. */
type Sources = Partial<Pick<Searched, 'present' | 'past'>> & { table: VersionTable; orders: Orders };

const NEWEST_FIRST = { by: 'recorded', descending: true } as const;

const needsPast = ({ asOf, ended }: FactQuery): boolean => asOf !== undefined || (ended ?? 'hide') !== 'hide';

/** Lists and searches one store's facts, in the present or on a day. */
export class Listing {
  readonly #memory: Memory;
  #orders: Orders | undefined;
  /** Scrolling asks for one query many times. */
  #last: { key: string; answer: Answer } | undefined;
  /** Typing and the slider ask for one set of filters many times. By clock, or undefined for the present. */
  readonly #marked = new Map<Clock | undefined, { key: string; marks: Marks }>();

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  async page(query: FactQuery, range: Range = {}): Promise<FactPage> {
    const { group = 'listed', offset = 0, limit = Infinity, interactive = false } = range;
    if (interactive && this.#mustNotWait(query))
      return this.#stopgap(query, offset, group === 'listed' ? limit : 0);
    const answer = this.#select(await this.#prepare(query, interactive), query, interactive);
    const { selection } = answer;
    return {
      rows: this.#rows(answer, selection.slots(group, offset, limit), query),
      total: selection.totals.listed,
      undeterminedTotal: selection.totals.undetermined,
      provisional: false,
    };
  }

  /** The same list without its text. */
  async pick(
    query: FactQuery,
    { offset = 0, limit = Infinity }: Range,
  ): Promise<{ factId: number; seq: number }[]> {
    const { table, selection } = this.#select(await this.#prepare(query, true), query, true);
    const { factId, seq } = table.columns;
    return selection.slots('listed', offset, limit).map((slot) => ({
      factId: factId[slot] ?? 0,
      seq: seq[slot] ?? 0,
    }));
  }

  /** The first look at the past marks every fact, with code that is not compiled yet. Nobody need wait for that. */
  async prepareSlider(): Promise<void> {
    for (const ago of [1_000, 365, 30, 1]) {
      const asOf = { day: addDays(this.#memory.store.today(), -ago), clock: 'held' as const };
      await this.page({ asOf }, { limit: 20, interactive: true });
      await setImmediate();
    }
  }

  /** Drops what may hold the words of a forgotten fact. */
  forget(): void {
    this.#last = undefined;
    this.#orders?.forget();
  }

  #mustNotWait(query: FactQuery): boolean {
    const { versions, present } = this.#memory;
    const ready = versions.ready && (present.ready || !query.search?.trim());
    return !ready && hasStopgap(query) && this.#memory.isLarge;
  }

  #stopgap(query: FactQuery, offset: number, limit: number): FactPage {
    const memory = this.#memory;
    const search = query.search?.trim() ?? '';
    const { records, total } = stopgapPage(memory.store, search, offset, limit);
    memory.announceWhenBuilt(search ? [memory.versions, memory.present] : [memory.versions]);
    const rows = records.flatMap(({ versions, fact }) =>
      versions
        .filter(({ status }) => status === 'current')
        .map((version) => ({
          ...version,
          trust: fact?.trust ?? 0,
          findings: screen(version.content),
          matches: [],
        })),
    );
    return { rows, total, undeterminedTotal: 0, provisional: true };
  }

  async #prepare(query: FactQuery, interactive: boolean): Promise<Sources> {
    const memory = this.#memory;
    const search = query.search?.trim();
    const table = await memory.versions.get();
    const present = search ? await memory.present.get() : undefined;
    const past = search && needsPast(query) ? await memory.past.get() : undefined;
    if (!interactive || table.facts <= SMALL_STORE) await memory.sync();
    this.#orders ??= new Orders(table, memory.store);
    if (query.sort) await this.#orders.prepare(query.sort.by);
    return { table, present, past, orders: this.#orders };
  }

  /** Use the answer before the next `await`: another call may move its marks to another day. */
  #select({ table, present, past, orders }: Sources, query: FactQuery, interactive: boolean): Answer {
    const key = JSON.stringify([query, interactive, table.changes]);
    if (this.#last?.key === key) return this.#last.answer;
    this.#last = undefined;
    const marks = this.#mark(table, query);
    const options = { prefix: interactive, typos: interactive };
    const search = query.search?.trim() ?? '';
    const matches = present && matchSlots(this.#memory, { table, marks, present, past }, search, options);
    let selection: Selection;
    if (matches && !query.sort) selection = bestFirst(table, marks, matches);
    else {
      const { by, descending } = query.sort ?? NEWEST_FIRST;
      selection = inOrder(matches ? narrowed(marks, matches) : marks, orders.by(by), descending);
    }
    this.#last = { key, answer: { table, marks, matches, selection } };
    return this.#last.answer;
  }

  #mark(table: VersionTable, query: FactQuery): Marks {
    const { asOf, search: _search, sort: _sort, ...filters } = query;
    const key = JSON.stringify([filters, table.changes]);
    const known = this.#marked.get(asOf?.clock);
    const marks = known?.key === key ? known.marks : new Marks(table, query);
    this.#marked.set(asOf?.clock, { key, marks });
    if (asOf) marks.moveTo(asOf.day);
    return marks;
  }

  #rows(
    { table, marks: { bySlot: marks }, matches }: Answer,
    slots: number[],
    { asOf }: FactQuery,
  ): FactRow[] {
    if (slots.length === 0) return [];
    const versions = readVersions(this.#memory.store, table, slots);
    const scores = matches && scoresOf(matches, slots);
    return slots.flatMap((slot, at) => {
      const version = versions[at];
      if (!version) return [];
      const row: FactRow = {
        ...version,
        trust: table.columns.trust[slot] ?? 0,
        findings: this.#memory.flagged.ready?.findingsOf(version) ?? screen(version.content),
        matches: matches?.highlight(version) ?? [],
      };
      if (scores) row.score = scores.get(slot);
      if (asOf && marks[slot] === EARLY) row.undetermined = EARLY_REASON[asOf.clock];
      if (marks[slot] === LATE) row.undetermined = 'end_inexact';
      return [row];
    });
  }
}
