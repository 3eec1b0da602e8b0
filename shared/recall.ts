import type { Day } from './days.ts';
import type { Ref } from './entries.ts';
import type { Span } from './facts.ts';
import type { Finding } from './findings.ts';
import type { Unsent } from './notes.ts';

/** Facts in one block. */
export const MOST_RECALLED = 5;

/** What became of a fact that came near a message. All but the first leave it out of the block. */
export type RecallOutcome =
  | 'recalled'
  | 'quarantined'
  | 'low_trust'
  | 'ended'
  /** Only an earlier wording matches. */
  | 'replaced'
  | 'weak'
  /** It is about someone else than the message asks about. */
  | 'other_person'
  /** It has the words, but the models find that it does not answer. */
  | 'unrelated'
  /** A better fact says the same. */
  | 'restated'
  | 'budget'
  /** Five better facts filled the block. */
  | 'outranked'
  /** The conversation was shown it in its last turns. */
  | 'repeat';

export interface ExplainedFact {
  factId: number;
  content: string;
  outcome: RecallOutcome;
  trust: number;
  /** Relevance times trust and decay. */
  score: number;
  /** The share of its sentence's weight that the fact holds, in 0..1. */
  coverage: number;
  /** The models let it in, and its words would not have. */
  byMeaning: boolean;
  /** What age has left of its weight: 1 without decay. */
  decay: number;
  /** The words of the message that it holds, and those that it lacks. */
  held: string[];
  lacking: string[];
  matches: Span[];
  findings: Finding[];
  /** When an ended or replaced wording stopped being current. */
  until: Day | null;
}

export interface RecallPreview {
  /** Empty when nothing would be injected. */
  block: string;
  tokens: number;
  /** The words that were looked up. None for a greeting. */
  words: string[];
  recalled: ExplainedFact[];
  missed: ExplainedFact[];
  settings: { minTrust: number; maxTokens: number; decayHalfLife: number };
}

/**
 * Whose choice is predicted: that of the provider bundled with Hermes, of the catalog plugin, or our own
 * through the guard. With `none` no fact of this store is sent.
 * With `unknown` the agent has a provider that we cannot predict.
 */
export type Ranking = 'bundled' | 'catalog' | 'palimpsest' | 'none' | 'unknown';

export interface Recaller {
  ranking: Ranking;
  /** The provider is one whose choice we reproduce. Otherwise the facts are an estimate. */
  exact: boolean;
  /** For people: who chooses, and what we could not check. */
  basis: string;
}

export interface SentFact {
  factId: number;
  content: string;
  trust: number;
  findings: Finding[];
}

export interface PromptNote {
  ref: Ref;
  file: string;
  content: string;
  findings: Finding[];
  unsent: Unsent | null;
}

/** What the agent would send with the first message of a new chat. */
export interface Prediction extends Recaller {
  /** In the order of the block. */
  facts: SentFact[];
  /** The provider's text, secrets and all. Empty without facts. */
  block: string;
  /** They are in the prompt, whatever the message. Null for a file that no profile reads. */
  notes: PromptNote[] | null;
  /** The recent notes that the guard adds to its block. */
  recent: PromptNote[];
  /** Why a notes file could not be read. */
  unreadable: string[];
}
