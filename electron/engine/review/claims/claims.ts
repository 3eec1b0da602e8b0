import type { Span } from '../../../../shared/facts.ts';
import { type Language, rolesOf } from '../../../text/languages.ts';
import type { Sense } from './lexicon/lexicon.ts';

/** One thing that a claim mentions. */
export interface Term extends Span {
  id: string;
  /** Folded, as it stands in the text. */
  word: string;
  kind: 'word' | 'name' | 'number' | 'duration' | 'weekday' | 'month';
  sense: Sense | undefined;
  /** The set of alternatives that it is one of. */
  among: string | undefined;
  /** A capitalised word as it is spelt, since Mario and Maria have one stem. */
  spelling: string | undefined;
  /** The function word or comma before it. Empty if it carries on the phrase of the term before. */
  link: string;
  negated: boolean;
  /** Counted from 0. Later ones are asides: "…, not coffee", "… because …". */
  clause: number;
}

/** What a fact says, as far as that can be read without a model. */
export interface Claim {
  language: Language;
  terms: Term[];
  /** How many of the first terms are the subject. None when it is the user, or an order is given. */
  subject: number;
  /** The subject is followed by "is", a colon or the like. */
  copula: boolean;
  /** Where it says "not" or the like. */
  negations: Span[];
  /** Its function words, but for articles and those that a lexicon explains. */
  smallWords: string[];
  /** The text, if it was too long to be read to its end. */
  unread: string | undefined;
  /** Which of `past`, `also` and `became` it says of itself. */
  marks: Sense[];
  /** It says "was" of a state, which may be over. */
  was: boolean;
  /** It tells of something that happened, which other events do not contradict. */
  event: boolean;
}

const VERBS: (Sense | undefined)[] = ['live', 'work', 'use', 'prefer', 'like', 'dislike', 'single', 'many'];
export const isVerb = (term: Term): boolean => VERBS.includes(term.sense);

export const isAttribute = ({ sense }: Term): boolean => sense === 'attribute' || sense === 'thing';

/** These put the verb, and its negation, last. */
const VERB_LAST: Language[] = ['ja', 'ko', 'hi', 'bn', 'tr'];
export const putsVerbLast = ({ language }: Claim): boolean => VERB_LAST.includes(language);

/** Whether a term is one of a list: "tea and coffee". */
export const isListed = ({ language }: Claim, { link }: Term): boolean =>
  rolesOf(language).get(link) === 'and';
