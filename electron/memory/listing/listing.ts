import type { FactQuery } from '../../../shared/contract/facts.ts';
import type { Span, Version } from '../../../shared/facts.ts';
import type { FactPage, FactRow } from '../../../shared/listing.ts';
import { screen } from '../../screen/screen.ts';
import { EARLY_REASON } from '../../store/index.ts';
import type { Memory } from '../memory.ts';
import { EARLY, HIDDEN, LATE, LISTED, markSlots } from './marks.ts';
import { matchSlots } from './matches.ts';
import { Orders } from './orders.ts';
import { readVersions } from './rows.ts';
import { hasStopgap, stopgapPage } from './stopgap.ts';
import type { VersionTable } from './version-table.ts';

export interface Range {
  group?: 'listed' | 'undetermined';
  offset?: number;
  limit?: number;
  /**
   * For the window: the search may be half typed or misspelt, and an answer now is worth more than
   * one that waits for a large store's index or for the agent's very last write.
   */
  interactive?: boolean;
}

/** A query's whole answer, as slots of the table. */
interface Selection {
  table: VersionTable;
  listed: Int32Array;
  undetermined: Int32Array;
  marks: Uint8Array;
  scores?: Float64Array;
  highlight?: (version: Version) => Span[];
}

const needsPast = ({ asOf, ended }: FactQuery): boolean => asOf !== undefined || (ended ?? 'hide') !== 'hide';

function split(
  order: ArrayLike<number>,
  descending: boolean,
  marks: Uint8Array,
): Pick<Selection, 'listed' | 'undetermined'> {
  // One buffer, filled from both ends.
  const slots = new Int32Array(order.length);
  let [listed, undetermined] = [0, order.length];
  for (let at = 0; at < order.length; at++) {
    const slot = order[descending ? order.length - 1 - at : at] ?? 0;
    const mark = marks[slot];
    if (mark === LISTED) slots[listed++] = slot;
    else if (mark !== HIDDEN) slots[--undetermined] = slot;
  }
  return { listed: slots.subarray(0, listed), undetermined: slots.subarray(undetermined).reverse() };
}

/** Lists and searches one store's facts, in the present or on a day. */
export class Listing {
  readonly #memory: Memory;
  #orders: Orders | undefined;
  /** Scrolling asks for one query many times. */
  #last: { key: string; selection: Selection } | undefined;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  async page(query: FactQuery, range: Range = {}): Promise<FactPage> {
    const { group = 'listed', offset = 0, limit = Infinity, interactive = false } = range;
    if (interactive && this.#mustNotWait(query))
      return this.#stopgap(query, offset, group === 'listed' ? limit : 0);
    const selection = await this.#select(query, interactive);
    return {
      rows: this.#rows(selection, [...selection[group].subarray(offset, offset + limit)], query),
      total: selection.listed.length,
      undeterminedTotal: selection.undetermined.length,
      provisional: false,
    };
  }

  /** The same list without its text. */
  async pick(
    query: FactQuery,
    { offset = 0, limit = Infinity }: Range,
  ): Promise<{ factId: number; seq: number }[]> {
    const { table, listed } = await this.#select(query, true);
    const { factId, seq } = table.columns;
    return Array.from(listed.subarray(offset, offset + limit), (slot) => ({
      factId: factId[slot] ?? 0,
      seq: seq[slot] ?? 0,
    }));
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

  async #select(query: FactQuery, interactive: boolean): Promise<Selection> {
    const memory = this.#memory;
    const search = query.search?.trim();
    const table = await memory.versions.get();
    const present = search ? await memory.present.get() : undefined;
    const past = search && needsPast(query) ? await memory.past.get() : undefined;
    if (!interactive || !memory.isLarge) await memory.sync();
    const sort = query.sort ?? (search ? undefined : { by: 'recorded' as const, descending: true });
    this.#orders ??= new Orders(table, memory.store);
    if (sort) await this.#orders.prepare(sort.by);

    const key = JSON.stringify([query, interactive, table.changes]);
    if (this.#last?.key === key) return this.#last.selection;
    const marks = markSlots(table, query);
    const options = { prefix: interactive, typos: interactive };
    const matches =
      search && present ? matchSlots(memory, { table, marks, present, past }, search, options) : undefined;
    const scores = matches?.scores;
    let order: ArrayLike<number> = matches?.slots ?? [];
    if (sort)
      order = scores ? this.#orders.by(sort.by).filter((slot) => scores[slot]) : this.#orders.by(sort.by);
    const selection: Selection = {
      table,
      marks,
      ...split(order, sort?.descending ?? false, marks),
      scores,
      highlight: matches?.highlight,
    };
    this.#last = { key, selection };
    return selection;
  }

  #rows({ table, marks, scores, highlight }: Selection, slots: number[], { asOf }: FactQuery): FactRow[] {
    const versions = readVersions(this.#memory.store, table, slots);
    return slots.flatMap((slot, at) => {
      const version = versions[at];
      if (!version) return [];
      const row: FactRow = {
        ...version,
        trust: table.columns.trust[slot] ?? 0,
        findings: screen(version.content),
        matches: highlight?.(version) ?? [],
      };
      if (scores) row.score = scores[slot];
      if (asOf && marks[slot] === EARLY) row.undetermined = EARLY_REASON[asOf.clock];
      if (marks[slot] === LATE) row.undetermined = 'end_inexact';
      return [row];
    });
  }
}
