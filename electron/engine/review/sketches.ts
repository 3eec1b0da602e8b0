import { checksum } from '../../text/checksum.ts';
import type { Claim, Term } from './claims/claims.ts';

/** Cut to a small integer. A collision only adds a candidate. */
export const hashOf = (text: string): number => checksum(text) >> 2;

/** Each set of terms is a row of so many 32-bit words, in which every term sets one bit. */
const WORDS = 4;
// Where each part of a sketch begins.
const TERMS = 0;
const SUBJECT = WORDS;
const EXACT = 2 * WORDS;
const COUNT = 3 * WORDS;
const SIZE = COUNT + 1;

/** A duplicate must have this very term. "Wi-Fi" may be spelt closed up. */
const isExact = ({ kind, word }: Term): boolean =>
  kind !== 'word' && !(kind === 'name' && word.includes('-'));

/**
 * A few bits for each claim, by which most pairs are known to be unrelated without the claims themselves, which
 * take some 2 KB each. It may pass an unrelated pair, but never stops a related one.
 */
export class Sketches {
  #bits = new Int32Array(256 * SIZE);

  set(slot: number, { terms, subject }: Claim, hashes: number[]): void {
    const from = slot * SIZE;
    if (from >= this.#bits.length) {
      const grown = new Int32Array(2 * from);
      grown.set(this.#bits);
      this.#bits = grown;
    }
    this.#bits[from + COUNT] = terms.length;
    hashes.forEach((hash, at) => {
      this.#mark(from + TERMS, hash);
      if (at < subject) this.#mark(from + SUBJECT, hash);
      if (isExact(terms[at] as Term)) this.#mark(from + EXACT, hash);
    });
  }

  /** Conflicting claims have each other's subject. Duplicates have each other's names and most other terms. */
  mayRelate(a: number, b: number): boolean {
    if (this.#missing(a, SUBJECT, b) === 0 && this.#missing(b, SUBJECT, a) === 0) return true;
    return this.#mayRepeat(a, b) && this.#mayRepeat(b, a);
  }

  #mayRepeat(a: number, b: number): boolean {
    const mostOwn = Math.max(2, (2 + (this.#bits[a * SIZE + COUNT] ?? 0)) / 3);
    return this.#missing(a, EXACT, b) === 0 && this.#missing(a, TERMS, b) <= mostOwn;
  }

  #mark(row: number, hash: number): void {
    const at = row + ((hash >>> 5) % WORDS);
    this.#bits[at] = (this.#bits[at] ?? 0) | (1 << hash);
  }

  /** At least so many terms of that part of `a` are not in `b`. */
  #missing(a: number, part: number, b: number): number {
    let count = 0;
    for (let word = 0; word < WORDS; word++) {
      let left = (this.#bits[a * SIZE + part + word] ?? 0) & ~(this.#bits[b * SIZE + TERMS + word] ?? 0);
      for (; left !== 0; left &= left - 1) count++;
    }
    return count;
  }
}
