const PAGE = 64;

/**
 * A few numbers for each fact. They lie in pages of neighbouring ids, as a store's ids are close together:
 * an object for each fact would take more RAM, and be slower to reach.
 */
export class FactNumbers {
  size = 0;
  /** Each fact has a cell that says it is there, and then its numbers. */
  readonly #width: number;
  readonly #pages = new Map<number, Float64Array>();

  constructor(columns: number) {
    this.#width = columns + 1;
  }

  get(factId: number, column: number): number | undefined {
    const page = this.#pages.get(Math.floor(factId / PAGE));
    const at = this.#placeOf(factId);
    return page?.[at] ? page[at + 1 + column] : undefined;
  }

  set(factId: number, numbers: number[]): void {
    const number = Math.floor(factId / PAGE);
    const page = this.#pages.get(number) ?? new Float64Array(PAGE * this.#width);
    const at = this.#placeOf(factId);
    this.#pages.set(number, page);
    if (!page[at]) this.size++;
    page[at] = 1;
    page.set(numbers, at + 1);
  }

  /** Says whether the fact was there. */
  delete(factId: number): boolean {
    const page = this.#pages.get(Math.floor(factId / PAGE));
    const at = this.#placeOf(factId);
    if (!page?.[at]) return false;
    page.fill(0, at, at + this.#width);
    this.size--;
    return true;
  }

  #placeOf(factId: number): number {
    return (factId & (PAGE - 1)) * this.#width;
  }
}
