import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { dayNumber } from '../../../shared/days.ts';
import { ENTRY_KINDS } from '../../../shared/entries.ts';
import { CURRENT, ENDED, type VersionTable } from '../../index/version-table.ts';
import { DAWN, NEVER } from '../../sources/facts/store/index.ts';

export type Group = 'listed' | 'undetermined';

export const HIDDEN = 0;
const LISTED = 1;
const UNDETERMINED = 2;
/** Undetermined before, or after, the days on which the version is known to hold. */
export const EARLY = UNDETERMINED;
export const LATE = UNDETERMINED | 4;

export const GROUP_BITS = { listed: LISTED, undetermined: UNDETERMINED };

const BLOCK = 32;

/** Undefined if the query's filters let every version in. */
function filterOf(
  { columns, labels }: VersionTable,
  query: EntryQuery,
  mirrors: Map<number, number>,
): ((slot: number) => boolean) | undefined {
  const { minTrust = -Infinity, maxTrust = Infinity } = query;
  const allowed = (names: string[] | undefined, all: readonly string[] = labels): boolean[] =>
    all.map((label) => !names?.length || names.includes(label));
  const [categories, sources] = [allowed(query.categories), allowed(query.sources)];
  const byLabels = Boolean(query.categories?.length || query.sources?.length) || minTrust > 0 || maxTrust < 1;
  const kinds = allowed(byLabels ? ['fact'] : [], ENTRY_KINDS).map(
    (fits, at) => fits && allowed(query.kinds, ENTRY_KINDS)[at],
  );
  // Where a note is listed, it stands for its mirror too.
  const folds = kinds[ENTRY_KINDS.indexOf('note')] && !query.asOf && !query.withMirrors;
  const folded = new Set(folds ? mirrors.values() : []);
  if (!kinds.includes(false) && folded.size === 0) return undefined;
  return (slot) => {
    const trust = columns.trust[slot] ?? 0;
    const labelled = categories[columns.category[slot] ?? 0] && sources[columns.source[slot] ?? 0];
    const ofKind = kinds[columns.kind[slot] ?? 0] && !folded.has(columns.id[slot] ?? 0);
    return Boolean(labelled && ofKind) && trust >= minTrust && trust <= maxTrust;
  };
}

/** Where each fact's versions begin and end, in pairs. */
function runsOf({ columns: { live, id }, size, entries }: VersionTable): Int32Array {
  const runs = new Int32Array(2 * entries);
  for (let slot = 0, at = 0; slot < size; ) {
    const first = slot++;
    if (!live[first]) continue;
    while (slot < size && id[slot] === id[first]) slot++;
    runs[at++] = first;
    runs[at++] = slot;
  }
  return runs;
}

/**
 * Says of each slot whether a query's day and filters let it in. At most one version of a fact is.
 * It holds until the table changes, and can be moved to any other day of the same clock.
 */
export class Visibility {
  readonly bySlot: Uint8Array;
  readonly totals: Record<Group, number> = { listed: 0, undetermined: 0 };
  readonly #passes: ((slot: number) => boolean) | undefined;
  readonly #days: Int32Array;
  readonly #runs: Int32Array;
  /** Beside each run, the days [from, until) on which its visibility stays as it is. Empty to begin with. */
  readonly #steady: Int32Array;
  /** The same for each block of runs. */
  readonly #steadyBlocks: Int32Array;

  constructor(table: VersionTable, query: EntryQuery, mirrors = new Map<number, number>()) {
    this.bySlot = new Uint8Array(table.size);
    this.#passes = filterOf(table, query, mirrors);
    this.#days = table.columns[query.asOf?.clock ?? 'held'];
    this.#runs = query.asOf ? runsOf(table) : new Int32Array();
    this.#steady = new Int32Array(this.#runs.length);
    this.#steadyBlocks = new Int32Array(2 * Math.ceil(this.#runs.length / 2 / BLOCK));
    if (!query.asOf) this.#markPresent(table, query.ended);
  }

  /** Looks again only at the facts to which something happened in between. */
  moveTo(day: string): void {
    const days = dayNumber(day) | 0;
    const blocks = this.#steadyBlocks;
    for (let at = 0; at < blocks.length; at += 2) {
      if (days < (blocks[at] as number) || days >= (blocks[at + 1] as number)) this.#markBlock(at, days);
    }
  }

  #markBlock(block: number, day: number): void {
    const steady = this.#steady;
    let from = DAWN;
    let until = NEVER;
    for (let at = block * BLOCK, end = Math.min(steady.length, at + 2 * BLOCK); at < end; at += 2) {
      if (day < (steady[at] as number) || day >= (steady[at + 1] as number)) this.#markFact(at, day);
      from = Math.max(from, steady[at] as number);
      until = Math.min(until, steady[at + 1] as number);
    }
    this.#steadyBlocks[block] = from;
    this.#steadyBlocks[block + 1] = until;
  }

  #markPresent({ columns: { live, role }, size }: VersionTable, ended: EntryQuery['ended']): void {
    const [withCurrent, withEnded] = [ended !== 'only', ended === 'only' || ended === 'show'];
    for (let slot = 0; slot < size; slot++) {
      if (live[slot] && (role[slot] === CURRENT ? withCurrent : withEnded && role[slot] === ENDED))
        this.#mark(slot, LISTED);
    }
  }

  /** The store's `versionOn`, over arrays: a fact's highest version that holds, else its lowest undetermined. */
  #markFact(run: number, day: number): void {
    const days = this.#days;
    let from = DAWN;
    let until = NEVER;
    let chosen = -1;
    let chosenMark = HIDDEN;
    for (let slot = this.#runs[run] as number; slot < (this.#runs[run + 1] as number); slot++) {
      this.#unmark(slot);
      const at = 4 * slot;
      for (let bound = at; bound < at + 4; bound++) {
        const turn = days[bound] as number;
        if (turn <= day) from = Math.max(from, turn);
        else until = Math.min(until, turn);
      }
      if (day < (days[at] as number) || day >= (days[at + 3] as number)) continue;
      const mark = day < (days[at + 1] as number) ? EARLY : day < (days[at + 2] as number) ? LISTED : LATE;
      if (chosen >= 0 && mark !== LISTED) continue;
      chosen = slot;
      chosenMark = mark;
    }
    if (chosen >= 0) this.#mark(chosen, chosenMark);
    this.#steady[run] = from;
    this.#steady[run + 1] = until;
  }

  #mark(slot: number, mark: number): void {
    if (this.#passes && !this.#passes(slot)) return;
    this.bySlot[slot] = mark;
    if (mark === LISTED) this.totals.listed++;
    else this.totals.undetermined++;
  }

  #unmark(slot: number): void {
    const mark = this.bySlot[slot];
    if (mark === HIDDEN) return;
    this.bySlot[slot] = HIDDEN;
    if (mark === LISTED) this.totals.listed--;
    else this.totals.undetermined--;
  }
}
