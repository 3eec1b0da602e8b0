import { BytePrefilter } from './byte-prefilter.ts';
import { fold } from './fold.ts';

/** Cost of one false positive, in bytes that the full search then reads. */
const BLOCK_BYTES = 8 * 1024;
/** Short texts get a prefilter of their own, as among long ones they would let nearly everything through. */
const SHORT = 16;
/** More than these let everything through, so sifting would only add a pass. */
const MOST_TEXTS = 1_000;
const PART_OF_ESCAPE = /[\\"'/\da-fA-FnrtuxU]/;

/** Spares the full search the bytes that cannot hold any of some folded texts. */
export class ChunkFilter {
  readonly #prefilters: BytePrefilter[];
  /** ASCII characters that are in no text and in no escape, so that no match reaches across one. */
  readonly #walls: boolean[];
  /** Also for a text with a broken character: it stands for invalid bytes, which a prefilter reads as Windows-1252. */
  readonly #blind: boolean;

  constructor(texts: string[]) {
    const groups = [
      texts.filter(({ length }) => length < SHORT),
      texts.filter(({ length }) => length >= SHORT),
    ];
    this.#prefilters = groups.filter((group) => group.length > 0).map((group) => new BytePrefilter(group));
    const used = new Set(texts.join(''));
    this.#blind = texts.length > MOST_TEXTS || used.has('\ufffd');
    this.#walls = Array.from({ length: 256 }, (_, byte) => {
      const character = String.fromCharCode(byte);
      const folded = fold(character).toString();
      return byte < 0x80 && folded !== '' && !used.has(folded) && !PART_OF_ESCAPE.test(character);
    });
  }

  /** For bytes that hold whole values. */
  mayHold(bytes: Buffer): boolean {
    return this.#blind || this.#prefilters.some((prefilter) => prefilter.mayHold(bytes));
  }

  /** A chunk without the stretches between walls that hold no match. Its ends stay, as a match may cross them. */
  sift(chunk: Buffer): Buffer {
    let last = chunk.length - 1;
    while (last >= 0 && !this.#walls[chunk[last] as number]) last--;
    if (last < 0) return chunk;
    const afterWall = (from: number): number => {
      let at = Math.min(from, last);
      while (!this.#walls[chunk[at] as number]) at++;
      return at + 1;
    };
    let from = afterWall(0);
    const kept = [chunk.subarray(0, from)];
    while (from <= last) {
      const block = chunk.subarray(from, afterWall(from + BLOCK_BYTES));
      if (this.mayHold(block)) kept.push(block);
      from += block.length;
    }
    return Buffer.concat([...kept, chunk.subarray(from)]);
  }
}
