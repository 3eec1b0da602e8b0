// Every list and every search of entries, for the window, the command and the tools.

import { setImmediate } from 'node:timers/promises';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { addDays } from '../../../shared/days.ts';
import type { Seen } from '../../../shared/entries.ts';
import { seenAt } from '../../../shared/entries.ts';
import type { Clock, Version } from '../../../shared/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { EntryPage, EntryRow } from '../../../shared/listing.ts';
import { CURRENT, type VersionTable } from '../../index/version-table.ts';
import type { Work } from '../../platform/jobs.ts';
import { fallbackPage } from '../../sources/facts/fts-fallback.ts';
import { EARLY_REASON, prepareForEdits, SMALL_STORE } from '../../sources/facts/store/index.ts';
import { currentOf } from '../../sources/source.ts';
import { documentRowOf } from '../history/rows.ts';
import type { Memory } from '../memory.ts';
import { findingsOf } from '../quarantine.ts';
import { factRow, withMirrors } from '../rows.ts';
import type { Matches, Searched } from './matches.ts';
import { matchSlots, scoresOf } from './matches.ts';
import { factsCalled } from './named.ts';
import { Orders } from './orders.ts';
import { readSlots } from './read-slots.ts';
import type { Selection } from './selection.ts';
import { bestFirst, inOrder, narrowed } from './selection.ts';
import type { Group } from './visibility.ts';
import { EARLY, GROUP_BITS, LATE, Visibility } from './visibility.ts';

export interface Range extends Work {
  group?: Group;
  offset?: number;
  limit?: number;
  /** The search may be half typed or misspelt, and each word narrows it. */
  typing?: boolean;
  /** Each word narrows it, but is taken as it is spelt. */
  everyWord?: boolean;
  /** An answer now is worth more than one that waits for a large store's index or for the agent's very last write. */
  hurried?: boolean;
}

/** A query's whole answer, as slots of the table. */
interface Answer {
  table: VersionTable;
  visibility: Visibility;
  mirrors: Map<number, number>;
  selection: Selection;
  matches: Matches | undefined;
}

const NEWEST_FIRST = { by: 'recorded', descending: true } as const;

export const needsPast = ({ asOf, ended }: EntryQuery): boolean =>
  asOf !== undefined || (ended ?? 'hide') !== 'hide';

/** Only the present, unfiltered and unsorted, can be answered from the file's own indexes. */
const fitsFallback = (query: EntryQuery): boolean =>
  !needsPast(query) &&
  !query.sort &&
  [query.kinds, query.categories, query.sources].every((names) => !names?.length) &&
  !query.minTrust &&
  (query.maxTrust ?? 1) >= 1;

/** Keeps what scrolling, typing and the slider ask for again and again. */
class Answers {
  readonly #memory: Memory;
  #orders: Orders | undefined;
  #last: { key: string; answer: Answer } | undefined;
  /** By clock, or undefined for the present. */
  readonly #visible = new Map<Clock | undefined, Pick<Answer, 'visibility' | 'mirrors'> & { key: string }>();

  constructor(memory: Memory) {
    this.#memory = memory;
    memory.onChange(({ erased }) => {
      if (!erased) return;
      this.#last = undefined;
      this.#orders?.forget();
    });
  }

