/** Numbers in a block: a link to the list's previous block, then slots. */
const BLOCK = 8;

export function grown(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(Math.ceil(length * 1.4));
  larger.set(array);
  return larger;
}

/**
 * For each word, the slots of the texts that hold it. All lists share one typed array, as chains of small
 * blocks, so adding is constant time and a word that one text holds costs no block at all.
 */
export class Postings {
  // Block 0 is never used, so that a link of 0 ends a chain.
  #pool: Int32Array = new Int32Array(BLOCK * 64);
  #used = BLOCK;
  /** By word: where its newest slot is in the pool; 0 for none; `~slot` for its only one. */
  #last: Int32Array = new Int32Array(64);

  /** Slots must come in rising order. A repeat is ignored. */
  add(word: number, slot: number): void {
    this.#last = grown(this.#last, word + 1);
    const last = this.#last[word] ?? 0;
    if (last === 0) this.#last[word] = ~slot;
    else if (last < 0 && last !== ~slot) this.#last[word] = this.#append(this.#append(0, ~last), slot);
    else if (last > 0 && this.#pool[last] !== slot) this.#last[word] = this.#append(last, slot);
  }

  /** Puts a slot after the one at `last`, or starts a chain if that is 0. Returns its place. */
  #append(last: number, slot: number): number {
    let at = last + 1;
    if (last === 0 || at % BLOCK === 0) {
      this.#pool = grown(this.#pool, this.#used + BLOCK);
      this.#pool[this.#used] = last;
      at = this.#used + 1;
      this.#used += BLOCK;
    }
    this.#pool[at] = slot;
    return at;
  }

  /** Visits a word's slots, newest first, until `visit` returns true; says whether it did. */
  some(word: number, visit: (slot: number) => unknown): boolean {
    const pool = this.#pool;
    const last = this.#last[word] ?? 0;
    if (last < 0) return visit(~last) === true;
    for (let at = last; at > 0; ) {
      if (visit(pool[at] ?? 0) === true) return true;
      at--;
      if (at % BLOCK === 0) at = pool[at] ?? 0;
    }
    return false;
  }
}
