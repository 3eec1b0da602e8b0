import type { Day } from './days.ts';
import type { Span } from './facts.ts';
import type { Finding } from './findings.ts';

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
