import type { Evidence } from '../../index/words/search-index.ts';
import { STRENGTH, STRONG } from '../../index/words/term.ts';
import { fold } from '../../text/fold.ts';
import { tellsTime } from '../../text/time-words.ts';
import type { Word } from '../../text/words.ts';
import { type Clue, isCapitalised, RARITY } from './clues.ts';
import { COVERAGE, type GateRules, measure, substance, sum, type TermMatch } from './coverage.ts';
import { isAboutAnother, oneWordSuffices } from './one-word.ts';
import type { Passage } from './passages.ts';
import type { Asked } from './whom.ts';

/** Whether a fact bears on a message closely enough to be put before the model unasked. */
export interface Verdict {
  id: number;
  score: number;
  passes: boolean;
  /** The words alone would not have let it in. */
  byMeaning?: boolean;
  /** Why it is kept out, however well it matches. */
  barred?: 'other_person' | 'restated' | 'unrelated' | undefined;
  /** The share of the passage's weight that the fact holds. */
  coverage: number;
  held: Word[];
  lacking: Word[];
}

export interface Judgement {
  verdicts: Verdict[];
  /** By its words, it asks of one person what is known of another. */
  isMisplaced: boolean;
  /** It has a name that no fact holds, so a likeness of meaning proves nothing. */
  namesStranger: boolean;
}

/** The summed rarity of the words held: everyday words alone prove little, and two rare ones a lot. */
const SUBSTANCE = { word: 0.35, question: 0.9, task: 1.05, statement: 1.3, ample: 1.7 };
/** Content words in a sentence that is more than small talk. */
const LONG = 3;
/** Shares of a question, names aside: what keeps a person's own fact in, and what another's must hold beyond it. */
const MATTER = { enough: 0.5, lead: 0.15 };

/** "qx-7", "C++" or "report.pdf", as written. A bare number or a time identifies nothing. */
const isIdentifier = ({ word, strength }: Clue): boolean =>
  strength > STRENGTH.pieces && /^\p{L}.*[\d_.:/@+#]|^\d+\p{L}+\d/u.test(word.key);

/** It holds the topic and another word, and lacks only everyday words or ones that it spells in part. */
function isComplete({ held, lacking, covers, couldAnswer }: TermMatch): boolean {
  const matters = (clue: Clue): boolean =>
    !clue.optional && clue.rarity >= RARITY.everyday && (clue.known || clue.strength === 0);
  const own = held.filter((clue) => !clue.tied && !clue.incidental);
  const hasTopic = own.some((clue) => clue.strength >= STRONG && clue.rarity >= RARITY.topic);
  return own.length >= 2 && hasTopic && !lacking.some(matters) && covers(COVERAGE.default) && couldAnswer();
}

/** A long sentence shares little with any fact, but "the order service" in both is no chance meeting. */
function sharesPhrase({ held, lacking, touches, text }: TermMatch): boolean {
  if (!touches || held.length + lacking.length < LONG) return false;
  const own = held.filter((clue) => clue.strength >= STRONG && !clue.tied && !clue.incidental);
  return own.slice(1).some((second, at) => {
    const first = own[at] ?? second;
    const isPair = second.word.start - first.word.end === 1 && Math.min(first.holders, second.holders) <= 3;
    return isPair && fold(text()).includes(fold(`${first.word.text} ${second.word.text}`));
  });
}

function suffices(match: TermMatch, passage: Passage): boolean {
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
function isCompanion(match: TermMatch, passage: Passage): boolean {
  const isTopic = (clue: Clue): boolean =>
    clue.strength >= STRONG && clue.holders <= 3 && clue.rarity >= RARITY.topic;
  // Other facts about a person are wanted only if the person is what was asked about.
  const topics = match.held.filter(
    (clue) => isTopic(clue) && (passage.requests || !(clue.named || isCapitalised(clue))),
  );
  return topics.length > 0 && match.covers(COVERAGE.companion) && !isAboutAnother(match);
}

/** The share of a question that a fact holds, names aside. */
function matterHeld({ held, lacking }: TermMatch, { names }: Asked): number {
  const matter = (clues: Clue[]): Clue[] => clues.filter(({ word }) => !names.includes(word));
  const whole = sum(matter([...held, ...lacking]), ({ weight }) => weight);
  return whole > 0 ? sum(matter(held), ({ weight, strength }) => weight * strength) / whole : 0;
}

/** What was asked is known of someone else, so the person's own facts only brush it. */
function isMisplaced(own: TermMatch[], others: TermMatch[], asked: Asked): boolean {
  const best = (matches: TermMatch[]): number =>
    Math.max(0, ...matches.map((match) => matterHeld(match, asked)));
  return best(own) < MATTER.enough && best(others) - best(own) >= MATTER.lead;
}

export function judge(passage: Passage, evidence: Evidence, rules: GateRules, asked?: Asked): Judgement {
  const all = measure(passage, evidence, rules);
  const others = all.filter(({ id }) => asked?.otherIn(id));
  const own = all.filter((match) => !others.includes(match));
  const matches = asked && isMisplaced(own, others, asked) ? [] : own;
  const question = passage.asks && !passage.personal;
  // Everyday words can single a fact out, but only if they do.
  const complete = question ? matches.filter(isComplete) : [];
  const answers = matches.filter(
    (match) => suffices(match, passage) || (complete.length <= 2 && complete.includes(match)),
  );
  const companions =
    question && answers.length > 0 ? matches.filter((match) => isCompanion(match, passage)) : [];
  const verdicts = all.map(
    (match): Verdict => ({
      id: match.id,
      score: match.score,
      passes: answers.includes(match) || companions.includes(match),
      barred: others.includes(match) ? 'other_person' : undefined,
      coverage: match.coverage,
      held: match.held.map((clue) => clue.word),
      lacking: match.lacking.map((clue) => clue.word),
    }),
  );
  const isStranger = ({ word, near }: Evidence['terms'][number]): boolean =>
    near === 0 && isCapitalised({ word }) && !tellsTime(word) && !passage.text.startsWith(word.text);
  return { verdicts, isMisplaced: matches !== own, namesStranger: evidence.terms.some(isStranger) };
}
