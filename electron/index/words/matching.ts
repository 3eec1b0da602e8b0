import type { Corpus } from './corpus.ts';
import { type Alternative, STRENGTH, STRONG, type Term } from './term.ts';

/** The texts that answer one term, and how well. */
export interface Matches {
  slots: number[];
  strengths: number[];
  /** How many hold the word itself. */
  strong: number;
}

/** Working space by slot, shared by all searches: they are synchronous, and leave it zeroed. */
let best = new Float32Array(0);
let partsHeld = new Uint16Array(0);
let lastPart = new Uint16Array(0);

function offer(matches: Matches, slot: number, strength: number): void {
  const before = best[slot] ?? 0;
  if (before === 0) matches.slots.push(slot);
  if (strength > before) best[slot] = strength;
}

function offerParts(
  corpus: Corpus,
  { parts, strength, least = parts.length }: Alternative,
  matches: Matches,
): void {
  const touched: number[] = [];
  for (const [at, part] of parts.entries()) {
    const count = (slot: number): void => {
      if (lastPart[slot] === at + 1) return;
      if (lastPart[slot] === 0) touched.push(slot);
      lastPart[slot] = at + 1;
      partsHeld[slot] = (partsHeld[slot] ?? 0) + 1;
    };
    for (const word of part) corpus.postings.some(word, count);
  }
  for (const slot of touched) {
    const held = partsHeld[slot] ?? 0;
    if (held >= least && corpus.isLive(slot)) offer(matches, slot, (strength * held) / parts.length);
    partsHeld[slot] = 0;
    lastPart[slot] = 0;
  }
}

export function matchTerm(corpus: Corpus, { alternatives, linked = [] }: Omit<Term, 'word'>): Matches {
  if (best.length < corpus.ids.length) {
    best = new Float32Array(corpus.lengths.length);
    partsHeld = new Uint16Array(best.length);
    lastPart = new Uint16Array(best.length);
  }
  const matches: Matches = { slots: [], strengths: [], strong: 0 };
  const done = new Set<number>();
  for (const alternative of [...alternatives].sort((a, b) => b.strength - a.strength)) {
    const { parts, strength } = alternative;
    if (parts.length > 1) offerParts(corpus, alternative, matches);
    const visit = (slot: number): void => {
      if (corpus.isLive(slot)) offer(matches, slot, strength);
    };
    for (const word of (parts.length === 1 && parts[0]) || []) {
      if (!done.has(word)) corpus.postings.some(word, visit);
      done.add(word);
    }
  }
  for (const id of linked) {
    const slot = corpus.slotOf(id);
    if (slot !== undefined) offer(matches, slot, STRENGTH.form);
  }
  for (const slot of matches.slots) {
    const strength = best[slot] ?? 0;
    matches.strengths.push(strength);
    if (strength >= STRONG) matches.strong++;
    best[slot] = 0;
  }
  return matches;
}
