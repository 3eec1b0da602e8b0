import { rarity } from '../../text/rarity.ts';
import type { Word } from '../../text/words.ts';
import { Best } from './best.ts';
import type { Corpus } from './corpus.ts';
import { type Matches, matchTerm } from './matching.ts';
import type { Query } from './query.ts';

export interface RankOptions {
  /** Absent for all matches. */
  limit?: number;
  accept?: (id: number) => boolean;
  /** In 0..1. It multiplies a match's relevance before `limit` applies: trust and decay, for example. */
  boost?: (id: number) => number;
}

export interface Hit {
  id: number;
  /** In 0..1. */
  score: number;
}

export interface WeighedTerm extends Matches {
  word: Word;
  /** How much it tells texts apart, in the index and in its language. */
  weight: number;
}

/** Of equal matches, a text that says little else is the likelier answer. */
const BREVITY = 0.12;

/** With matches in this share of the texts, going through all slots in turn is quicker than jumping between them. */
const MANY = 0.03;

export function weigh(corpus: Corpus, { terms }: Query): WeighedTerm[] {
  return terms.map((term) => {
    const matches = matchTerm(corpus, term);
    const holders = matches.strong || matches.slots.length || 1;
    const weight = Math.log(1 + (corpus.size + corpus.unread) / holders) * rarity(term.word);
    return { ...matches, word: term.word, weight };
  });
}

/** Working space by slot, shared by all searches: they are synchronous, and leave it zeroed. */
let sums = new Float32Array(0);
/** 1 for a candidate, and 1 more for each required term that it holds. */
let held = new Uint8Array(0);

export type MatchVisitor = (id: number, relevance: number) => void;

/** Adds up the weight that each candidate holds. Returns the lists that the candidates are in. */
function accumulate(corpus: Corpus, terms: WeighedTerm[], required: number): number[][] {
  if (sums.length < corpus.ids.length) {
    sums = new Float32Array(corpus.lengths.length);
    held = new Uint8Array(sums.length);
  }
  const lists = terms.slice(0, required || undefined).map(({ slots }) => slots);
  // Where every term is required, the rarest names all the candidates.
  if (required > 0) lists.sort((a, b) => a.length - b.length).length = 1;
  for (const slots of lists) for (const slot of slots) held[slot] = 1;
  for (const [index, { slots, strengths, weight }] of terms.entries()) {
    for (let at = 0; at < slots.length; at++) {
      const slot = slots[at] as number;
      if (held[slot] === 0) continue;
      sums[slot] = (sums[slot] as number) + weight * (strengths[at] as number);
      if (index < required) held[slot] = (held[slot] as number) + 1;
    }
  }
  return lists;
}

/** Visits, in no order, the texts with enough of the terms, each with its share of the query's weight. */
export function eachMatch(corpus: Corpus, terms: WeighedTerm[], required: number, visit: MatchVisitor): void {
  // A word that no text holds cannot tell them apart, and lowers every score only a little.
  const total = terms.reduce((sum, term) => sum + term.weight * (term.slots.length > 0 ? 1 : 0.25), 0);
  function finish(slot: number): void {
    if (held[slot] === 0) return;
    const sum = held[slot] === 1 + required ? (sums[slot] as number) : 0;
    sums[slot] = held[slot] = 0;
    if (sum === 0) return;
    const focus = Math.min(1, terms.length / Math.max(1, corpus.lengths[slot] ?? 1));
    visit(corpus.ids[slot] ?? 0, Math.min(1, sum / total) * (1 - BREVITY + BREVITY * focus));
  }
  const lists = accumulate(corpus, terms, required);
  try {
    if (lists.some((slots) => slots.length > MANY * corpus.size))
      for (let slot = corpus.ids.length - 1; slot >= 0; slot--) finish(slot);
    else for (const slots of lists) for (const slot of slots) finish(slot);
  } catch (error) {
    // It is not zeroed, so the next search makes its own.
    sums = new Float32Array(0);
    throw error;
  }
}

/** Best first; of equals, the higher id. */
export function rank(corpus: Corpus, terms: WeighedTerm[], required: number, options: RankOptions): Hit[] {
  const { limit = Number.POSITIVE_INFINITY, accept, boost } = options;
  const best = new Best<Hit>(limit, (a, b) => b.score - a.score || b.id - a.id);
  eachMatch(corpus, terms, required, (id, relevance) => {
    if (relevance < (best.floor?.score ?? 0) || (accept && !accept(id))) return;
    best.offer({ id, score: boost ? relevance * boost(id) : relevance });
  });
  return best.sorted();
}
