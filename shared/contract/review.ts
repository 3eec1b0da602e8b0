import type { Timestamp } from '../days.ts';

/** In the order in which the inbox lists them. */
export const REVIEW_KINDS = ['returned', 'conflict', 'duplicate', 'junk', 'low_trust', 'inferred'] as const;
export type ReviewKind = (typeof REVIEW_KINDS)[number];
export type ReviewCounts = Record<ReviewKind, number>;

export type ConflictReason = 'value' | 'number' | 'day' | 'negation';
export type JunkReason = 'question' | 'request' | 'reaction' | 'fragment' | 'output';

/** A fact at the version that was looked at. */
export interface Seen {
  factId: number;
  seq: number;
}

export interface ReviewItem {
  kind: ReviewKind;
  /** A conflict has two, the older first. Of duplicates, the best to keep is first. */
  facts: Seen[];
  /** For each side of a conflict, the other facts that say the same. */
  copies?: Seen[][];
  reason?: ConflictReason | JunkReason;
  forgottenAt?: Timestamp;
}

export const KIND_NAMES: Record<ReviewKind, string> = {
  returned: 'Forgotten, but back',
  conflict: 'Conflicts',
  duplicate: 'Duplicates',
  junk: 'Junk',
  low_trust: 'Low trust',
  inferred: 'Unconfirmed inferences',
};

export const reviewCalls = {};
