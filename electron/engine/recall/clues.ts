import type { Evidence } from '../../index/words/search-index.ts';
import { STRONG } from '../../index/words/term.ts';
import { rarity } from '../../text/rarity.ts';
import { tellsTime } from '../../text/time-words.ts';
import type { Word } from '../../text/words.ts';
import type { Passage } from './passages.ts';

/** One word of a passage, as one fact holds or lacks it. */
export interface Clue {
  word: Word;
  /** 0 when the fact has nothing for it. */
  strength: number;
  weight: number;
  rarity: number;
  /** How many facts hold it; failing that, anything near it. */
  holders: number;
  /** Some fact holds the word itself. */
  known: boolean;
  /** It names one of the store's entities. */
  named: boolean;
  /** A good answer may lack it: it names the kind of answer, or the other of two subjects. */
  optional: boolean;
  /** "Friday" or "morning", in a passage that does not ask what happens then. */
  incidental: boolean;
  /** It belongs to the next word, which the fact holds too: "Grandpa" in "Grandpa Pavel". */
  tied: boolean;
}

export const RARITY = { slight: 0.45, everyday: 0.5, topic: 0.58, name: 0.8, rare: 0.9 };

/** German gives every noun a capital. */
export const isCapitalised = ({ word }: Pick<Clue, 'word'>): boolean =>
  word.start > 0 && /^\p{Lu}/u.test(word.text) && !word.languages.includes('de');

export const isHeld = (strength: number | undefined): boolean => (strength ?? 0) >= 0.5;

/** Whether a term and the next are neighbours here, and nearly always come together in the store. */
function isTied({ terms, hits }: Evidence, at: number): boolean {
  const [first, second] = [terms[at], terms[at + 1]];
  if (!first || !second || second.word.start - first.word.end > 1) return false;
  const both = hits.filter(({ strengths }) => strengths.slice(at, at + 2).every((held) => held >= STRONG));
  return both.length >= Math.max(3, 0.7 * Math.min(hits.length, first.holders, second.holders));
}

/** The clues of each hit. */
export function cluesOf(passage: Passage, evidence: Evidence): Clue[][] {
  const { terms } = evidence;
  const facts = terms.map(({ word, weight, holders, near, named }, at) => ({
    common: {
      word,
      weight,
      rarity: rarity(word),
      holders: holders || near,
      named,
      known: holders > 0,
      incidental: !passage.open && tellsTime(word),
    },
    partner: terms.findIndex((other) => other.word.key === passage.partners.get(word)?.key),
    tied: isTied(evidence, at),
  }));
  return evidence.hits.map(({ strengths }) =>
    facts.map(({ common, partner, tied }, at) => ({
      ...common,
      strength: strengths[at] ?? 0,
      optional: passage.focus.has(common.word) || isHeld(strengths[partner]),
      tied: tied && isHeld(strengths[at + 1]),
    })),
  );
}
