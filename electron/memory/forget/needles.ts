/** Anything shorter turns up by chance in a file full of vectors. */
export const SHORTEST_NEEDLE = 6;

const LOWER = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte));

/** Five bits a byte in thirty, so the hash depends on the last SHORTEST_NEEDLE bytes alone. */
const roll = (hash: number, byte: number): number => ((hash << 5) ^ ((LOWER[byte] ?? 0) & 31)) & 0x3fffffff;
const filterSlot = (hash: number, shift: number): number => Math.imul(hash, 0x9e3779b1) >>> shift;

/** Finds many texts in one pass over bytes, whatever their number, ignoring ASCII case. */
export class Needles {
  readonly longest: number = 0;
  readonly #filter: Uint8Array;
  readonly #shift: number;
  readonly #byHash = new Map<number, Map<string, Uint8Array>>();

  constructor(texts: Iterable<string>) {
    for (const text of texts) {
      const bytes = Buffer.from(text).map((byte) => LOWER[byte] ?? 0);
      if (bytes.length < SHORTEST_NEEDLE) continue;
      // Facts often begin alike, so the ends tell them apart better.
      const hash = bytes.reduce(roll, 0);
      this.#byHash.set(hash, (this.#byHash.get(hash) ?? new Map()).set(text, bytes));
      this.longest = Math.max(this.longest, bytes.length);
    }
    // As small as will do: a filter that fits the processor's nearest caches halves the time of a scan.
    const bits = Math.min(20, Math.max(14, Math.ceil(Math.log2(64 * this.#byHash.size))));
    this.#filter = new Uint8Array(2 ** bits);
    this.#shift = 32 - bits;
    for (const hash of this.#byHash.keys()) this.#filter[filterSlot(hash, this.#shift)] = 1;
  }

  /** Stops looking for a text, which spares the comparisons when it is a common word. */
  drop(text: string): void {
    const hash = Buffer.from(text).reduce(roll, 0);
    const alike = this.#byHash.get(hash);
    if (alike?.delete(text) && alike.size === 0) this.#byHash.delete(hash);
  }

  findIn(haystack: Uint8Array, found: (text: string) => void): void {
    const filter = this.#filter;
    const shift = this.#shift;
    let hash = 0;
    for (let at = 0; at < haystack.length; at++) {
      hash = roll(hash, haystack[at] ?? 0);
      if (filter[filterSlot(hash, shift)] === 0) continue;
      for (const [text, bytes] of this.#byHash.get(hash) ?? []) {
        if (endsAt(haystack, at, bytes)) found(text);
      }
    }
  }
}

function endsAt(haystack: Uint8Array, at: number, needle: Uint8Array): boolean {
  if (at + 1 < needle.length) return false;
  for (let back = 0; back < needle.length; back++) {
    if (LOWER[haystack[at - back] ?? 0] !== needle[needle.length - 1 - back]) return false;
  }
  return true;
}
