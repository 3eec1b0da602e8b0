// The terms of every entry, as numbers in typed arrays. It keeps no text, and knows an entry by its slot.

import { NumberMap } from '../../index/words/number-map.ts';
import { Postings } from '../../index/words/postings.ts';
import { type EntryTerm, ROLE, ROLE_BITS, type Role } from './entry-terms.ts';
import { roomFor } from './room.ts';

/** Of a term that more entries have, only the latest few are looked at. This bounds the work for each entry. */
const RARE = 64;
const LATEST = 12;
const CANDIDATES = 16;
/** A few notes say little about which words are common, so they count as if among so many more. */
const UNSEEN_ENTRIES = 50;
/** The share of the key for a whole entry in finding candidates, beside 1 for any other. */
const WHOLE_WEIGHT = 10;
const MAIN_NAME = { entries: 5, share: 0.1 };
const PERCENT = 100;

/** What two entries have in common. */
export interface Likeness {
  /** TF-IDF, from 0 to 1. */
  cosine: number;
  /** How much they share, in rare words. Two short texts can be much alike on little evidence. */
  evidence: number;
}

export const termOf = (cell: number): number => cell >> ROLE_BITS;
export const plays = (cell: number, role: Role): boolean => (cell & role) !== 0;

export class TermIndex {
  slots = 0;
  /** By hash. */
  readonly #terms = new NumberMap(Int32Array);
  #termCount = 0;
  // By term.
  #entriesWith: Int32Array = new Int32Array(256);
  #timesNamed: Int32Array = new Int32Array(256);
  #rarities: Int32Array = new Int32Array(256);
  /** Each entry's terms in the order of its text, with their roles. The row of a slot ends where the next begins. */
  #cells: Int32Array = new Int32Array(1_024);
  #starts: Int32Array = new Int32Array(256);
  #counted = 0;
  #postings = new Postings();
  /** Scratch space. Arrays made afresh for each entry can end up in the old heap, and double it. */
  #scores: Int32Array = new Int32Array(0);
  #held: Int32Array = new Int32Array(0);
  #met: Int32Array = new Int32Array(0);
  #turn = 0;

  /** Returns its slot. It is not yet counted, nor filed. */
  add(terms: EntryTerm[]): number {
    const start = this.#starts[this.slots] as number;
    this.#cells = roomFor(this.#cells, start + terms.length);
    for (const [at, term] of terms.entries())
      this.#cells[start + at] = (this.#intern(term) << ROLE_BITS) | term.roles;
    this.#starts = roomFor(this.#starts, this.slots + 2);
    this.#starts[this.slots + 1] = start + terms.length;
    return this.slots++;
  }

  /** Makes an entry count, or no longer count, towards how common its terms are. */
  count(slot: number, by: 1 | -1): void {
    this.#counted += by;
    for (const cell of this.row(slot)) {
      const term = termOf(cell);
      this.#entriesWith[term] = (this.#entriesWith[term] as number) + by;
      if (plays(cell, ROLE.exact)) this.#timesNamed[term] = (this.#timesNamed[term] as number) + by;
    }
  }

  wipe(slot: number): void {
    this.row(slot).fill(0);
  }

  /** Whether it is a name that much of the memory is about, such as a person's. */
  isMainName(term: number): boolean {
    const least = Math.max(MAIN_NAME.entries, MAIN_NAME.share * this.#counted);
    return (this.#entriesWith[term] as number) >= least && 2 * (this.#timesNamed[term] as number) >= least;
  }

  row(slot: number): Int32Array {
    return this.#cells.subarray(this.#starts[slot], this.#starts[slot + 1]);
  }

  /** Lets `candidates` find it. Slots must come in rising order. */
  file(slot: number): void {
    for (const cell of this.row(slot)) this.#postings.add(termOf(cell), slot);
  }

  unfileAll(): void {
    this.#postings = new Postings();
  }

  /** The filed entries that share the most with one, rare terms counting for more. */
  candidates(slot: number, accepts: (slot: number) => boolean): number[] {
    this.#scores = roomFor(this.#scores, this.slots);
    this.#met = roomFor(this.#met, this.slots);
    const scores = this.#scores;
    const met = this.#met;
    let count = 0;
    let weight = 0;
    let left = 0;
    const visit = (other: number): boolean => {
      if (other === slot || !accepts(other)) return false;
      if (scores[other] === 0) met[count++] = other;
      scores[other] = (scores[other] as number) + weight;
      return --left === 0;
    };
    const row = this.row(slot);
    for (let at = 0; at < row.length; at++) {
      const term = termOf(row[at] as number);
      const entries = this.#entriesWith[term] as number;
      const share = at === row.length - 1 ? WHOLE_WEIGHT : 1;
      weight = Math.ceil((share * PERCENT) / Math.log2(2 + entries));
      left = entries > RARE ? LATEST : 2 * RARE;
      this.#postings.some(term, visit);
    }
    const best: number[] = [];
    for (const other of met.subarray(0, count)) {
      const score = scores[other] as number;
      let at = best.length;
      for (; at > 0 && (scores[best[at - 1] as number] as number) < score; at--)
        if (at < CANDIDATES) best[at] = best[at - 1] as number;
      if (at < CANDIDATES) best[at] = other;
    }
    for (const other of met.subarray(0, count)) scores[other] = 0;
    return best;
  }

  likeness(a: number, b: number): Likeness {
    this.#held = roomFor(this.#held, this.#termCount);
    const [cells, starts, held, turn] = [this.#cells, this.#starts, this.#held, ++this.#turn];
    let [ours, theirs, shared, evidence] = [0, 0, 0, 0];
    for (let at = starts[a] as number; at < (starts[a + 1] as number); at++) {
      const term = termOf(cells[at] as number);
      held[term] = turn;
      ours += this.#weightOf(term) ** 2;
    }
    for (let at = starts[b] as number; at < (starts[b + 1] as number); at++) {
      const term = termOf(cells[at] as number);
      const weight = this.#weightOf(term);
      theirs += weight ** 2;
      if (held[term] !== turn) continue;
      shared += weight ** 2;
      evidence += weight;
    }
    return {
      cosine: shared / (Math.sqrt(ours * theirs) || 1),
      evidence: evidence / Math.log((this.#counted + UNSEEN_ENTRIES) / 2),
    };
  }

  /** A term of one entry weighs no more than a term of two, or the words that a pair shares would count least. */
  #weightOf(term: number): number {
    const rarity = this.#rarities[term] as number;
    if (rarity === 0) return 0;
    const entries = Math.max(2, this.#entriesWith[term] as number);
    return (rarity / PERCENT) * Math.log((this.#counted + UNSEEN_ENTRIES) / entries);
  }

  #intern({ hash, rarity }: EntryTerm): number {
    let term = this.#terms.get(hash);
    if (term < 0) {
      term = this.#termCount++;
      this.#terms.set(hash, term);
      this.#entriesWith = roomFor(this.#entriesWith, this.#termCount);
      this.#timesNamed = roomFor(this.#timesNamed, this.#termCount);
      this.#rarities = roomFor(this.#rarities, this.#termCount);
    }
    // The rarest of its forms stands for it, whichever came first.
    this.#rarities[term] = Math.max(this.#rarities[term] as number, Math.round(PERCENT * rarity));
    return term;
  }
}
