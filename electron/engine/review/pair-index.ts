import type { Claim } from './claims/claims.ts';
import { type Comparison, compareClaims } from './claims/compare.ts';
import { entryTerms } from './entry-terms.ts';
import { Nearest } from './nearest.ts';
import { roomFor } from './room.ts';
import { mayRepeatOrConflict } from './shapes.ts';
import { TermIndex } from './term-index.ts';

/** A claim takes some 2 KB. Kept for longer, it outlives the young heap and waits for a full collection. */
const STEPS_AT_HAND = 8;
/** Weights drift as entries come and go. All neighbours are found afresh in a small memory, or after so much change. */
const AFRESH = { upTo: 200, changed: 0.05 };

const [GONE, SHOWN, HIDDEN] = [0, 1, 2];

/** Finds each entry's nearest by words, and which of them it repeats or contradicts, in a bounded time for each. */
export class PairIndex {
  readonly terms = new TermIndex();
  readonly nearest = new Nearest();
  /** By slot and both ways round, for the pairs that are sure to be duplicates or conflicts. */
  readonly links = new Map<number, Map<number, Comparison>>();
  /** Grows whenever all neighbours are found afresh. */
  passes = 0;
  readonly #claimAt: (slot: number) => Claim | undefined;
  /** Not a `Map`: one that is cleared again and again keeps all that it held until a full collection. */
  #atHand: { slot: number; claim: Claim | undefined; usedAt: number }[] = [];
  #states: Int32Array = new Int32Array(0);
  #hidden = new Set<number>();
  /** The slots below these have been filed, and have had their claims compared. */
  #filed = 0;
  #compared = 0;
  /** They are still in others' lists of neighbours. */
  readonly #left = new Set<number>();
  /** Their own lists may lack a neighbour. */
  readonly #stale = new Set<number>();
  #changes = 0;

  /** `claimAt` reads an entry again. It gives nothing for one whose text has changed, of which news is on its way. */
  constructor(claimAt: (slot: number) => Claim | undefined) {
    this.#claimAt = claimAt;
  }

  /** Returns its slot, which no other text will have. */
  add(claim: Claim): number {
    const slot = this.terms.add(entryTerms(claim));
    this.#states = roomFor(this.#states, slot + 1);
    this.#setState(slot, SHOWN);
    return slot;
  }

  remove(slot: number): void {
    this.#setState(slot, GONE);
    this.terms.wipe(slot);
    this.#atHand = [];
    for (const other of this.links.get(slot)?.keys() ?? []) {
      const links = this.links.get(other);
      links?.delete(slot);
      if (links?.size === 0) this.links.delete(other);
    }
    this.links.delete(slot);
  }

  /** These, and only these, are nobody's neighbours. They keep their links. */
  hide(slots: Set<number>): void {
    for (const slot of this.#hidden)
      if (!slots.has(slot) && this.#states[slot] === HIDDEN) {
        this.#setState(slot, SHOWN);
        this.#stale.add(slot);
      }
    for (const slot of slots) if (this.isShown(slot)) this.#setState(slot, HIDDEN);
    this.#hidden = slots;
  }

  readonly isShown = (slot: number): boolean => this.#states[slot] === SHOWN;

  /** Brings `nearest` and `links` up to date, one entry a step. Entries may come and go between steps. */
  *settle(): Generator<{ done: number; total: number }> {
    const { terms, nearest } = this;
    if (this.#changes > (terms.slots <= AFRESH.upTo ? 0 : AFRESH.changed * terms.slots)) {
      [this.#filed, this.#changes] = [0, 0];
      terms.unfileAll();
      nearest.clear();
      this.#left.clear();
      this.#stale.clear();
      this.passes++;
    }
    try {
      for (;;) {
        nearest.reserve(terms.slots);
        if (this.#filed < terms.slots) this.#file(this.#filed++);
        else if (!this.#mend()) return;
        yield { done: this.#filed, total: terms.slots };
      }
    } finally {
      this.#atHand = [];
    }
  }

  readonly #isThere = (slot: number): boolean => this.#states[slot] !== GONE;

  #setState(slot: number, state: number): void {
    if (this.isShown(slot)) {
      this.terms.count(slot, -1);
      this.#left.add(slot);
    } else if (state === SHOWN) this.terms.count(slot, 1);
    this.#states[slot] = state;
    this.#changes++;
  }

  #file(slot: number): void {
    if (!this.#isThere(slot)) return;
    const candidates = this.terms.candidates(slot, this.#isThere);
    this.#meet(slot, candidates);
    this.#atHand = this.#atHand.filter(({ usedAt }) => usedAt > this.#filed - STEPS_AT_HAND);
    if (slot >= this.#compared) for (const other of candidates) this.#compare(other, slot);
    this.#compared = Math.max(this.#compared, slot + 1);
    this.terms.file(slot);
  }

  /** Refills one list that has lost a neighbour. Says whether there was one. */
  #mend(): boolean {
    for (const slot of this.nearest.drop(this.#left)) this.#stale.add(slot);
    if (this.#left.size > 0) this.#left.clear();
    const [slot] = this.#stale;
    if (slot === undefined) return false;
    this.#stale.delete(slot);
    if (this.isShown(slot)) this.#meet(slot, this.terms.candidates(slot, this.isShown));
    return true;
  }

  #meet(slot: number, candidates: number[]): void {
    if (!this.isShown(slot)) return;
    for (const other of candidates)
      if (this.isShown(other)) this.nearest.meet(slot, other, this.terms.likeness(slot, other).cosine);
  }

  #compare(a: number, b: number): void {
    if (!mayRepeatOrConflict(this.terms, a, b)) return;
    const [first, second] = [this.#claim(a), this.#claim(b)];
    const comparison = first && second && compareClaims(first, second);
    if (!comparison || comparison.relation === 'unrelated') return;
    this.links.set(a, (this.links.get(a) ?? new Map()).set(b, comparison));
    this.links.set(b, (this.links.get(b) ?? new Map()).set(a, comparison));
  }

  #claim(slot: number): Claim | undefined {
    const known = this.#atHand.find((held) => held.slot === slot);
    const held = known ?? { slot, claim: this.#claimAt(slot), usedAt: 0 };
    if (!known) this.#atHand.push(held);
    held.usedAt = this.#filed;
    return held.claim;
  }
}
