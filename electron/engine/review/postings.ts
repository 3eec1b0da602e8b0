/** Under a key with more slots than this, only the latest are looked at. */
const RARE = 48;
/** A claim is compared with at most so many others. */
const CANDIDATES = 12;
/** The first key stands for a claim as a whole. */
const WHOLE_WEIGHT = 10;

/** Which slots are filed under each key. */
export class Postings {
  /** Most keys have one slot, which is kept without an array around it. */
  readonly #slots = new Map<number, number | number[]>();
  /** Scratch space for `closest`, by slot. */
  readonly #weights: number[] = [];

  /** Slots are added in order, from 0. */
  add(slot: number, keys: number[]): void {
    this.#weights[slot] = 0;
    for (const key of keys) {
      const filed = this.#slots.get(key);
      if (typeof filed === 'object') filed.push(slot);
      else this.#slots.set(key, filed === undefined ? slot : [filed, slot]);
    }
  }

  remove(slot: number, keys: number[]): void {
    for (const key of keys) {
      const filed = this.#slots.get(key);
      if (typeof filed === 'object' && filed.length > 1) filed.splice(filed.lastIndexOf(slot), 1);
      else this.#slots.delete(key);
    }
  }

  /** Those that share the most keys, rare keys counting for more. */
  closest(keys: number[]): number[] {
    const weights = this.#weights;
    const seen: number[] = [];
    for (const key of keys) {
      const filed = this.#slots.get(key);
      if (filed === undefined) continue;
      const slots = typeof filed === 'object' ? filed : [filed];
      const weight = (key === keys[0] ? WHOLE_WEIGHT : 1) / Math.log2(1 + slots.length);
      const oldest = slots.length > RARE ? slots.length - CANDIDATES : 0;
      for (let at = slots.length - 1; at >= oldest; at--) {
        const slot = slots[at] as number;
        if (weights[slot] === 0) seen.push(slot);
        weights[slot] = (weights[slot] as number) + weight;
      }
    }
    const best: number[] = [];
    for (const slot of seen) {
      const weight = weights[slot] as number;
      let at = best.length;
      for (; at > 0 && (weights[best[at - 1] as number] as number) < weight; at--)
        if (at < CANDIDATES) best[at] = best[at - 1] as number;
      if (at < CANDIDATES) best[at] = slot;
    }
    for (const slot of seen) weights[slot] = 0;
    return best;
  }
}
