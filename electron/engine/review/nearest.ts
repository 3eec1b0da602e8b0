import { roomFor } from './room.ts';

export const NEAREST = 8;
const SCALE = 1_000_000;

/** For each slot, the few others that are most like it, the nearest first. */
export class Nearest {
  /** Each slot has `NEAREST` cells. They hold another slot plus one, so that 0 is an empty cell. */
  #others: Int32Array = new Int32Array(0);
  #likenesses: Int32Array = new Int32Array(0);
  #cells = 0;

  reserve(slots: number): void {
    this.#cells = Math.max(this.#cells, slots * NEAREST);
    this.#others = roomFor(this.#others, this.#cells);
    this.#likenesses = roomFor(this.#likenesses, this.#cells);
  }

  /** -1 if it has no neighbour of that rank. */
  at(slot: number, rank: number): number {
    return (this.#others[slot * NEAREST + rank] ?? 0) - 1;
  }

  likenessAt(slot: number, rank: number): number {
    return (this.#likenesses[slot * NEAREST + rank] ?? 0) / SCALE;
  }

  /** -1 if `other` is not among its nearest. */
  rankOf(slot: number, other: number): number {
    for (let rank = 0; rank < NEAREST; rank++) if (this.at(slot, rank) === other) return rank;
    return -1;
  }

  /** Each enters the other's list, if it is near enough. */
  meet(a: number, b: number, likeness: number): void {
    this.#offer(a, b, Math.round(likeness * SCALE));
    this.#offer(b, a, Math.round(likeness * SCALE));
  }

  /** Takes slots out of all lists. Returns the others whose lists are shorter for it. */
  drop(gone: Set<number>): number[] {
    const shortened = new Set<number>();
    if (gone.size === 0) return [];
    const [others, likenesses] = [this.#others, this.#likenesses];
    const isGone = new Uint8Array(this.#cells / NEAREST + 2);
    for (const slot of gone) isGone[slot + 1] = 1;
    for (let cell = this.#cells - 1; cell >= 0; cell--) {
      const slot = Math.floor(cell / NEAREST);
      if (!isGone[others[cell] as number] && !isGone[slot + 1]) continue;
      const end = (slot + 1) * NEAREST;
      for (const cells of [others, likenesses]) cells.copyWithin(cell, cell + 1, end)[end - 1] = 0;
      if (!isGone[slot + 1]) shortened.add(slot);
    }
    return [...shortened];
  }

  clear(): void {
    this.#others.fill(0, 0, this.#cells);
    this.#likenesses.fill(0, 0, this.#cells);
  }

  #offer(slot: number, other: number, likeness: number): void {
    const [others, likenesses, first] = [this.#others, this.#likenesses, slot * NEAREST];
    let at = first + NEAREST - 1;
    if (likeness <= (likenesses[at] as number) || this.rankOf(slot, other) >= 0) return;
    for (; at > first && (likenesses[at - 1] as number) < likeness; at--) {
      others[at] = others[at - 1] as number;
      likenesses[at] = likenesses[at - 1] as number;
    }
    others[at] = other + 1;
    likenesses[at] = likeness;
  }
}
