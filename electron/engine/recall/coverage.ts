import type { Evidence } from '../../index/words/search-index.ts';
import { tellsTime } from '../../text/time-words.ts';
import { readWords } from '../../text/words.ts';
import { type Clue, cluesOf, isHeld } from './clues.ts';
import type { Passage } from './passages.ts';

/** The coverage needed in each case, at the default `prefetch_min_coverage`. They scale with that setting. */
export const COVERAGE = {
  default: 0.3,
  question: 0.5,
  oneWord: 0.45,
  statement: 0.6,
  companion: 0.35,
  most: 0.9,
};
/** How much a lacking word counts against a fact. One that no fact holds may be another word for the thing. */
const DISCOUNT = { optional: 0.3, unknown: 0.7 };
/** No fact can cover a long sentence, so only its weightiest gaps count. */
const GAPS_COUNTED = 4;

export interface GateRules {
  minCoverage: number;
  textOf(id: number): string;
}

/** One fact against one passage. */
export interface TermMatch {
  id: number;
  score: number;
  held: Clue[];
  lacking: Clue[];
  coverage: number;
  covers(share: number): boolean;
  /** It holds the little that is asked even of a fact with a striking match. */
  touches: boolean;
  text(): string;
  /** False if a time is asked for and the fact gives none. */
  couldAnswer(): boolean;
}

export const sum = (clues: Clue[], value: (clue: Clue) => number): number =>
  clues.reduce((total, clue) => total + value(clue), 0);
export const substance = ({ rarity, strength }: Clue): number => rarity * strength;

/** The segmenter cuts a word that it does not know into characters, which are one gap and not several. */
function isScrap({ word, known }: Clue, before: Clue | undefined): boolean {
  if (!before || known || before.known || before.word.end !== word.start) return false;
  return word.unspaced && word.text.length === 1 && before.word.text.length === 1;
}

function coverageOf(
  clues: Clue[],
  minCoverage: number,
): Pick<TermMatch, 'held' | 'lacking' | 'coverage' | 'covers' | 'touches'> {
  const weight = (clue: Clue): number => {
    if (isHeld(clue.strength)) return clue.weight;
    return clue.weight * (clue.optional ? DISCOUNT.optional : clue.known ? 1 : DISCOUNT.unknown);
  };
  const held = clues.filter((clue) => isHeld(clue.strength));
  const lacking = clues.filter((clue, at) => !isHeld(clue.strength) && !isScrap(clue, clues[at - 1]));
  const counted = [...held, ...[...lacking].sort((a, b) => weight(b) - weight(a)).slice(0, GAPS_COUNTED)];
  const coverage = sum(counted, (clue) => weight(clue) * clue.strength) / sum(counted, weight);
  const scale = minCoverage / COVERAGE.default;
  const covers = (share: number): boolean =>
    coverage >= Math.max(minCoverage, Math.min(COVERAGE.most, share * scale));
  return { held, lacking, coverage, covers, touches: coverage >= minCoverage ** 2 };
}

export function measure(
  passage: Passage,
  evidence: Evidence,
  { minCoverage, textOf }: GateRules,
): TermMatch[] {
  return cluesOf(passage, evidence).map((clues, at) => {
    const { id = 0, score = 0 } = evidence.hits[at] ?? {};
    const couldAnswer = (): boolean => !passage.wantsTime || readWords(textOf(id)).some(tellsTime);
    return { id, score, text: () => textOf(id), couldAnswer, ...coverageOf(clues, minCoverage) };
  });
}
