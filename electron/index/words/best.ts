/** Keeps the first few of many items, without sorting them all. */
export class Best<Item> {
  /** The last that was kept when the rest were dropped. Whatever comes after it cannot get in. */
  floor: Item | undefined;
  readonly #limit: number;
  readonly #compare: (a: Item, b: Item) => number;
  readonly #items: Item[] = [];

  constructor(limit: number, compare: (a: Item, b: Item) => number) {
    this.#limit = limit;
    this.#compare = compare;
  }

  offer(item: Item): void {
    if (this.floor !== undefined && this.#compare(item, this.floor) > 0) return;
    if (this.#items.push(item) >= 2 * this.#limit + 16) this.floor = this.sorted().at(-1);
  }

  sorted(): Item[] {
    const items = this.#items.sort(this.#compare);
    if (items.length > this.#limit) items.length = this.#limit;
    return items;
  }
}
