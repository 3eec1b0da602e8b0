// What an entry is filed under, and compared by.

import { checksum } from '../../text/checksum.ts';
import { frequency } from '../../text/dictionary.ts';
import type { Language } from '../../text/languages.ts';
import { memo } from '../../text/memo.ts';
import { partsOf } from '../../text/tokens.ts';
import type { Claim, Term } from './claims/claims.ts';
import { meaningsOf } from './claims/lexicon/meanings.ts';

export const ROLE = {
  subject: 1,
  /** A name, a number or a day: it says which one is meant. */
  exact: 2,
  /** It is no term of the claim, but a piece of one or a key for finding candidates. */
  extra: 4,
} as const;
export type Role = (typeof ROLE)[keyof typeof ROLE];
export const ROLE_BITS = 3;

export interface EntryTerm {
  hash: number;
  /** In its language at large, up to 1. It is 0 for a key, which has no part in how alike two entries are. */
  rarity: number;
  roles: number;
}

const rarityIn = memo((language) =>
  memo((word) =>
    /^\d\d?$/.test(word) ? 0.5 : Math.min(1, Math.max(0.3, (7 - frequency(word, language as Language)) / 3)),
  ),
);

/** "Ines Calder Roth" tells no more of what an entry is about than one rare word does. */
const REST_OF_NAME = 0.3;

const continuesName = (term: Term, before: Term | undefined): boolean =>
  term.kind === 'name' && Boolean(term.spelling && before?.spelling) && term.start === (before?.end ?? 0) + 1;

const key = (hash: number): EntryTerm => ({ hash, rarity: 0, roles: ROLE.extra });

/** "The user is 34" and "the user is 35" share no term, nor do "lives in Ghent" and "moved to Turin". */
function keysAboutUser({ terms, copula, marks, subject }: Claim): string[] {
  if (subject > 0) return [];
  if (marks.includes('became')) return ['=live', '=work', '=use'];
  if (!copula) return [];
  return terms
    .slice(0, 2)
    .flatMap(({ among, kind }) => (among || kind !== 'word' ? `=${among ?? kind}` : []));
}

/** The words of a path, an address or an id, which a rewrite often keeps only some of. */
function piecesOf({ word, kind }: Term, language: Language): EntryTerm[] {
  if (kind !== 'name') return [];
  return partsOf({ text: word, start: 0, end: word.length, unspaced: false }).flatMap(({ text }) => {
    const { id } = meaningsOf(language).of(text);
    return id ? { hash: checksum(id), rarity: rarityIn(language)(text), roles: ROLE.extra } : [];
  });
}

/** Each once: its terms in the order of the text, then their pieces, and last a key for them all. */
export function entryTerms(claim: Claim): EntryTerm[] {
  const { terms, subject, language } = claim;
  const found = new Map<number, EntryTerm>();
  const add = (term: EntryTerm): unknown => found.has(term.hash) || found.set(term.hash, term);
  for (const [at, term] of terms.entries()) {
    const { id, word, kind } = term;
    const roles = (at < subject ? ROLE.subject : 0) | (kind === 'word' ? 0 : ROLE.exact);
    const rarity = continuesName(term, terms[at - 1]) ? REST_OF_NAME : rarityIn(language)(word);
    add({ hash: checksum(id), rarity, roles });
  }
  const hashes = [...found.keys()];
  for (const term of terms) piecesOf(term, language).forEach(add);
  for (const about of keysAboutUser(claim)) add(key(checksum(about)));
  // In facts made from one template every term is common, but "Nora Vance" is not.
  const [first = 0, second = 0] = hashes;
  if (hashes.length > 2) add(key((Math.imul(first, 31) + second) | 0));
  add(key(hashes.reduce((whole, hash) => (whole + hash) | 0, 1)));
  return [...found.values()];
}
