/** Anything shorter turns up by chance in a file full of vectors. */
export const SHORTEST_NEEDLE = 6;

const LOWER = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte));

/** Five bits a byte in thirty, so the hash depends on the last SHORTEST_NEEDLE bytes alone. */
const roll = (hash: number, byte: number): number => ((hash << 5) ^ ((LOWER[byte] ?? 0) & 31)) & 0x3fffffff;
const filterSlot = (hash: number, shift: number): number => Math.imul(hash, 0x9e3779b1) >>> shift;

interface Needle {
  text: string;
  /** In lower case, last byte first. */
  backwards: Buffer;
}

/** Finds many texts in one pass over bytes, whatever their number, ignoring ASCII case. */
export class Needles {
  readonly longest: number = 0;
  readonly #filter: Uint8Array;
  readonly #shift: number;
  /** Those that end alike, sorted by their bytes backwards. */
  readonly #byHash = new Map<number, Needle[]>();

  constructor(texts: Iterable<string>) {
    for (const text of new Set(texts)) {
      const bytes = Buffer.from(Buffer.from(text).map((byte) => LOWER[byte] ?? 0));
      if (bytes.length < SHORTEST_NEEDLE) continue;
      // Facts often begin alike, so the ends tell them apart better.
      const hash = bytes.reduce(roll, 0);
      const alike = this.#byHash.get(hash) ?? [];
      alike.push({ text, backwards: bytes.reverse() });
      this.#byHash.set(hash, alike);
      this.longest = Math.max(this.longest, bytes.length);
    }
    for (const alike of this.#byHash.values()) alike.sort((a, b) => a.backwards.compare(b.backwards));
    // As small as will do: a filter that fits the processor's nearest caches halves the time of a scan.
    const bits = Math.min(20, Math.max(14, Math.ceil(Math.log2(64 * this.#byHash.size))));
    this.#filter = new Uint8Array(2 ** bits);
    this.#shift = 32 - bits;
    for (const hash of this.#byHash.keys()) this.#filter[filterSlot(hash, this.#shift)] = 1;
  }

  /** Stops looking for a text, which spares the comparisons when it is a common word. */
  drop(text: string): void {
    const hash = Buffer.from(text).reduce(roll, 0);
    // A new list, as a search may be part of the way through the old one.
    const rest = this.#byHash.get(hash)?.filter((needle) => needle.text !== text) ?? [];
    if (rest.length > 0) this.#byHash.set(hash, rest);
    else this.#byHash.delete(hash);
  }

  findIn(haystack: Uint8Array, found: (text: string) => void): void {
    const filter = this.#filter;
    const shift = this.#shift;
    let hash = 0;
    for (let at = 0; at < haystack.length; at++) {
      hash = roll(hash, haystack[at] ?? 0);
      if (filter[filterSlot(hash, shift)] === 0) continue;
      const alike = this.#byHash.get(hash);
      if (alike) findEndingAt(haystack, at, alike, found);
    }
  }
}

/** The first of `alike[from..to)` whose byte at `back` is at least `byte`. */
function firstFrom(alike: Needle[], from: number, to: number, back: number, byte: number): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (((alike[middle] as Needle).backwards[back] as number) < byte) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Narrows them down a byte at a time, so that thousands of facts made from one template cost no more than a few. */
function findEndingAt(
  haystack: Uint8Array,
  end: number,
  alike: Needle[],
  found: (text: string) => void,
): void {
  for (let back = 0, from = 0, to = alike.length; from < to; back++) {
    for (; from < to && (alike[from] as Needle).backwards.length === back; from++)
      found((alike[from] as Needle).text);
    if (back > end) return;
    const byte = LOWER[haystack[end - back] as number] as number;
    from = firstFrom(alike, from, to, back, byte);
    to = firstFrom(alike, from, to, back, byte + 1);
  }
}