  /** `use` runs before any other call can move the answer to another day. */
  async use<T>(query: EntryQuery, range: Range, use: (answer: Answer) => T): Promise<T> {
    const memory = this.#memory;
    const { versions, present, past, parts } = memory;
    const indexes = query.search?.trim() ? [present, parts, ...(needsPast(query) ? [past] : [])] : [];
    // The window's first rows do not wait for long chats to be read.
    const { history } = memory;
    if (!history.isLoaded && (needsPast(query) || (range.typing && history.isQuick)))
      await memory.loadHistory();
    await memory.build([versions, ...indexes], range);
    const table = versions.ready as VersionTable;
    await memory.sync(range.hurried && table.entries > SMALL_STORE);
    this.#orders ??= new Orders(table, memory);
    if (query.sort) await this.#orders.prepare(query.sort.by);

    // An alias can come or go while no fact changes.
    const linked = this.#linked(query, range);
    const key = JSON.stringify([query, range.typing, range.everyWord, table.changes, [...(linked ?? [])]]);
    if (this.#last?.key !== key) {
      this.#last = undefined;
      this.#last = { key, answer: this.#answer(table, this.#orders, query, range, linked) };
    }
    return use(this.#last.answer);
  }

  #linked(query: EntryQuery, { typing, everyWord }: Range): Searched['linked'] {
    const memory = this.#memory;
    const [search, present] = [query.search?.trim(), memory.present.ready];
    if (!search || !present || !memory.hasFacts) return undefined;
    return factsCalled(memory.facts.store, search, present.index.read(search), typing || everyWord);
  }

  #answer(
    table: VersionTable,
    orders: Orders,
    query: EntryQuery,
    { typing, everyWord }: Range,
    linked: Searched['linked'],
  ): Answer {
    const memory = this.#memory;
    const { visibility, mirrors } = this.#visibleIn(table, query);
    const [search, present, parts] = [query.search?.trim(), memory.present.ready, memory.parts.ready];
    const past = needsPast(query) ? memory.past.ready : undefined;
    const matches =
      search && present && parts
        ? matchSlots(memory, { table, visibility, present, past, parts, linked, mirrors }, search, {
            prefix: typing || everyWord,
            typos: typing,
          })
        : undefined;
    const { by, descending } = query.sort ?? NEWEST_FIRST;
    const selection =
      matches && !query.sort
        ? bestFirst(table, visibility, matches)
        : inOrder(matches ? narrowed(visibility, matches) : visibility, orders.by(by), descending);
    return { table, visibility, mirrors, matches, selection };
  }

  #visibleIn(table: VersionTable, query: EntryQuery): Pick<Answer, 'visibility' | 'mirrors'> {
    const { asOf, search: _search, sort: _sort, ...filters } = query;
    const key = JSON.stringify([filters, table.changes]);
    let visible = this.#visible.get(asOf?.clock);
    if (visible?.key !== key) {
      const mirrors = this.#memory.mirrors();
      visible = { key, mirrors, visibility: new Visibility(table, query, mirrors) };
      this.#visible.set(asOf?.clock, visible);
    }
    if (asOf) visible.visibility.moveTo(asOf.day);
    return visible;
  }
}

const createAnswers = (memory: Memory): Answers => new Answers(memory);

function rowsOf(memory: Memory, answer: Answer, slots: number[], { asOf }: EntryQuery): EntryRow[] {
  const { table, visibility, matches } = answer;
  const wordings = readSlots(memory, table, slots);
  const scores = matches && scoresOf(matches, slots);
  const rows = slots.flatMap((slot, at) => {
    const [id, wording] = [table.columns.id[slot] ?? 0, wordings[at]];
    if (!wording) return [];
    const row =
      id < 0
        ? documentRowOf(memory, id, wording)
        : factRow(wording as Version, table.columns.trust[slot] ?? 0, findingsOf(memory, id, wording));
    if (!row) return [];
    matches?.mark(row, id);
    if (scores) row.score = scores.get(slot);
    if (asOf && visibility.bySlot[slot] === EARLY) row.undetermined = EARLY_REASON[asOf.clock];
    if (visibility.bySlot[slot] === LATE) row.undetermined = 'end_inexact';
    return [row];
  });
  return withMirrors(memory, rows, answer.mirrors);
}

