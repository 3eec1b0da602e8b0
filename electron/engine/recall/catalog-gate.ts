// The catalog plugin's gate, by its published rules. The word forms are ours, so a verdict is an estimate.

import { isAtLeast } from '../../hermes/plugin-state.ts';
import type { Evidence, SearchIndex } from '../../index/words/search-index.ts';
import { STRENGTH } from '../../index/words/term.ts';
import { readWords, type Word } from '../../text/words.ts';

/** A word of the message, as the plugin weighs it. */
export interface Term {
  word: Word;
  idf: number;
  /** How many facts hold it. */
  holders: number;
  /** A fact must hold one of these, and that is enough. */
  identifies: boolean;
}

const PARTIAL = 0.6;
const PLAIN_NUMBER = /^(\d{1,4}|\d\d?:\d\d(:\d\d)?|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?([./]\d{2,4})?)$/;

/** An unknown release is taken for the newest. */
const hasRule = (version: string | null, since: string): boolean => !version || isAtLeast(version, since);

const isLiteral = ({ key, role, unspaced, languages: [language = 'en'] }: Word): boolean =>
  role === 'content' && !unspaced && (/\d/.test(key) || (language === 'en' && /^[a-z]+-[a-z]/.test(key)));

/** The words that it looks up. It never takes an identifier apart, as our own search may. */
export function wordsToLookUp(index: SearchIndex, text: string): Word[] {
  const literals = readWords(text).filter(isLiteral);
  const isPlain = ({ role, key, start }: Word): boolean =>
    role === 'content' &&
    /[\p{L}\p{N}]/u.test(key) &&
    !literals.some((literal) => literal.start <= start && start < literal.end);
  return [...index.read(text).filter(isPlain), ...literals];
}

export function termsOf({ terms }: Evidence, facts: number, version: string | null): Term[] {
  const idfOf = (holders: number): number => Math.log(1 + facts / holders);
  // A word that no fact holds weighs as little as the commonest that one does.
  const commonest = Math.max(1, ...terms.map(({ holders }) => holders));
  return terms.map(({ word, holders }) => ({
    word,
    holders,
    idf: idfOf(holders || commonest),
    identifies: isLiteral(word) && !(hasRule(version, '0.29.3') && PLAIN_NUMBER.test(word.key)),
  }));
}

/** Our strengths in its three steps: the word or its stem, the same root, or nothing. It knows no synonyms. */
export const strengthsOf = (terms: Term[], ours: number[]): number[] =>
  terms.map(({ word }, at) => {
    const strength = ours[at] ?? 0;
    if (strength >= STRENGTH.form) return 1;
    return strength >= STRENGTH.distant && !isLiteral(word) ? PARTIAL : 0;
  });

export function coverageOf(terms: Term[], strengths: number[]): number {
  const total = terms.reduce((sum, { idf }) => sum + idf, 0);
  return terms.reduce((sum, { idf }, at) => sum + idf * (strengths[at] ?? 0), 0) / total;
}

function sufficesAlone({ word: { key, text, start }, holders }: Term, of: number, version: string | null) {
  if (PLAIN_NUMBER.test(key) || /^\p{sc=Han}$/u.test(text)) return false;
  const standsOut = (start > 0 && /^\p{Lu}/u.test(text)) || text.toUpperCase() === text.toLowerCase();
  return of === 1 || holders <= 1 || standsOut || !hasRule(version, '0.17.8');
}

export function passesGate(
  terms: Term[],
  strengths: number[],
  { minCoverage, version }: { minCoverage: number; version: string | null },
): boolean {
  const held = terms.filter((_, at) => strengths[at]);
  if (terms.some(({ identifies }) => identifies)) return held.some(({ identifies }) => identifies);
  if (!strengths.includes(1) || coverageOf(terms, strengths) < minCoverage) return false;
  return held.length > 1 || held.some((term) => sufficesAlone(term, terms.length, version));
}
