import { Postings } from './postings.ts';

const BUCKETS = 1 << 15;
/** Stands before a word, so that its opening is a trigram too. */
export const START = '^';

const bucketAt = (text: string, at: number): number =>
  (text.charCodeAt(at) * 1_089 + text.charCodeAt(at + 1) * 33 + text.charCodeAt(at + 2)) % BUCKETS;

/** Which words have each run of three letters. Runs may share a bucket, so candidates must be checked. */
export class Trigrams {
  readonly #words = new Postings();
  readonly #counts = new Int32Array(BUCKETS);

  /** Ids must come in rising order. */
  add(id: number, word: string): void {
    const text = START + word;
    for (let at = 0; at + 3 <= text.length; at++) {
      const bucket = bucketAt(text, at);
      this.#words.add(bucket, id);
      this.#counts[bucket] = (this.#counts[bucket] ?? 0) + 1;
    }
  }

  /** The words that have the rarest trigram of `part`, which has three letters or more, and pass `test`. */
  find(part: string, test: (id: number) => boolean): number[] {
    let rarest = bucketAt(part, 0);
    for (let at = 1; at + 3 <= part.length; at++) {
      const bucket = bucketAt(part, at);
      if ((this.#counts[bucket] ?? 0) < (this.#counts[rarest] ?? 0)) rarest = bucket;
    }
    const found: number[] = [];
    this.#words.some(rarest, (id) => void (test(id) && found.push(id)));
    return found.reverse();
  }
}
