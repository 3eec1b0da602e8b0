import { rarity } from '../text/rarity.ts';
import type { Word } from '../text/words.ts';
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

export function weigh(corpus: Corpus, { terms }: Query): WeighedTerm[] {
  return terms.map((term) => {
    const matches = matchTerm(corpus, term);
    const holders = matches.strong || matches.slots.length || 1;
    const weight = Math.log(1 + corpus.size / holders) * rarity(term.word);
    return { ...matches, word: term.word, weight };
  });
}

let sums = new Float32Array(0);
let requiredHeld = new Uint8Array(0);

/** Adds up, in `sums`, the weight that each text holds. Returns those with enough of the terms, newest first. */
function accumulate(corpus: Corpus, terms: WeighedTerm[], required: number): number[] {
  if (sums.length < corpus.ids.length) {
    sums = new Float32Array(corpus.lengths.length);
    requiredHeld = new Uint8Array(sums.length);
  }
  sums.fill(0, 0, corpus.ids.length);
  requiredHeld.fill(0, 0, corpus.ids.length);

  for (const [index, { slots, strengths, weight }] of terms.entries()) {
    for (let at = 0; at < slots.length; at++) {
      const slot = slots[at] ?? 0;

      sums[slot] = (sums[slot] ?? 0) + weight * (strengths[at] ?? 0);
      if (index < required) requiredHeld[slot] = (requiredHeld[slot] ?? 0) + 1;
    }
  }
  const matching: number[] = [];
  for (let slot = corpus.ids.length - 1; slot >= 0; slot--) {
    if (sums[slot] !== 0 && requiredHeld[slot] === required) matching.push(slot);
  }
  return matching;
}

/** One typed letter matches half of all texts, with few distinct scores. Grouping those beats comparing them. */
function bestFirst(hits: Hit[], limit: number): Hit[] {
  const byScore = new Map<number, Hit[]>();
  for (const hit of hits) {
    const equals = byScore.get(hit.score);
    if (equals) equals.push(hit);
    else byScore.set(hit.score, [hit]);
  }
  const sorted: Hit[] = [];
  for (const score of Float64Array.from(byScore.keys()).sort().reverse()) {
    for (const hit of byScore.get(score)?.sort((a, b) => b.id - a.id) ?? []) {
      if (sorted.length < limit) sorted.push(hit);
    }
  }
  return sorted;
}

/** Scores each text by the share of the query's weight that it holds. */
export function rank(corpus: Corpus, terms: WeighedTerm[], required: number, options: RankOptions): Hit[] {
  const { limit = Number.POSITIVE_INFINITY, accept, boost } = options;
  // A word that no text holds cannot tell them apart, and lowers every score only a little.
  const total = terms.reduce((sum, term) => sum + term.weight * (term.slots.length > 0 ? 1 : 0.25), 0);
  let hits: Hit[] = [];
  let floor = 0;
  for (const slot of accumulate(corpus, terms, required)) {
    const focus = Math.min(1, terms.length / Math.max(1, corpus.lengths[slot] ?? 1));
    const relevance = Math.min(1, (sums[slot] ?? 0) / total) * (1 - BREVITY + BREVITY * focus);
    const id = corpus.ids[slot] ?? 0;
    if (relevance < floor || (accept && !accept(id))) continue;
    const score = boost ? relevance * boost(id) : relevance;
    if (score < floor) continue;
    if (hits.push({ id, score }) < 2 * limit + 64) continue;
    hits = bestFirst(hits, limit);
    floor = hits.at(-1)?.score ?? 0;
  }
  return bestFirst(hits, limit);
}
