// Entries that are about the same thing: each is among the other's nearest, and well ahead of its next few.
// That margin discounts families of entries from one template, which are all near one another.

import type { Nearest } from './nearest.ts';
import type { PairIndex } from './pair-index.ts';
import { areSiblings, fillOneForm } from './shapes.ts';

/** A pair is among each other's nearest so many, which leaves room for a thing that was written four times. */
const MUTUAL = 3;
/** The margin is over the mean of so many further neighbours. */
const BACKGROUND = 4;
/** From so much evidence on, a margin counts in full. */
const AMPLE = 6;

const LEAST_SURENESS = 0.12;
/** The evidence that a pair needs, or less if it has a clear margin and is no mere line of a list. */
const BY_WORDS = { evidence: 3.2, less: 2.4, clear: 0.45 };
const BY_MEANING = { evidence: 4.5, less: 3, clear: 0.4 };
/** The cosine of two vectors: below `apart` they overrule the words, and from `alike` on they add to them. */
const VECTORS = { apart: 0.3, alike: 0.4, worth: 0.7 };

/** What the model adds. */
export interface ByMeaning {
  /** By the mean of the two cosines. */
  nearest: Nearest;
  /** Undefined if either has no vector yet. */
  cosine(a: number, b: number): number | undefined;
}

export interface RelatedPair {
  slots: [number, number];
  /** From 0 to 1. */
  sureness: number;
}

function background(nearest: Nearest, slot: number, rank: number): number {
  let sum = 0;
  for (let next = 1; next <= BACKGROUND; next++) sum += nearest.likenessAt(slot, rank + next);
  return sum / BACKGROUND;
}

/** A translation shares few words, which halves its margin by the mean. This is its margin by the vectors alone. */
function vectorMargin({ nearest, cosine }: ByMeaning, a: number, b: number): number {
  const rivals = [a, b].flatMap((slot) =>
    Array.from({ length: BACKGROUND + 1 }, (_, rank) => nearest.at(slot, rank))
      .filter((other) => other >= 0 && other !== a && other !== b)
      .map((other) => cosine(slot, other) ?? 0),
  );
  return (cosine(a, b) ?? 0) - Math.max(0, ...rivals);
}

function* mutualPairs(
  { terms, isShown }: PairIndex,
  nearest: Nearest,
): Generator<[a: number, b: number, margin: number]> {
  for (let a = 0; a < terms.slots; a++) {
    for (let rank = 0; rank < MUTUAL && nearest.likenessAt(a, rank) >= LEAST_SURENESS; rank++) {
      const b = nearest.at(a, rank);
      const back = b > a && isShown(a) && isShown(b) ? nearest.rankOf(b, a) : -1;
      if (back < 0 || back >= MUTUAL) continue;
      const margin =
        nearest.likenessAt(a, rank) - (background(nearest, a, rank) + background(nearest, b, back)) / 2;
      if (margin >= LEAST_SURENESS) yield [a, b, margin];
    }
  }
}

/** A pair that both words and meaning find is listed twice. */
export function relatedPairs(index: PairIndex, meaning?: ByMeaning): RelatedPair[] {
  const { terms } = index;
  const pairs: RelatedPair[] = [];
  const offer = (
    a: number,
    b: number,
    margin: number,
    evidence: number,
    bar: typeof BY_WORDS,
    lead = 0,
  ): void => {
    const sureness = margin * Math.min(1, evidence / AMPLE);
    if (sureness < LEAST_SURENESS || evidence < bar.less) return;
    const isEnough =
      evidence >= bar.evidence || (Math.max(margin, lead) >= bar.clear && !fillOneForm(terms, a, b));
    if (isEnough && !areSiblings(terms, a, b)) pairs.push({ slots: [a, b], sureness });
  };
  for (const [a, b, margin] of mutualPairs(index, index.nearest))
    if ((meaning?.cosine(a, b) ?? 1) >= VECTORS.apart)
      offer(a, b, margin, terms.likeness(a, b).evidence, BY_WORDS);
  if (!meaning) return pairs;
  for (const [a, b, margin] of mutualPairs(index, meaning.nearest)) {
    const shared = terms.likeness(a, b).evidence;
    // The words that they do not share count too, as far as the vectors say that they mean the same.
    const rest = Math.min(terms.likeness(a, a).evidence, terms.likeness(b, b).evidence) - shared;
    const alike = ((meaning.cosine(a, b) ?? 0) - VECTORS.alike) / (1 - VECTORS.alike);
    offer(a, b, margin, shared + VECTORS.worth * alike * rest, BY_MEANING, vectorMargin(meaning, a, b));
  }
  return pairs;
}

export interface RelatedGroup {
  slots: number[];
  sureness: number;
}

/** Joins pairs, the surest first, where most of one group is paired with the other. So no long chain forms. */
export function groupRelated(pairs: RelatedPair[]): RelatedGroup[] {
  const paired = new Set(pairs.flatMap(({ slots: [a, b] }) => [`${a} ${b}`, `${b} ${a}`]));
  const groups = new Map<number, RelatedGroup>();
  for (const { slots, sureness } of [...pairs].sort((a, b) => b.sureness - a.sureness)) {
    const [ours, theirs] = slots.map((slot) => groups.get(slot) ?? { slots: [slot], sureness }) as [
      RelatedGroup,
      RelatedGroup,
    ];
    const ties = ours.slots.flatMap((a) => theirs.slots.filter((b) => paired.has(`${a} ${b}`)));
    if (ours === theirs || 2 * ties.length < ours.slots.length * theirs.slots.length) continue;
    const joined = {
      slots: [...ours.slots, ...theirs.slots],
      sureness: Math.max(ours.sureness, theirs.sureness),
    };
    for (const slot of joined.slots) groups.set(slot, joined);
  }
  return [...new Set(groups.values())];
}
