/**
 * A language's closed classes of words, separated by spaces; `_` joins the words of a phrase.
 *
 * Published stop-word lists mix in words such as "work", "home" and "computer", which are just what a
 * memory holds, and do not tell a question from a greeting. So these lists are our own (model-written),
 * and hold no topic: how much any other word says comes from its frequency.
 */
export interface Grammar {
  /** Articles, pronouns, prepositions, conjunctions, auxiliaries, negations and particles. */
  function: string;
  /** "And" and "or". */
  and: string;
  question: string;
  /** Question words that ask for a time. */
  when: string;
  /** Particles that make a yes-or-no question. */
  whether?: string;
  /** Question words whose neighbour names the kind of answer: "which breed", "how often". */
  which: string;
  /** Ways to ask for what is remembered: "remind me". */
  request: string;
  /** Words that tie a sentence to the listener or to this moment: "you", "today", "how was". */
  present: string;
  /** Greetings, thanks, farewells and acknowledgements. */
  courtesy: string;
}

export type Role = keyof Grammar | 'content';

/** "Who", "when" or "which", as against a yes-or-no question. */
export const asksOpenly = (role: Role): boolean => role === 'question' || role === 'when' || role === 'which';
