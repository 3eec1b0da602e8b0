// Agents write one thing down again and again. A block should have it once.

import { splitTag } from '../../../shared/notes.ts';
import { MOST_RECALLED } from '../../../shared/recall.ts';
import type { Evidence } from '../../index/words/search-index.ts';
import { STRONG } from '../../index/words/term.ts';
import type { Claim } from '../review/claims/claims.ts';
import { type Comparison, compareClaims } from '../review/claims/compare.ts';
import { readClaim } from '../review/claims/read-claim.ts';
import type { Verdict } from './gate.ts';

/** The share of their terms at which two facts that are not surely the same say little more than one. */
const ALIKE = 0.7;

/** Of a sentence's best matches. Those further down are compared only if they pass the gate. */
const COMPARED = 12;
const MOST_PASSING = 60;

/** Compares facts by Review's rules, which never take opposites for the same. Made for one message. */
export class Restatements {
  readonly #textOf: (id: number) => string;
  readonly #claims = new Map<number, Claim>();

  constructor(textOf: (id: number) => string) {
    this.#textOf = textOf;
  }

  /** The evidence as if each thing were stored once, so that copies do not make its words seem common. */
  once({ terms, hits }: Evidence): Evidence {
    const copies = this.#copiesIn(hits.slice(0, COMPARED));
    const copiesWith = (at: number, least: number): number =>
      copies.filter(({ strengths }) => (strengths[at] ?? 0) >= least).length;
    return {
      hits,
      terms: terms.map((term, at) => ({
        ...term,
        holders: term.holders && Math.max(1, term.holders - copiesWith(at, STRONG)),
        near: term.near && Math.max(1, term.near - copiesWith(at, Number.MIN_VALUE)),
      })),
    };
  }

  /** Of those that pass and say the same, only the best still does. */
  onceEach(verdicts: Verdict[]): Verdict[] {
    const passing = verdicts.filter(({ passes }) => passes);
    const copies = this.#copiesIn(passing.slice(0, MOST_PASSING));
    const kept = passing.filter((verdict) => !copies.includes(verdict));
    return [
      ...(kept.length > MOST_RECALLED ? this.#varied(kept) : kept),
      ...copies.map((verdict): Verdict => ({ ...verdict, passes: false, barred: 'restated' })),
      ...verdicts.filter(({ passes }) => !passes),
    ];
  }

  /** Those that say what an earlier one does. */
  #copiesIn<T extends { id: number }>(facts: T[]): T[] {
    const originals: T[] = [];
    return facts.filter((fact) => {
      const isCopy = originals.some(({ id }) => this.#compare(fact.id, id).relation === 'duplicate');
      if (!isCopy) originals.push(fact);
      return isCopy;
    });
  }

  /** One that is much like an earlier one waits until the others have had their turn. */
  #varied(facts: Verdict[]): Verdict[] {
    const [first, later]: [Verdict[], Verdict[]] = [[], []];
    for (const fact of facts) {
      const waits =
        first.length >= MOST_RECALLED ||
        first.some(({ id }) => {
          const { relation, overlap } = this.#compare(fact.id, id);
          return relation !== 'conflict' && overlap >= ALIKE;
        });
      (waits ? later : first).push(fact);
    }
    return [...first, ...later];
  }

  #compare(id: number, other: number): Comparison {
    const [a, b] = [this.#claimOf(id), this.#claimOf(other)];
    const adds = (one: Claim, to: Claim): boolean =>
      one.smallWords.some((word) => !to.smallWords.includes(word));
    // Review must be sure before it merges. Here "sent out" may pass for "sent", but never "out of" for "into".
    if (adds(a, b) && adds(b, a)) return compareClaims(a, b);
    return compareClaims({ ...a, smallWords: [] }, { ...b, smallWords: [] });
  }

  #claimOf(id: number): Claim {
    const claim = this.#claims.get(id) ?? readClaim(splitTag(this.#textOf(id)).text);
    this.#claims.set(id, claim);
    return claim;
  }
}
