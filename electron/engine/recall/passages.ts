import { asksOpenly } from '../../text/grammar/grammar.ts';
import { meansSpeaker } from '../../text/speaker.ts';
import type { Word } from '../../text/words.ts';

/** One sentence of a message, without its greetings and without the name of whoever is addressed. */
export interface Passage {
  /** As it was written. */
  text: string;
  /** Its content words. */
  words: Word[];
  /** It asks for something: a question, a request to remember, or bare keywords. */
  asks: boolean;
  /** It asks who, what or when, and not merely whether. */
  open: boolean;
  /** It asks in so many words for what is remembered: "remind me". */
  requests: boolean;
  /** It asks for a time. */
  wantsTime: boolean;
  /** It is about the listener or this moment: "Did you sleep well?" */
  personal: boolean;
  /** It is about the speaker: "Where do I work?" */
  aboutSpeaker: boolean;
  /** Words that only name the kind of answer, as "breed" does in "which breed". An answer may lack them. */
  focus: Set<Word>;
  /** For each word of "Dima and Sonya", the other. An answer may be about only one. */
  partners: Map<Word, Word>;
}

interface Sentence {
  clauses: Word[][];
  /** What follows its last word. */
  closing: string;
}

const SENTENCE_END = /[!?。！？؟।\n…]|\.(\s|$)/;
const CLAUSE_END = /[,;:，、；：،—–~]|\s-\s/;
const QUESTION_MARK = /[?？؟]/;
/** Russian leaves out "you", and says it by the verb's ending. */
const SECOND_PERSON = /..[еи]шь(ся)?$/;
/** Content words in a remark that is likely to be only sociable. */
const SHORT = 3;
/** In these languages the noun comes first: "breed what". */
const NOUN_FIRST = ['th', 'id'];

function sentencesOf(message: string, words: Word[]): Sentence[] {
  const sentences: Sentence[] = [];
  const clauses: Word[][] = [];
  const clause: Word[] = [];
  for (const [at, word] of words.entries()) {
    clause.push(word);
    const next = words[at + 1];
    const gap = message.slice(word.end, next?.start);
    const ends = !next || SENTENCE_END.test(gap);
    if (ends || CLAUSE_END.test(gap)) clauses.push(clause.splice(0));
    if (ends) sentences.push({ clauses: clauses.splice(0), closing: gap });
  }
  return sentences;
}

const isContent = (word: Word): boolean => word.role === 'content' && /[\p{L}\p{N}]/u.test(word.key);
const isOpen = ({ role }: Word): boolean => asksOpenly(role) || role === 'request';
const isAsking = (word: Word): boolean => isOpen(word) || word.role === 'whether';
const has = (words: Word[], role: Word['role']): boolean => words.some((word) => word.role === role);

/** Few enough words to be a name, ending in one that is not in lower case unless it stands alone. */
function couldBeName(words: Word[]): boolean {
  if (words.some(({ key }) => /\d/.test(key))) return false;
  if (words.every((word) => word.unspaced)) return words.map((word) => word.text).join('').length <= 12;
  return words.length <= 1 || (words.length <= 3 && !/^\p{Ll}/u.test(words.at(-1)?.text ?? ''));
}

/** "Hi Marina", or "Marina" beside a greeting or a "you". */
function onlyAddresses(clause: Word[], social: boolean): boolean {
  if (clause.some(isAsking) || !couldBeName(clause.filter(isContent))) return false;
  // One function word after it may be an honorific: さん, जी.
  return (
    has(clause, 'courtesy') || (social && clause.slice(0, Math.max(1, clause.length - 1)).every(isContent))
  );
}

/** A name set off by a comma at either end of a short sentence: "Sleep tight, Nora." */
function addresseeOf(clauses: Word[][]): Word[] | undefined {
  const isName = (clause: Word[]): boolean =>
    clause.every((word) => isContent(word) && !/^\p{Ll}/u.test(word.text)) && couldBeName(clause);
  const [first = [], last = []] = [clauses[0], clauses.at(-1)];
  // A capital proves more at the end of a sentence than at its start.
  const edges = /^\p{Lu}/u.test(last[0]?.text ?? '') ? [last, first] : [first, last];
  const edge = clauses.length > 1 ? edges.find(isName) : undefined;
  const rest = clauses.filter((clause) => clause !== edge).flat();
  // In "Nora, when is her ferry?" the name may as well be the topic.
  if (has(rest, 'when') || has(rest, 'request')) return undefined;
  return rest.filter(isContent).length > (rest.some(isOpen) ? 1 : SHORT) ? undefined : edge;
}

function focusOf(words: Word[]): Set<Word> {
  const focus = new Set<Word>();
  for (const [at, word] of words.entries()) {
    const neighbour = words[at + (NOUN_FIRST.includes(word.languages[0] ?? '') ? -1 : 1)];
    if (word.role === 'which' && neighbour && isContent(neighbour)) focus.add(neighbour);
  }
  return focus;
}

function partnersOf(words: Word[]): Map<Word, Word> {
  const partners = new Map<Word, Word>();
  for (const [at, word] of words.entries()) {
    if (word.role !== 'and') continue;
    const left = words[at - 1];
    const right = words.slice(at + 1, at + 3).find(isContent);
    if (left && right && isContent(left)) partners.set(left, right).set(right, left);
  }
  return partners;
}

function passageOf(message: string, { clauses, closing }: Sentence, alone: boolean): Passage {
  const all = clauses.flat();
  const marked = QUESTION_MARK.test(closing);
  const exclaims = /[!！]/.test(closing) && !marked;
  const bare = all.every(isContent);
  const greets = has(all, 'courtesy') || has(all, 'present');
  // A bare clause that is asked ("Thanks, backups?") is a topic, not a person.
  const topic = marked && !has(all, 'present') && !all.some(isAsking) ? clauses.at(-1) : undefined;
  const social = greets || (bare && !marked && (exclaims || !alone));
  const addressed = clauses.filter(
    (clause) => (clause !== topic || has(clause, 'courtesy')) && onlyAddresses(clause, social),
  );
  const addressee = addressed.length === 0 ? addresseeOf(clauses) : undefined;
  const kept = clauses.filter((clause) => clause !== addressee && !addressed.includes(clause)).flat();
  const words = kept.filter(isContent);
  const asks = marked || (!exclaims && (kept.some(isAsking) || (bare && alone && !/[.。]/.test(closing))));
  const sociable = has(kept, 'courtesy') && !kept.some(isAsking) && !marked;
  const named = addressee !== undefined || addressed.flat().some(isContent);
  const aside = named && words.length < SHORT && !kept.some(isOpen);
  return {
    text: alone ? message : (message.slice(all[0]?.start, all.at(-1)?.end) + closing).trim(),
    words,
    asks,
    open: kept.some(isOpen),
    requests: has(kept, 'request'),
    wantsTime: has(kept, 'when'),
    personal:
      (has(kept, 'present') || words.some(({ key }) => SECOND_PERSON.test(key)) || aside || sociable) &&
      !has(kept, 'request') &&
      !has(kept, 'when'),
    aboutSpeaker: kept.some(meansSpeaker),
    focus: focusOf(kept),
    partners: partnersOf(kept),
  };
}

/** The parts of a message that facts could bear on. None for a greeting or an acknowledgement. */
export function passagesOf(message: string, words: Word[]): Passage[] {
  const sentences = sentencesOf(message, words);
  return sentences
    .map((sentence) => passageOf(message, sentence, sentences.length === 1))
    .filter((passage) => passage.words.length > 0);
}
