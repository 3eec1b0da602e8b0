// Finds the texts that one query could match, at a fraction of the cost of indexing them all.

import { visitKeys } from '../../text/keys.ts';
import { ALL_LATIN, type Languages, LanguageVote, only } from '../../text/languages.ts';
import { memo } from '../../text/memo.ts';
import { UNSPACED } from '../../text/tokens.ts';
import { isHan, unitKeys } from '../../text/unspaced.ts';
import { readWords, splitHyphens, type Word } from '../../text/words.ts';
import { Corpus } from './corpus.ts';
import { type Pieces, piecesOf } from './pieces.ts';
import { spacedAlternatives } from './spaced-terms.ts';
import { isPossible } from './term.ts';
import { unspacedAlternatives } from './unspaced-terms.ts';
import { Vocabulary } from './vocabulary.ts';

// Some texts pass whatever they say, to show the index which languages there are: so many that are evenly
// spread, and so many with a word that is a sign of each.
const SPREAD = 200;
const PER_SIGN = 30;
const WIDEST = { prefix: false, typos: false, loose: true };
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, 'gu');

/** Any text may be in any language, so the rules of all apply. */
class Polyglot extends Corpus {
  override get languages(): Languages {
    return ALL_LATIN | only('ja', 'zh');
  }
}

/** Claims to have every key, and so comes to hold those that were asked for. */
class Obliging extends Vocabulary {
  readonly asked: string[] = [];

  override idOf(key: string): number {
    this.asked.push(key);
    return 0;
  }
}

function sampleOf(texts: string[], { pieces, holders }: Pieces): Corpus {
  const sample = new Corpus();
  const put = (at: number): void => sample.put(at, texts[at] ?? '');
  for (let at = 0; at < texts.length; at += Math.ceil(texts.length / SPREAD)) put(at);
  const taken = new Map<Languages, number>();
  for (const [slot, piece] of pieces.entries()) {
    const vote = new LanguageVote(piece);
    vote.add(piece);
    const sign = vote.leaders();
    const count = taken.get(sign) ?? 0;
    if (sign === 0 || count >= PER_SIGN) continue;
    taken.set(sign, count + 1);
    holders.some(slot, (at) => {
      put(at);
      return true;
    });
  }
  return sample;
}

/** Texts repeat their words, so each distinct piece is read once, and stands for all that have it. */
function holdersOfSpaced({ pieces, holders }: Pieces, words: Word[]): number[] {
  const corpus = new Polyglot();
  const { vocabulary, postings } = corpus;
  for (const [slot, piece] of pieces.entries())
    visitKeys(piece, (key) => postings.add(vocabulary.intern(key, false), slot));
  const found: number[] = [];
  const alternatives = words.flatMap((word) => spacedAlternatives(corpus, word, WIDEST)).filter(isPossible);
  for (const key of new Set(alternatives.flatMap(({ parts }) => parts.flat())))
    postings.some(key, (slot) => void holders.some(slot, (at) => void found.push(at)));
  return found;
}

/** Kana and Thai letters are too few to tell texts apart, and count as one. */
const classOf = memo((character) => (isHan(character) ? (unitKeys(character)[0] ?? '') : ''));

function holdersOfUnspaced(texts: string[], words: Word[]): number[] {
  const [corpus, vocabulary] = [new Polyglot(), new Obliging()];
  corpus.vocabulary = vocabulary;
  for (const word of words) unspacedAlternatives(corpus, word, WIDEST);
  // A text with a pair has both its characters, so the more telling one will do.
  const wanted = new Set(vocabulary.asked.map((key) => classOf([...key].find(isHan) ?? key)));
  const hasWanted = (run: string): boolean => {
    for (const character of run) if (wanted.has(classOf(character))) return true;
    return false;
  };
  return texts.flatMap((text, at) => (text.match(UNSPACED_RUN)?.some(hasWanted) ? at : []));
}

/** The places in `texts` of all that can match the query as it is spelt, among some that cannot. */
export function sieve(texts: string[], query: string): Set<number> {
  const pieces = piecesOf(texts);
  const sample = sampleOf(texts, pieces);
  const read = readWords(query, sample.languages | only('en'));
  const content = read.filter(({ role }) => role === 'content');
  const words = (content.length > 0 ? content : read).flatMap((word) => [word, ...splitHyphens(word)]);
  const [unspaced, spaced] = [words.filter((word) => word.unspaced), words.filter((word) => !word.unspaced)];
  return new Set([
    ...sample.ids,
    ...(spaced.length > 0 ? holdersOfSpaced(pieces, spaced) : []),
    ...(unspaced.length > 0 ? holdersOfUnspaced(texts, unspaced) : []),
  ]);
}
