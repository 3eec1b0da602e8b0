import type { Evidence } from '../../search/search-index.ts';
import { STRENGTH, STRONG } from '../../search/term.ts';
import type { Word } from '../../text/words.ts';
import { type Clue, cluesOf, isHeld } from './clues.ts';
import type { Passage } from './passages.ts';

/** Whether a fact bears on a message closely enough to be put before the model unasked. */
export interface Verdict {
  id: number;
  score: number;
  passes: boolean;
  /** The share of the passage's weight that the fact holds. */
  coverage: number;
  held: Word[];
  lacking: Word[];
}

/** The coverage needed in each case, at the default `prefetch_min_coverage`. They scale with that setting. */
const COVERAGE = { default: 0.3, question: 0.5, oneWord: 0.45, statement: 0.6, companion: 0.35, most: 0.9 };
/** How much a lacking word counts against a fact. One that no fact holds may be another word for the thing. */
const DISCOUNT = { optional: 0.3, unknown: 0.7 };
/** The summed rarity of the words held: everyday words alone prove little, and two rare ones a lot. */
const SUBSTANCE = { word: 0.35, question: 0.9, statement: 1.3, ample: 1.7 };
const RARITY = { topic: 0.58, name: 0.8, rare: 0.9 };
/** No fact can cover a long sentence, so only its weightiest gaps count. */
const GAPS_COUNTED = 4;

interface Match {
  held: Clue[];
  lacking: Clue[];
  coverage: number;
  covers(share: number): boolean;
}

const sum = (clues: Clue[], value: (clue: Clue) => number): number =>
  clues.reduce((total, clue) => total + value(clue), 0);
const substance = ({ rarity, strength }: Clue): number => rarity * strength;

function matchOf(clues: Clue[], minCoverage: number): Match {
  const weight = (clue: Clue): number => {
    if (isHeld(clue.strength)) return clue.weight;
    return clue.weight * (clue.optional ? DISCOUNT.optional : clue.known ? 1 : DISCOUNT.unknown);
  };
  const held = clues.filter((clue) => isHeld(clue.strength));
  const lacking = clues.filter((clue) => !isHeld(clue.strength));
  const counted = [...held, ...[...lacking].sort((a, b) => weight(b) - weight(a)).slice(0, GAPS_COUNTED)];
  const coverage = sum(counted, (clue) => weight(clue) * clue.strength) / sum(counted, weight);
  const scale = minCoverage / COVERAGE.default;
  const covers = (share: number): boolean =>
    coverage >= Math.max(minCoverage, Math.min(COVERAGE.most, share * scale));
  return { held, lacking, coverage, covers };
}

/** "qx-7", "C++" or "report.pdf", as written. A bare number or a time identifies nothing. */
const isIdentifier = ({ word, strength }: Clue): boolean =>
  strength > STRENGTH.pieces && /^\p{L}.*[\d_.:/@+#]|^\d+\p{L}+\d/u.test(word.key);

const isName = ({ word, rarity }: Clue): boolean =>
  rarity >= RARITY.name || (word.start > 0 && /^\p{Lu}/u.test(word.text) && !word.languages.includes('de'));

/** One shared word is enough only if it is plainly the topic, and little else was asked. */
function oneWordSuffices(sole: Clue, { lacking, covers }: Match, passage: Passage): boolean {
  if (passage.personal || sole.strength <= STRENGTH.typo) return false;
  const missed = lacking.filter((clue) => !clue.optional);
  // "Where was Lena born?" is not answered by when someone else was.
  if (missed.some((clue) => isName(clue) && clue.known && clue.holders >= 3)) return false;
  if (!passage.asks) return sole.rarity >= RARITY.rare && sole.holders <= 3 && covers(COVERAGE.statement);
  if (sole.rarity < RARITY.topic) return lacking.length === 0 && sole.holders <= 2 && sole.rarity >= 0.45;
  const [gap, ...more] = missed;
  if (!gap)
    return covers(COVERAGE.default) && (lacking.length === 0 || sole.holders <= (isName(sole) ? 5 : 2));
  // What comes first is the subject, which a fact may call by another name. What follows is what is asked.
  const mostHolders = gap.word.start < sole.word.start ? 2 : 1;
  return more.length === 0 && sole.holders <= mostHolders && covers(COVERAGE.oneWord);
}

function suffices(match: Match, passage: Passage): boolean {
  const { held, covers } = match;
  if (held.some(isIdentifier)) return true;
  const telling = held.filter((clue) => !clue.tied && substance(clue) >= SUBSTANCE.word);
  const sole = telling[0] ?? held[0];
  if (telling.length < 2) return sole !== undefined && oneWordSuffices(sole, match, passage);
  const total = sum(held, substance);
  if (total >= SUBSTANCE.ample && covers(COVERAGE.default)) return true;
  return passage.asks && !passage.personal
    ? total >= SUBSTANCE.question && covers(COVERAGE.question)
    : total >= SUBSTANCE.statement && covers(COVERAGE.statement);
}

/** Once a question has an answer, the few other facts on its rarest topic may complete that answer. */
const isCompanion = ({ held, covers }: Match): boolean =>
  covers(COVERAGE.companion) &&
  held.some((clue) => clue.strength >= STRONG && clue.holders <= 3 && clue.rarity >= RARITY.topic);

export function judge(passage: Passage, evidence: Evidence, minCoverage: number): Verdict[] {
  const matches = cluesOf(passage, evidence).map((clues) => matchOf(clues, minCoverage));
  const passing = matches.map((match) => suffices(match, passage));
  const answered = passage.asks && !passage.personal && passing.includes(true);
  return matches.map((match, at) => ({
    id: evidence.hits[at]?.id ?? 0,
    score: evidence.hits[at]?.score ?? 0,
    passes: passing[at] || (answered && isCompanion(match)),
    coverage: match.coverage,
    held: match.held.map((clue) => clue.word),
    lacking: match.lacking.map((clue) => clue.word),
  }));
}
