/**
 * The words by which a claim's shape is read in one language (model-written). Words are separated by
 * spaces, and `_` joins the words of a phrase. Verbs and nouns also match by stem.
 */
export interface Lexicon {
  not: string;
  /** Negates only what follows it. */
  without: string;
  /** Names what was passed over: "instead of". */
  instead: string;
  but: string;
  be: string;
  /** The copula of a claim that says it is news: "moved to". */
  became: string;
  /** The claim no longer holds: "used to". */
  past: string;
  /** The claim adds to another. */
  also: string;
  /** The user, whom a fact may as well leave out. */
  self: string;
  /** Words that change nothing that is claimed. */
  filler: string;
  /** Ties an owner to what precedes it. */
  of: string;
  before: string;
  after: string;
  live: string;
  work: string;
  use: string;
  prefer: string;
  like: string;
  dislike: string;
  /** Other verbs that take one value at a time. */
  single: string;
  /** Verbs that take any number of values. */
  many: string;
  /** Nouns and adjectives for something that has one value. */
  attribute: string;
  /** Nouns for what there is one of, but which can be described in many ways: "her car". */
  thing: string;
  /** From two upwards, in order. */
  numbers: string;
  /** Sets of words that mean the same, separated by commas. `!` marks a word that means the opposite. */
  synonyms: string;
  /** Sets of words that exclude one another, separated by commas. */
  alternatives: string;
}

export type Sense = Exclude<keyof Lexicon, 'numbers' | 'synonyms' | 'alternatives'>;
