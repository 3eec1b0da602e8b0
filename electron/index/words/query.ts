import { asksOpenly } from '../../text/grammar/grammar.ts';
import { only } from '../../text/languages.ts';
import { rarity } from '../../text/rarity.ts';
import { closedUp } from '../../text/tokens.ts';
import { readWords, splitHyphens, type Word } from '../../text/words.ts';
import type { Corpus } from './corpus.ts';
import { spacedAlternatives } from './spaced-terms.ts';
import { type Alternative, isPossible, type Reach, type Term } from './term.ts';
import { joinSegments, unspacedAlternatives } from './unspaced-terms.ts';

/** Of a longer query, the words that say most are searched for. */
const MOST_TERMS = 48;
const MOST_MATCHED = 2_000;

export interface MatchOptions {
  /** The query is still being typed: its last word may be unfinished, and more words narrow the list. */
  prefix?: boolean;
  /** A word that no text holds may stand for one that is spelt nearly the same. */
  typos?: boolean;
}

export interface Query {
  terms: Term[];
  /** How many of the first terms a text must all hold. With 0, any one term will do. */
  required: number;
}

/** "wi-fi" is one word if a text has it so, or if none has its halves either; "Python-Version" is two. */
function hyphenated(corpus: Corpus, word: Word): Word[] {
  const isHeld = (key: string | null): boolean => key !== null && corpus.held(key) !== undefined;
  if (word.role !== 'content' || isHeld(word.key) || isHeld(closedUp(word.key))) return [word];
  const parts = splitHyphens(word);
  return parts.some(({ role, key }) => role !== 'content' || key.length > 4 || isHeld(key)) ? parts : [word];
}

/** A query's words, cut as the index's texts have them. */
export function readQuery(corpus: Corpus, text: string): Word[] {
  const words = readWords(text, corpus.languages | only('en'));
  return joinSegments(
    corpus,
    words.flatMap((word) => hyphenated(corpus, word)),
  );
}

function alternativesFor(corpus: Corpus, word: Word, reach: Reach): Alternative[] {
  const { matched } = corpus;
  const key = JSON.stringify([word.text, word.key, word.languages, reach.prefix, reach.typos, reach.loose]);
  const known = matched.get(key);
  if (known) return known;
  const found = (word.unspaced ? unspacedAlternatives : spacedAlternatives)(corpus, word, reach).filter(
    isPossible,
  );
  if (matched.size >= MOST_MATCHED) matched.clear();
  matched.set(key, found);
  return found;
}

export function termsFor(corpus: Corpus, words: Word[], reach: (word: Word) => Reach): Term[] {
  const seen = new Set<string>();
  let distinct = words.filter(({ key }) => !seen.has(key) && seen.add(key));
  if (distinct.length > MOST_TERMS) {
    const worth = (word: Word): number => rarity(word) + (corpus.held(word.key) === undefined ? 0 : 1);
    const ranked = distinct.map((word) => ({ word, worth: worth(word) })).sort((a, b) => b.worth - a.worth);
    distinct = ranked.slice(0, MOST_TERMS).map(({ word }) => word);
  }
  return distinct.map((word) => ({ word, alternatives: alternativesFor(corpus, word, reach(word)) }));
}

const isAsking = ({ role }: Word): boolean => asksOpenly(role) || role === 'whether';

/** Keywords being typed narrow the list. Anything else, a typed question too, is ranked by any of its words. */
export function parseQuery(corpus: Corpus, text: string, { prefix, typos }: Required<MatchOptions>): Query {
  const words = readQuery(corpus, text);
  const content = words.filter((word) => word.role === 'content');
  const wanted = content.length > 0 ? content : words;
  const narrow = prefix && !(content.length > 0 && (words.some(isAsking) || /[?？؟]\s*$/.test(text)));
  const unfinished = prefix && !/\s$/.test(text) ? words.at(-1) : undefined;
  const reach = (word: Word): Reach => ({ prefix: word === unfinished, typos, loose: !narrow });
  const terms = termsFor(corpus, wanted, reach);
  const required = narrow ? terms.length : 0;
  // "cat a" may be on its way to "cat allergy", or may end in an article: it ranks, and does not narrow.
  const begun = unfinished && !wanted.includes(unfinished) ? termsFor(corpus, [unfinished], reach) : [];
  return { terms: [...terms, ...begun], required };
}
