const PAGE = 64;

/**
 * A few numbers for each entry. They lie in pages of neighbouring ids, as a store's ids are close together:
 * an object for each entry would take more RAM, and be slower to reach.
 */
export class EntryNumbers {
  size = 0;
  /** Each entry has a cell that says it is there, and then its numbers. */
  readonly #width: number;
  readonly #pages = new Map<number, Float64Array>();

  constructor(columns: number) {
    this.#width = columns + 1;
  }

  get(id: number, column: number): number | undefined {
    const page = this.#pages.get(Math.floor(id / PAGE));
    const at = this.#placeOf(id);
    return page?.[at] ? page[at + 1 + column] : undefined;
  }

  set(id: number, numbers: number[]): void {
    const number = Math.floor(id / PAGE);
    const page = this.#pages.get(number) ?? new Float64Array(PAGE * this.#width);
    const at = this.#placeOf(id);
    this.#pages.set(number, page);
    if (!page[at]) this.size++;
    page[at] = 1;
    page.set(numbers, at + 1);
  }

  /** Says whether the entry was there. */
  delete(id: number): boolean {
    const page = this.#pages.get(Math.floor(id / PAGE));
    const at = this.#placeOf(id);
    if (!page?.[at]) return false;
    page.fill(0, at, at + this.#width);
    this.size--;
    return true;
  }

  #placeOf(id: number): number {
    return (id & (PAGE - 1)) * this.#width;
  }
}
