import type { Evidence } from '../../search/search-index.ts';
import { STRENGTH, STRONG } from '../../search/term.ts';
import { fold } from '../../text/fold.ts';
import type { Word } from '../../text/words.ts';
import type { Clue } from './clues.ts';
import { COVERAGE, type GateRules, type Match, measure, substance, sum } from './coverage.ts';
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

/** The summed rarity of the words held: everyday words alone prove little, and two rare ones a lot. */
const SUBSTANCE = { word: 0.35, question: 0.9, task: 1.05, statement: 1.3, ample: 1.7 };
const RARITY = { slight: 0.45, everyday: 0.5, topic: 0.58, name: 0.8, rare: 0.9 };
/** Content words in a sentence that is more than small talk. */
const LONG = 3;

/** "qx-7", "C++" or "report.pdf", as written. A bare number or a time identifies nothing. */
const isIdentifier = ({ word, strength }: Clue): boolean =>
  strength > STRENGTH.pieces && /^\p{L}.*[\d_.:/@+#]|^\d+\p{L}+\d/u.test(word.key);

/** German gives every noun a capital. */
const isCapitalised = ({ word }: Clue): boolean =>
  word.start > 0 && /^\p{Lu}/u.test(word.text) && !word.languages.includes('de');

/** Rarity tells too, as some scripts have no capitals and some typists use none. */
const isName = (clue: Clue): boolean =>
  isCapitalised(clue) || clue.rarity >= (/^\p{Ll}/u.test(clue.word.text) ? 1 : RARITY.name);

/** "Where was Lena born?" is not answered by when someone else was. */
const isAboutAnother = ({ lacking }: Match): boolean =>
  lacking.some((clue) => !clue.optional && isName(clue) && clue.known && clue.holders >= 3);

/** One shared word is enough only if it is plainly the topic, and little else was asked. */
function oneWordSuffices(sole: Clue, match: Match, passage: Passage): boolean {
  const { lacking, covers, couldAnswer } = match;
  if (passage.personal || sole.incidental || sole.strength <= STRENGTH.typo || isAboutAnother(match))
    return false;
  if (!passage.asks) {
    const standsOut =
      sole.strength >= STRONG &&
      (sole.word.unspaced || sole.word.text.length > 2) &&
      lacking.every((clue) => clue.rarity < RARITY.name);
    const needed = standsOut ? COVERAGE.companion : COVERAGE.statement;
    return sole.rarity >= RARITY.rare && sole.holders <= 3 && covers(needed);
  }
  if (sole.rarity < RARITY.topic) {
    const plain = sole.rarity >= RARITY.slight && (passage.open || sole.holders <= 2);
    return lacking.length === 0 && (plain || passage.requests);
  }
  const [gap, ...more] = lacking.filter((clue) => !clue.optional);
  if (!gap)
    return covers(COVERAGE.default) && (lacking.length === 0 || sole.holders <= (isName(sole) ? 5 : 2));
  // The topic is elsewhere if this word only names the kind of answer, or if other facts hold a rarer one.
  const namesKind = passage.focus.has(sole.word) && gap.rarity >= RARITY.slight;
  if (more.length > 0 || namesKind || (gap.known && gap.rarity > sole.rarity)) return false;
  // "What is Nora's salary?" is not answered by the one thing that is known of her.
  const asksMore = gap.rarity >= RARITY.topic && gap.word.start > sole.word.start;
  if (isCapitalised(sole) && (asksMore || !passage.open)) return false;
  // What comes first is the subject, which a fact may call by another name. What follows is what is asked.
  const mostHolders = gap.word.start < sole.word.start ? 2 : 1;
  return sole.holders <= mostHolders && covers(COVERAGE.oneWord) && couldAnswer();
}

/** It holds the topic and another word, and lacks only everyday words or ones that it spells in part. */
function isComplete({ held, lacking, covers, couldAnswer }: Match): boolean {
  const matters = (clue: Clue): boolean =>
    !clue.optional && clue.rarity >= RARITY.everyday && (clue.known || clue.strength === 0);
  const own = held.filter((clue) => !clue.tied && !clue.incidental);
  const hasTopic = own.some((clue) => clue.strength >= STRONG && clue.rarity >= RARITY.topic);
  return own.length >= 2 && hasTopic && !lacking.some(matters) && covers(COVERAGE.default) && couldAnswer();
}

/** A long sentence shares little with any fact, but "the order service" in both is no chance meeting. */
function sharesPhrase({ held, lacking, touches, text }: Match): boolean {
  if (!touches || held.length + lacking.length < LONG) return false;
  const own = held.filter((clue) => clue.strength >= STRONG && !clue.tied && !clue.incidental);
  return own.slice(1).some((second, at) => {
    const first = own[at] ?? second;
    const isPair = second.word.start - first.word.end === 1 && Math.min(first.holders, second.holders) <= 3;
    return isPair && fold(text()).includes(fold(`${first.word.text} ${second.word.text}`));
  });
}

function suffices(match: Match, passage: Passage): boolean {
  const { held, covers } = match;
  if (held.some(isIdentifier) || (!passage.open && sharesPhrase(match))) return true;
  const total = sum(held, substance);
  const question = passage.asks && !passage.personal;
  const whole = match.lacking.length === 0 && held.some((clue) => !clue.incidental);
  if (whole && held.length > 1 && total >= (question ? SUBSTANCE.question : SUBSTANCE.statement)) return true;
  const weighty = held.filter((clue) => !clue.tied && substance(clue) >= SUBSTANCE.word);
  const hasTopic = weighty.some((clue) => !clue.incidental && substance(clue) >= RARITY.name);
  const telling = weighty.filter((clue) => hasTopic || !clue.incidental);
  const sole = telling[0] ?? held[0];
  if (telling.length < 2) return sole !== undefined && oneWordSuffices(sole, match, passage);
  if (total >= SUBSTANCE.ample && covers(COVERAGE.default)) return true;
  if (question) return total >= SUBSTANCE.question && covers(COVERAGE.question);
  // A task names much that no fact holds. Two words that few facts have are no chance meeting.
  const singled = telling.filter((clue) => clue.holders <= 3 && clue.strength >= STRONG).length >= 2;
  return singled
    ? total >= SUBSTANCE.task && covers(COVERAGE.companion)
    : total >= SUBSTANCE.statement && covers(COVERAGE.statement);
}

/** Once a question has an answer, the few other facts on its rarest topic may complete that answer. */
function isCompanion(match: Match, passage: Passage): boolean {
  const isTopic = (clue: Clue): boolean =>
    clue.strength >= STRONG && clue.holders <= 3 && clue.rarity >= RARITY.topic;
  // Other facts about a person are wanted only if the person is what was asked about.
  const topics = match.held.filter((clue) => isTopic(clue) && (passage.requests || !isCapitalised(clue)));
  return topics.length > 0 && match.covers(COVERAGE.companion) && !isAboutAnother(match);
}

export function judge(passage: Passage, evidence: Evidence, rules: GateRules): Verdict[] {
  const matches = measure(passage, evidence, rules);
  const question = passage.asks && !passage.personal;
  // Everyday words can single a fact out, but only if they do.
  const complete = question ? matches.filter(isComplete) : [];
  const answers = matches.filter(
    (match) => suffices(match, passage) || (complete.length <= 2 && complete.includes(match)),
  );
  return matches.map((match) => ({
    id: match.id,
    score: match.score,
    passes: answers.includes(match) || (question && answers.length > 0 && isCompanion(match, passage)),
    coverage: match.coverage,
    held: match.held.map((clue) => clue.word),
    lacking: match.lacking.map((clue) => clue.word),
  }));
}
