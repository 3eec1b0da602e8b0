import type { EntryQuery } from '../../../shared/contract/memory.ts';
import type { VersionTable } from '../../index/version-table.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import type { Memory } from '../memory.ts';
import { readSlots } from './read-slots.ts';

export type SortKey = NonNullable<EntryQuery['sort']>['by'];
type Compare = (a: number, b: number) => number;

const SORTED_CHARACTERS = 64;
const TEXTS_PER_READ = 500;

const compareValues = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

const sortText = (text: string): string =>
  text.slice(0, SORTED_CHARACTERS).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

function merge(old: Int32Array, added: number[], live: Uint8Array, compare: Compare): Int32Array {
  const merged = new Int32Array(old.length + added.length);
  let [size, from] = [0, 0];
  const copyUpTo = (end: number): void => {
    for (; from < end; from++) {
      const slot = old[from] ?? 0;
      if (live[slot]) merged[size++] = slot;
    }
  };
  for (const slot of added) {
    let [low, high] = [from, old.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(old[middle] ?? 0, slot) < 0) low = middle + 1;
      else high = middle;
    }
    copyUpTo(low);
    merged[size++] = slot;
  }
  copyUpTo(old.length);
  return merged.subarray(0, size);
}

/** The table's slots in ascending order of each column that has been asked for. */
export class Orders {
  readonly #table: VersionTable;
  readonly #memory: Memory;
  readonly #sorted = new Map<SortKey, { slots: Int32Array; covers: number }>();
  /** The start of each slot's text, read only once someone sorts by it. */
  #texts: string[] = [];
  #compactions = 0;

  constructor(table: VersionTable, memory: Memory) {
    this.#table = table;
    this.#memory = memory;
  }

  /** Does the slow part of `by` in slices. Call `by` straight afterwards. */
  async prepare(key: SortKey): Promise<void> {
    const pause = yieldEvery();
    const table = this.#table;
    for (
      this.#dropIfRenumbered();
      key === 'content' && this.#texts.length < table.size;
      this.#dropIfRenumbered()
    ) {
      const first = this.#texts.length;
      const slots = Array.from(
        { length: Math.min(TEXTS_PER_READ, table.size - first) },
        (_, at) => first + at,
      );
      for (const version of readSlots(this.#memory, table, slots))
        this.#texts.push(sortText(version?.content ?? ''));
      await pause();
    }
  }

  /** It may still hold slots that have died. */
  by(key: SortKey): Int32Array {
    this.#dropIfRenumbered();
    const { size, columns } = this.#table;
    const { slots, covers } = this.#sorted.get(key) ?? { slots: new Int32Array(), covers: 0 };
    if (covers === size) return slots;
    const compare = this.#comparer(key);
    const added: number[] = [];
    for (let slot = covers; slot < size; slot++) if (columns.live[slot]) added.push(slot);
    const merged = merge(slots, added.sort(compare), columns.live, compare);
    this.#sorted.set(key, { slots: merged, covers: size });
    return merged;
  }

  #comparer(key: SortKey): Compare {
    const { columns, labels } = this.#table;
    const { id, seq } = columns;
    // Facts by number, and then the other entries in the order in which they were found.
    const compareIds = (a: number, b: number): number =>
      Number(a < 0) - Number(b < 0) || Math.abs(a) - Math.abs(b);
    const byId: Compare = (a, b) => compareIds(id[a] ?? 0, id[b] ?? 0) || (seq[a] ?? 0) - (seq[b] ?? 0);
    if (key === 'id') return byId;
    if (key === 'content') return (a, b) => compareValues(this.#texts[a], this.#texts[b]) || byId(a, b);
    const column = columns[key];
    if (key === 'category' || key === 'source') {
      return (a, b) => compareValues(labels[column[a] ?? 0], labels[column[b] ?? 0]) || byId(a, b);
    }
    return (a, b) => (column[a] ?? 0) - (column[b] ?? 0) || byId(a, b);
  }

  #dropIfRenumbered(): void {
    if (this.#compactions === this.#table.compactions) return;
    this.#compactions = this.#table.compactions;
    this.forget();
  }

  /** Also takes the text of forgotten facts out of RAM. */
  forget(): void {
    this.#sorted.clear();
    this.#texts = [];
  }
}
