import { dayNumber, parseTimestamp } from '../../shared/days.ts';
import { ENTRY_KINDS } from '../../shared/entries.ts';
import type { Clock, Wording } from '../../shared/facts.ts';
import { DAWN, intervalOf, trustOf } from '../sources/facts/store/index.ts';
import type { EntryRecord, Follower } from '../sources/source.ts';
import { EntryNumbers } from './entry-numbers.ts';
import { Labels } from './labels.ts';

/** What a version is in the present. */
const PAST = 0;
export const CURRENT = 1;
/** The last version of a fact that has ended. */
export const ENDED = 2;

const makeColumns = (size: number) => ({
  id: new Float64Array(size),
  versionId: new Float64Array(size),
  seq: new Int32Array(size),
  /** 1 while the slot is in use. */
  live: new Uint8Array(size),
  /** A place in `ENTRY_KINDS`. */
  kind: new Uint8Array(size),
  role: new Uint8Array(size),
  /** 1 if its dates come from the agent's chats. */
  rebuilt: new Uint8Array(size),
  trust: new Float64Array(size),
  /** Places in `labels`. */
  category: new Int32Array(size),
  source: new Int32Array(size),
  recorded: new Float64Array(size),
  since: new Int32Array(size),
  /** Four day numbers a slot: from, holdsFrom, holdsUntil, until. */
  held: new Int32Array(4 * size),
  believed: new Int32Array(4 * size),
});
type Columns = ReturnType<typeof makeColumns>;

export interface TableTerms {
  timezone: string;
  /** Also what an entry with no trust of its own is ranked by. */
  defaultTrust: number;
  /** Only the past needs any. */
  clocks: Clock[];
}

const sourceLabel = ({ source }: Wording): string =>
  source.via === 'legacy' ? 'unknown' : (source.platform ?? source.via ?? 'unknown');

/**
 * Every version's dates and labels in typed arrays, with no text, so that a step of the slider is one
 * pass over numbers. An entry's versions lie side by side. A slot never changes: an edited entry gets new
 * ones at the end, which lets sorted orders be patched and not sorted again.
 */
export class VersionTable implements Follower {
  columns = makeColumns(1024);
  /** Slots used so far, dead ones included. */
  size = 0;
  /** Moves with every change. */
  changes = 0;
  /** Moves when slots are renumbered. */
  compactions = 0;
  readonly #labels = new Labels();
  readonly labels = this.#labels.names;
  readonly #firstSlots = new EntryNumbers(1);
  readonly #terms: TableTerms;
  #dead = 0;

  constructor(terms: TableTerms) {
    this.#terms = terms;
  }

  get entries(): number {
    return this.#firstSlots.size;
  }

  /** Where the entry's versions begin; -1 if it has none. */
  firstSlot(id: number): number {
    return this.#firstSlots.get(id, 0) ?? -1;
  }

  /** The current version of the slot's entry, or the slot's own if there is none. */
  seqToday(slot: number): number {
    const { id, role, seq } = this.columns;
    for (let at = this.firstSlot(id[slot] ?? 0); at < this.size && id[at] === id[slot]; at++) {
      if (role[at] === CURRENT) return seq[at] ?? 0;
    }
    return seq[slot] ?? 0;
  }

  update(id: number, record: EntryRecord | undefined): void {
    const first = this.firstSlot(id);
    if (first < 0 && !record) return;
    this.changes++;
    for (let slot = first; slot < this.size && this.columns.id[slot] === id; slot++) {
      this.columns.live[slot] = 0;
      this.#dead++;
    }
    this.#firstSlots.delete(id);
    if (!record) return;
    this.#makeRoom(record.versions.length);
    this.#firstSlots.set(id, [this.size]);
    const head = record.versions.filter(({ status }) => status !== 'corrected').at(-1);
    const ended = !record.fact && head?.status === 'ended' ? head : undefined;
    for (const version of record.versions) {
      this.#append(
        id,
        record,
        version,
        version.status === 'current' ? CURRENT : version === ended ? ENDED : PAST,
      );
    }
  }

  #append(id: number, record: EntryRecord, version: Wording, role: number): void {
    const { columns } = this;
    const slot = this.size++;
    columns.id[slot] = id;
    columns.versionId[slot] = version.versionId;
    columns.seq[slot] = version.seq;
    columns.live[slot] = 1;
    columns.kind[slot] = ENTRY_KINDS.indexOf(record.kind);
    columns.role[slot] = role;
    columns.rebuilt[slot] = Number(version.rebuilt !== undefined);
    columns.trust[slot] = trustOf(record, version, this.#terms.defaultTrust);
    columns.category[slot] = this.#labels.idOf(version.category);
    columns.source[slot] = this.#labels.idOf(sourceLabel(version));
    columns.recorded[slot] = parseTimestamp(version.recordedAt).getTime() || 0;
    columns.since[slot] = version.validFrom ? dayNumber(version.validFrom) : DAWN;
    for (const clock of this.#terms.clocks) {
      const { from, holdsFrom, holdsUntil, until } = intervalOf(version, record, clock, this.#terms.timezone);
      columns[clock].set([from, holdsFrom, holdsUntil, until], 4 * slot);
    }
  }

  #makeRoom(wanted: number): void {
    const capacity = this.columns.live.length;
    if (this.size + wanted <= capacity) return;
    const old = this.columns;
    const compact = this.#dead > this.size / 3;
    const kept = compact ? [...old.live.keys()].filter((slot) => old.live[slot]) : undefined;
    this.columns = makeColumns(Math.ceil(1.5 * ((kept?.length ?? this.size) + wanted)) + 1024);
    for (const name of Object.keys(old) as (keyof Columns)[]) {
      const [from, to, width] = [old[name], this.columns[name], old[name].length / capacity];
      if (!kept) to.set(from.subarray(0, width * this.size));
      else
        for (let at = 0; at < width * kept.length; at++)
          to[at] = from[width * (kept[Math.floor(at / width)] ?? 0) + (at % width)] ?? 0;
    }
    if (kept) this.#renumber(kept.length);
  }

  #renumber(size: number): void {
    this.size = size;
    this.#dead = 0;
    this.compactions++;
    for (let slot = size - 1; slot >= 0; slot--) this.#firstSlots.set(this.columns.id[slot] ?? 0, [slot]);
  }
}
