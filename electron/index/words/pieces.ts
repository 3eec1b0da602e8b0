import { isUnspaced } from '../../text/tokens.ts';
import { NumberMap } from './number-map.ts';
import { Postings } from './postings.ts';

export interface Pieces {
  /** Each distinct one, once. */
  pieces: string[];
  /** By a piece's place, the places of the texts that have it. */
  holders: Postings;
}

/**
 * Cuts texts at spaces and at scripts that have none, across which no spaced word reaches. A piece is
 * known by a hash of 52 bits, since making a string of each of a million would take most of the time.
 */
export function piecesOf(texts: string[]): Pieces {
  const [pieces, holders, places] = [[] as string[], new Postings(), new NumberMap()];
  /** By character: 1 for an edge, -1 for any other, 0 until it is met. */
  const edges = new Int8Array(0x10000).fill(1, 0, 33);
  for (const [textAt, text] of texts.entries()) {
    let start = 0;
    let high = 0;
    let low = 0;
    for (let at = 0; at <= text.length; at++) {
      const code = at < text.length ? text.charCodeAt(at) : 0;
      edges[code] ||= isUnspaced(String.fromCharCode(code)) ? 1 : -1;
      if (edges[code] !== 1) {
        high = Math.imul(high ^ code, 0x01000193) + 1;
        low = (Math.imul(low, 0x9e3779b1) + code) | 0;
        continue;
      }
      if (at > start) {
        const hash = (high >>> 12) * 2 ** 32 + (low >>> 0);
        let place = places.get(hash);
        if (place < 0) {
          place = pieces.push(text.slice(start, at)) - 1;
          places.set(hash, place);
        }
        holders.add(place, textAt);
      }
      start = at + 1;
      high = low = 0;
    }
  }
  return { pieces, holders };
}
