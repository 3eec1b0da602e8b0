import type { Claim } from './claims/claims.ts';
import { type Comparison, compareClaims } from './claims/compare.ts';
import { preferenceCore } from './claims/duplicates.ts';
import { readClaim } from './claims/read-claim.ts';
import { Postings } from './postings.ts';
import { hashOf, Sketches } from './sketches.ts';

const MOST_KEYS = 24;
/** Past so many, the claims at hand are dropped, and read again as they are needed. */
const MOST_AT_HAND = 50_000;

const hashesOf = ({ terms }: Claim): number[] => terms.map(({ id }) => hashOf(id));

/** "The user is 34" and "the user is 35" share no term, nor do "lives in Ghent" and "moved to Turin". */
function keysAboutUser({ terms, copula, marks }: Claim): number[] {
  if (marks.includes('became')) return ['=live', '=work', '=use'].map(hashOf);
  if (!copula) return [];
  return terms
    .slice(0, 2)
    .flatMap(({ among, kind }) => (among || kind !== 'word' ? hashOf(`=${among ?? kind}`) : []));
}

/**
 * Hashes of its whole, and then of its terms and its openings. In facts made from one template every term is common,
 * but "Nora Vance lives" is not.
 */
function keysOf(claim: Claim, hashes: number[]): number[] {
  const keys = [0];
  let opening = 0;
  let whole = 0;
  for (let at = 0; at < Math.min(hashes.length, MOST_KEYS); at++) {
    const key = hashes[at] as number;
    opening = Math.imul(opening + key, 31) >> 2;
    if (at > 0 && at < 4) keys.push(opening);
    if (keys.includes(key, 1)) continue;
    keys.push(key);
    whole = ((whole + key) << 2) >> 2;
  }
  keys[0] = whole + 1;
  return claim.subject === 0 ? [...new Set([...keys, ...keysAboutUser(claim)])] : keys;
}

/** A fact that opens with a name is about nobody else. */
const mentionsSubject = (claim: Claim, { terms: [first], subject }: Claim): boolean =>
  subject === 0 || !first?.spelling || claim.terms.some(({ id }) => id === first.id);

/** Finds which claims repeat or contradict one another, in a bounded time for each. */
export class ClaimIndex {
  /** Both ways round, for the pairs that are not unrelated. */
  readonly links = new Map<number, Map<number, Comparison>>();
  /** The facts that state each preference. */
  readonly preferences = new Map<string, Set<number>>();
  /** Each text that is added gets the next slot. */
  readonly #slots = new Map<number, number>();
  readonly #ids: number[] = [];
  readonly #texts: string[] = [];
  readonly #postings = new Postings();
  readonly #sketches = new Sketches();
  /** By slot, the claims that are likely to be compared again. */
  readonly #atHand = new Map<number, Claim>();

  add(id: number, text: string, claim: Claim): void {
    this.remove(id);
    const slot = this.#texts.push(text) - 1;
    this.#ids.push(id);
    this.#slots.set(id, slot);
    const hashes = hashesOf(claim);
    const keys = keysOf(claim, hashes);
    this.#sketches.set(slot, claim, hashes);
    const candidates = this.#postings.closest(keys).filter((other) => this.#sketches.mayRelate(slot, other));
    for (const other of candidates) this.#compare(other, id, claim);
    if (candidates.length > 0) this.#keep(slot, claim);
    this.#postings.add(slot, keys);
    const core = preferenceCore(claim);
    if (core) this.preferences.set(core, (this.preferences.get(core) ?? new Set()).add(id));
  }

  remove(id: number): void {
    const slot = this.#slots.get(id);
    if (slot === undefined) return;
    const claim = this.#claimAt(slot);
    this.#slots.delete(id);
    this.#atHand.delete(slot);
    this.#texts[slot] = '';
    this.#postings.remove(slot, keysOf(claim, hashesOf(claim)));
    const core = preferenceCore(claim) ?? '';
    this.preferences.get(core)?.delete(id);
    if (this.preferences.get(core)?.size === 0) this.preferences.delete(core);
    for (const other of this.links.get(id)?.keys() ?? []) {
      const links = this.links.get(other);
      links?.delete(id);
      if (links?.size === 0) this.links.delete(other);
    }
    this.links.delete(id);
  }

  /** Frees what only speeds up the adding of many facts. */
  trim(): void {
    this.#atHand.clear();
  }

  #claimAt(slot: number): Claim {
    return this.#atHand.get(slot) ?? this.#keep(slot, readClaim(this.#texts[slot] ?? ''));
  }

  #keep(slot: number, claim: Claim): Claim {
    if (this.#atHand.size >= MOST_AT_HAND) this.trim();
    this.#atHand.set(slot, claim);
    return claim;
  }

  #compare(slot: number, id: number, claim: Claim): void {
    const other = this.#claimAt(slot);
    if (!mentionsSubject(claim, other) || !mentionsSubject(other, claim)) return;
    const comparison = compareClaims(other, claim);
    if (comparison.relation === 'unrelated') return;
    const otherId = this.#ids[slot] as number;
    this.#link(id, otherId, comparison);
    this.#link(otherId, id, comparison);
  }

  #link(from: number, to: number, comparison: Comparison): void {
    this.links.set(from, (this.links.get(from) ?? new Map()).set(to, comparison));
  }
}
