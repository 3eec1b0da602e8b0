import type { FactQuery } from '../../../shared/contract/facts.ts';
import { breather } from '../../isolate/breathe.ts';
import type { Store } from '../../store/index.ts';
import { readVersions } from './rows.ts';
import type { VersionTable } from './version-table.ts';

export type SortKey = NonNullable<FactQuery['sort']>['by'];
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
  readonly #store: Store;
  readonly #sorted = new Map<SortKey, { slots: Int32Array; covers: number }>();
  /** The start of each slot's text, read only once someone sorts by it. */
  #texts: string[] = [];
  #compactions = 0;

  constructor(table: VersionTable, store: Store) {
    this.#table = table;
    this.#store = store;
  }

  /** Does the slow part of `by` in slices. Call `by` straight afterwards. */
  async prepare(key: SortKey): Promise<void> {
    const breathe = breather();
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
      for (const version of readVersions(this.#store, table, slots))
        this.#texts.push(sortText(version?.content ?? ''));
      await breathe();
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
    const { factId, seq } = columns;
    const byId: Compare = (a, b) => (factId[a] ?? 0) - (factId[b] ?? 0) || (seq[a] ?? 0) - (seq[b] ?? 0);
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
