type Cells = Int32Array | Float64Array;

const GOLDEN = 0x9e3779b1;
const FULLEST = 0.75;

/**
 * A map from whole numbers to places in an array. A `Map` of as many keeps the garbage collector busy, and takes
 * more RAM. `Int32Array` cells take keys of 32 bits, and `Float64Array` cells any safe integer.
 */
export class NumberMap {
  size = 0;
  readonly #Cells: new (
    length: number,
  ) => Cells;
  /** Pairs of a key and its value plus one, so that 0 is an empty cell. A key that meets another takes the next. */
  #cells: Cells;
  #shift = 28;

  constructor(cells: new (length: number) => Cells = Float64Array) {
    this.#Cells = cells;
    this.#cells = new cells(2 << (32 - this.#shift));
  }

  /** -1 if it is absent. */
  get(key: number): number {
    return (this.#cells[this.#find(key) + 1] as number) - 1;
  }

  set(key: number, value: number): void {
    const at = this.#find(key);
    if (this.#cells[at + 1] === 0) this.size++;
    this.#cells[at] = key;
    this.#cells[at + 1] = value + 1;
    if (2 * this.size > FULLEST * this.#cells.length) this.#grow();
  }

  delete(key: number): void {
    const cells = this.#cells;
    const mask = cells.length - 1;
    let gap = this.#find(key);
    if (cells[gap + 1] === 0) return;
    this.size--;
    // Keys that had to step over this one move back, or a search for them would stop at the gap.
    for (let at = (gap + 2) & mask; cells[at + 1] !== 0; at = (at + 2) & mask) {
      if (((at - this.#home(cells[at] as number)) & mask) < ((at - gap) & mask)) continue;
      cells.copyWithin(gap, at, at + 2);
      gap = at;
    }
    cells.fill(0, gap, gap + 2);
  }

  #home(key: number): number {
    const mixed = Math.imul(key ^ (key / 2 ** 32), GOLDEN);
    return (Math.imul(mixed ^ (mixed >>> 15), GOLDEN) >>> this.#shift) << 1;
  }

  #find(key: number): number {
    const cells = this.#cells;
    let at = this.#home(key);
    while (cells[at + 1] !== 0 && cells[at] !== key) at = (at + 2) & (cells.length - 1);
    return at;
  }

  #grow(): void {
    const old = this.#cells;
    this.#cells = new this.#Cells(2 * old.length);
    this.#shift--;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const to = this.#find(old[from] as number);
      this.#cells[to] = old[from] as number;
      this.#cells[to + 1] = old[from + 1] as number;
    }
  }
}