function provisionalPage(memory: Memory, search: string, range: Range): EntryPage {
  const { group = 'listed', offset = 0, limit = LIMITS.page, typing = false } = range;
  const { records, total } = fallbackPage(
    memory.facts.store,
    { search, typing },
    offset,
    group === 'listed' ? limit : 0,
  );
  // One look by a tool is not worth indexing a large store for.
  if (typing) memory.announceWhenBuilt(search ? [memory.versions, memory.present] : [memory.versions]);
  const rows = records.flatMap((record) => {
    const version = currentOf(record);
    return version ? factRow(version, record.fact?.trust ?? 0) : [];
  });
  return { rows, total, undeterminedTotal: 0, provisional: true };
}

/** A stretch of the entries that a query lets in, in the present or on a day. */
export async function retrieve(memory: Memory, query: EntryQuery, range: Range = {}): Promise<EntryPage> {
  const { group = 'listed', offset = 0, limit = Infinity } = range;
  const search = query.search?.trim() ?? '';
  const isIndexed = memory.versions.ready && (memory.present.ready || !search);
  if (range.hurried && !isIndexed && fitsFallback(query) && memory.isLarge)
    return provisionalPage(memory, search, range);
  return memory.keep(createAnswers).use(query, range, (answer) => ({
    rows: rowsOf(memory, answer, answer.selection.slots(group, offset, limit), query),
    total: answer.selection.totals.listed,
    undeterminedTotal: answer.selection.totals.undetermined,
    provisional: false,
  }));
}

type IdTest = (id: number) => boolean;

/**
 * The rows of the entries that `choose` picks, which need not have the words of the search. It is told which
 * entries the query's day and filters list in today's wording, and which of those have the words.
 */
export function lookUp(
  memory: Memory,
  query: EntryQuery,
  range: Range,
  choose: (isListed: IdTest, isMatch: IdTest) => number[],
): Promise<EntryRow[]> {
  return memory.keep(createAnswers).use(query, range, (answer) => {
    const { table, visibility, matches } = answer;
    const matching = new Set(matches?.slots);
    const slotOf = (id: number): number => {
      for (let slot = table.firstSlot(id); table.columns.id[slot] === id; slot++)
        if (table.columns.role[slot] === CURRENT && (visibility.bySlot[slot] ?? 0) & GROUP_BITS.listed)
          return slot;
      return -1;
    };
    const ids = choose(
      (id) => slotOf(id) >= 0,
      (id) => matching.has(slotOf(id)),
    );
    const wordless = new Set(ids.filter((id) => !matching.has(slotOf(id))).map((id) => memory.refOf(id)));
    return rowsOf(memory, answer, ids.map(slotOf), query).map((row) =>
      wordless.has(row.ref) ? { ...row, matches: [], score: undefined, byMeaning: true } : row,
    );
  });
}

/** The window's list without its text. An edit applies to today's wording, so that is the version given, on any day. */
export function pick(
  memory: Memory,
  query: EntryQuery,
  { offset = 0, limit = Infinity }: Range,
): Promise<Seen[]> {
  return memory
    .keep(createAnswers)
    .use(query, { typing: true, hurried: true }, ({ table, selection }) =>
      selection
        .slots('listed', offset, limit)
        .map((slot) => seenAt(memory.refOf(table.columns.id[slot] ?? 0), table.seqToday(slot))),
    );
}

/** Readies, one after another, what a person at the window is about to need. */
export async function warmUp(memory: Memory, work: Work): Promise<void> {
  await memory.build([memory.versions], work);
  await memory.build([memory.present, memory.parts], work);
  await memory.loadHistory();
  // The first look at the past marks every fact, with code that is not compiled yet. Nobody need wait for that.
  for (const ago of memory.isLarge ? [1_000, 365, 30, 1] : []) {
    const asOf = { day: addDays(memory.today, -ago), clock: 'held' as const };
    await retrieve(memory, { asOf }, { limit: 20, typing: true, hurried: true });
    await setImmediate();
  }
  if (memory.hasFacts && !memory.facts.store.readOnly) await prepareForEdits(memory.facts.store);
  await memory.build([memory.past], work);
  await memory.meaning?.vectors(work);
}
