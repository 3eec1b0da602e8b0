import { STRENGTH, STRONG } from '../../index/words/term.ts';
import { meansSpeaker } from '../../text/speaker.ts';
import { readWords } from '../../text/words.ts';
import { type Clue, isCapitalised, RARITY } from './clues.ts';
import { COVERAGE, type TermMatch } from './coverage.ts';
import type { Passage } from './passages.ts';

/** Rarity tells too, as some scripts have no capitals and some typists use none. */
const isName = (clue: Clue): boolean =>
  isCapitalised(clue) || clue.rarity >= (/^\p{Ll}/u.test(clue.word.text) ? 1 : RARITY.name);

/** "Where was Lena born?" is not answered by when someone else was. */
export const isAboutAnother = ({ lacking }: TermMatch): boolean =>
  lacking.some((clue) => !clue.optional && isName(clue) && clue.known && clue.holders >= 3);

/** "Where do I work?" has one everyday word, but a fact on the user's work shares its subject too. */
const sharesSpeaker = (sole: Clue, { text }: TermMatch, { open, aboutSpeaker }: Passage): boolean =>
  open &&
  aboutSpeaker &&
  sole.strength >= STRONG &&
  sole.holders <= 3 &&
  readWords(text()).some(meansSpeaker);

/** The fact has the word's opening, as "bicicleta" has "bici". Too slight to search by, it can still choose. */
function echoes({ word: { key } }: Clue, text: string): boolean {
  const keys = readWords(text).map((word) => word.key);
  return (
    key.length >= 4 && keys.some((own) => own.startsWith(key.slice(0, 4)) || own.includes(key.slice(0, 5)))
  );
}

/** "Which car…?" is often answered by a make, or another name that was not asked for. */
const namesAnother = (sole: Clue, text: string): boolean =>
  readWords(text).some((word) => isCapitalised({ word }) && !word.key.startsWith(sole.word.key.slice(0, 3)));

/** "What is Nora's phone number?": her name alone cannot choose among the things that are known of her. */
function isOnlyWho(sole: Clue, { lacking, couldAnswer, text }: TermMatch, { requests }: Passage): boolean {
  if (requests || !(sole.named || isCapitalised(sole))) return false;
  const asked = lacking.filter((clue) => clue.rarity >= RARITY.topic);
  const isHinted = (clue: Clue): boolean =>
    clue.strength > 0 || echoes(clue, text()) || (clue.optional && namesAnother(sole, text()));
  return !couldAnswer() || (sole.holders > 1 && asked.length > 0 && !asked.some(isHinted));
}

/** One shared word is enough only if it is plainly the topic, and little else was asked. */
export function oneWordSuffices(sole: Clue, match: TermMatch, passage: Passage): boolean {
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
    return lacking.length === 0 && (plain || passage.requests || sharesSpeaker(sole, match, passage));
  }
  if (isOnlyWho(sole, match, passage)) return false;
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
