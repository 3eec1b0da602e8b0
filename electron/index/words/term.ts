import type { Word } from '../../text/words.ts';

/** How well one word answers for another. */
export const STRENGTH = {
  same: 1,
  form: 0.95,
  /** All the pieces, perhaps apart: "Tür am Haus" for Haustür. */
  pieces: 0.85,
  /** A longer word that begins with what was typed. */
  completion: 0.8,
  /** The same root, or part of a compound. */
  kin: 0.7,
  /** The same root behind another prefix. */
  distant: 0.65,
  typo: 0.6,
  /** A synonym or a narrower word. */
  related: 0.55,
} as const;

/** A match of this strength is the word itself, in some form or spelling. */
export const STRONG = 0.75;

/** One way for a text to answer a term: it holds one word of each part. */
export interface Alternative {
  strength: number;
  parts: number[][];
  /** This many parts will do, for their share of the strength. Absent when all are needed. */
  least?: number;
}

/** One word of a query, and all the words of the index that can stand for it. */
export interface Term {
  word: Word;
  alternatives: Alternative[];
  /** The ids of texts that answer it whatever their words. */
  linked?: number[] | undefined;
}

export interface Reach {
  /** The word may be unfinished. */
  prefix: boolean;
  typos: boolean;
  /** Synonyms, and single pieces of the word, count too. */
  loose: boolean;
}

export const anyOf = (strength: number, words: number[]): Alternative => ({ strength, parts: [words] });

export function isPossible({ parts, least = parts.length }: Alternative): boolean {
  return parts.length > 0 && parts.filter((part) => part.length > 0).length >= least;
}
