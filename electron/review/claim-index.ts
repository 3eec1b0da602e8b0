import type { Claim } from './claims.ts';
import { type Comparison, compareClaims } from './compare.ts';
import { preferenceCore } from './duplicates.ts';

/** Under a key with more facts than this, only the latest are looked at. */
const RARE = 48;
/** A claim is compared with at most so many others. */
const CANDIDATES = 12;
const MOST_KEYS = 24;

interface Entry {
  factId: number;
  claim: Claim;
  /** Scratch space for choosing candidates. */
  weight: number;
}

/**
 * Hashes of its whole, and then of its terms and its openings. In facts made from one template every term is common,
 * but "Nora Vance lives" is not.
 */
function keysOf({ terms }: Claim): number[] {
  const keys: number[] = [];
  let opening = 0;
  let whole = 0;
  for (const [at, { id }] of terms.slice(0, MOST_KEYS).entries()) {
    const key = hashOf(id);
    opening = Math.imul(opening + key, 31) >> 2;
    if (at > 0 && at < 4) keys.push(opening);
    if (keys.includes(key)) continue;
    keys.push(key);
    whole = ((whole + key) << 2) >> 2;
  }
  return [whole + 1, ...keys];
}

/** FNV-1a, cut to a small integer. A collision only adds a candidate. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >> 2;
}

/** A quick test that spares most comparisons. */
const mentionsSubject = (claim: Claim, { terms: [first], subject }: Claim): boolean =>
  subject === 0 || !first?.spelling || claim.terms.some(({ id }) => id === first.id);

/** Finds which claims repeat or contradict one another, in a bounded time for each. */
export class ClaimIndex {
  /** Both ways round, for the pairs that are not unrelated. */
  readonly links = new Map<number, Map<number, Comparison>>();
  /** The facts that state each preference. */
  readonly preferences = new Map<string, Set<number>>();
  readonly #entries = new Map<number, Entry>();
  readonly #postings = new Map<number, Entry[]>();

  add(factId: number, claim: Claim): void {
    this.remove(factId);
    const keys = keysOf(claim);
    for (const other of this.#candidates(keys)) {
      if (!mentionsSubject(claim, other.claim) || !mentionsSubject(other.claim, claim)) continue;
      const comparison = compareClaims(other.claim, claim);
      if (comparison.relation === 'unrelated') continue;
      this.#link(factId, other.factId, comparison);
      this.#link(other.factId, factId, comparison);
    }
    const entry = { factId, claim, weight: 0 };
    this.#entries.set(factId, entry);
    const core = preferenceCore(claim);
    if (core) this.preferences.set(core, (this.preferences.get(core) ?? new Set()).add(factId));
    for (const key of keys) {
      const posting = this.#postings.get(key);
      if (posting) posting.push(entry);
      else this.#postings.set(key, [entry]);
    }
  }

  remove(factId: number): void {
    const entry = this.#entries.get(factId);
    if (!entry) return;
    this.#entries.delete(factId);
    const core = preferenceCore(entry.claim) ?? '';
    this.preferences.get(core)?.delete(factId);
    if (this.preferences.get(core)?.size === 0) this.preferences.delete(core);
    for (const key of keysOf(entry.claim)) {
      const posting = this.#postings.get(key) ?? [];
      posting.splice(posting.lastIndexOf(entry), 1);
      if (posting.length === 0) this.#postings.delete(key);
    }
    for (const other of this.links.get(factId)?.keys() ?? []) {
      const links = this.links.get(other);
      links?.delete(factId);
      if (links?.size === 0) this.links.delete(other);
    }
    this.links.delete(factId);
  }

  #link(from: number, to: number, comparison: Comparison): void {
    this.links.set(from, (this.links.get(from) ?? new Map()).set(to, comparison));
  }

  /** Those that share the most keys, rare keys counting for more. */
  #candidates(keys: number[]): Entry[] {
    const seen: Entry[] = [];
    for (const key of keys) {
      const posting = this.#postings.get(key) ?? [];
      const weight = (key === keys[0] ? 10 : 1) / Math.log2(1 + posting.length);
      const oldest = posting.length > RARE ? posting.length - CANDIDATES : 0;
      for (let at = posting.length - 1; at >= oldest; at--) {
        const entry = posting[at] as Entry;
        if (entry.weight === 0) seen.push(entry);
        entry.weight += weight;
      }
    }
    const best: Entry[] = [];
    for (const entry of seen) {
      let at = best.length;
      while (at > 0 && (best[at - 1] as Entry).weight < entry.weight) at--;
      if (at < CANDIDATES && best.splice(at, 0, entry) && best.length > CANDIDATES) best.pop();
    }
    for (const entry of seen) entry.weight = 0;
    return best;
  }
}
