// Finds a wording inside any text, by keyed hashes alone. Only whole wordings are hashed: hashes of
// overlapping runs of words could be chained, a guessed word at a time, back into the text.

import type { Span } from '../../shared/facts.ts';
import { casefold } from '../../shared/unicode.ts';

export interface Fingerprint {
  words: number;
  /** A few bits of its first words, which tell where the hash is worth working out. */
  hint: number;
  hash: string;
}

export type KeyedHash = (text: string) => string;

const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}';
const WORD = new RegExp(
  `[a-zA-Z0-9]+(?![^\\0-\\x7f])(?![a-zA-Z0-9])|([${UNSPACED}]\\p{M}*|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+)`,
  'gu',
);
const HINT_WORDS = 4;
const HINT_BITS = 18;

function wordsOf(text: string): { keys: string[]; starts: number[]; ends: number[] } {
  const [keys, starts, ends]: [string[], number[], number[]] = [[], [], []];
  for (let word = WORD.exec(text); word; word = WORD.exec(text)) {
    keys.push(
      word[1] ? casefold(word[1].normalize('NFKD')).replace(/[\u0300-\u036f]/g, '') : word[0].toLowerCase(),
    );
    starts.push(word.index);
    ends.push(WORD.lastIndex);
  }
  return { keys, starts, ends };
}

/** A text's words, without case, accents or punctuation. */
export const plainWords = (text: string): string[] => wordsOf(text).keys;

const mix = (state: number, value: number): number => Math.imul(state ^ value ^ (state >>> 15), 0x9e3779b1);
const hintOf = (state: number): number => state >>> (32 - HINT_BITS);
const seedOf = (hash: KeyedHash): number => Number.parseInt(hash('hint').slice(0, 8), 16);

function numberOf(word: string): number {
  let state = 1;
  for (let at = 0; at < word.length; at++) state = mix(state, word.charCodeAt(at));
  return state;
}

/** Undefined for a text with no words. */
export function fingerprintOf(text: string, hash: KeyedHash): Fingerprint | undefined {
  const keys = plainWords(text);
  if (keys.length === 0) return undefined;
  const state = keys.slice(0, HINT_WORDS).map(numberOf).reduce(mix, seedOf(hash));
  return { words: keys.length, hint: hintOf(state), hash: hash(keys.join(' ')) };
}

export type Sighting = Span & { hash: string };

export class FingerprintFinder {
  readonly #hash: KeyedHash;
  readonly #seed: number;
  readonly #hashes = new Set<string>();
  readonly #lengthsByHint = new Map<number, Set<number>>();

  constructor(fingerprints: Fingerprint[], hash: KeyedHash) {
    this.#hash = hash;
    this.#seed = seedOf(hash);
    for (const { words, hint, hash: whole } of fingerprints) {
      this.#hashes.add(whole);
      this.#lengthsByHint.set(hint, (this.#lengthsByHint.get(hint) ?? new Set<number>()).add(words));
    }
  }

  /** In the order of their starts. They may overlap. */
  find(text: string): Sighting[] {
    if (this.#hashes.size === 0) return [];
    const { keys, starts, ends } = wordsOf(text);
    const numbers = keys.map(numberOf);
    const found: Sighting[] = [];
    for (let at = 0; at < keys.length; at++) {
      let state = this.#seed;
      for (let taken = 1; taken <= HINT_WORDS && at + taken <= keys.length; taken++) {
        state = mix(state, numbers[at + taken - 1] as number);
        const lengths = this.#lengthsByHint.get(hintOf(state));
        if (!lengths) continue;
        for (const words of lengths) {
          if (Math.min(words, HINT_WORDS) !== taken || at + words > keys.length) continue;
          const hash = this.#hash(keys.slice(at, at + words).join(' '));
          if (this.#hashes.has(hash))
            found.push({ hash, start: starts[at] as number, end: ends[at + words - 1] as number });
        }
      }
    }
    return found;
  }
}
