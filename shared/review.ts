import type { Proposal } from './consolidation.ts';
import type { Timestamp } from './days.ts';
import type { Ref, Seen } from './entries.ts';
import type { Span } from './facts.ts';
import type { EntryRow } from './listing.ts';

/** In the order in which the inbox lists them. */
export const REVIEW_KINDS = [
  'returned',
  'conflict',
  'duplicate',
  'related',
  'passed',
  'junk',
  'low_trust',
  'inferred',
  'proposal',
] as const;
export type ReviewKind = (typeof REVIEW_KINDS)[number];
export type ReviewCounts = Record<ReviewKind, number>;

/** The kinds whose entries are about the same thing. A pair may move between them, and a dismissal covers all. */
export const isAboutOneThing = (kind: string): boolean => ['conflict', 'duplicate', 'related'].includes(kind);

export type ConflictReason = 'value' | 'number' | 'day' | 'negation';
export type JunkReason = 'question' | 'request' | 'reaction' | 'fragment' | 'output';
/** A day gone by; a word such as "currently"; work in progress; a path that does not last. */
export type PassedReason = 'date' | 'moment' | 'in_progress' | 'temporary';

/** An entry as the user saw it. A fact in a store with no history has no versions, so `mark` stands for its text. */
export type Judged = Seen & { mark?: string | undefined };

export interface ReviewItem {
  kind: ReviewKind;
  /**
   * Entries of any kind, notes too. A conflict has two and `related` two or more, the oldest first. Of duplicates,
   * the best to keep is first. Only a proposal may have none.
   */
  facts: Judged[];
  /** Tells apart items of one kind that name the same entries, or none. It holds no memory text and no space. */
  id?: string;
  /** From 0 to 1. Within a kind, the surest come first. An item without it is sure. */
  sureness?: number;
  /** For each of `facts`, the words that the item is about: the claim that is alike, or the day gone by. */
  spans?: Span[][];
  /** For each side of a conflict, the other facts that say the same. */
  copies?: Judged[][];
  reason?: ConflictReason | JunkReason | PassedReason;
  forgottenAt?: Timestamp;
  /** It is back in other wording, and this watch saw a name or a secret in it. */
  watch?: string;
  proposal?: Proposal;
}

export const KIND_NAMES: Record<ReviewKind, string> = {
  returned: 'Forgotten, but back',
  conflict: 'Conflicts',
  duplicate: 'Duplicates',
  related: 'About the same thing',
  passed: 'May have passed',
  junk: 'Junk',
  low_trust: 'Low trust',
  inferred: 'Unconfirmed inferences',
  proposal: 'Proposals',
};

/** A sentence or clause of an entry. */
export interface ComparedClaim extends Span {
  /** The other entries of the item that seem to say nothing on this matter. */
  missingFrom: Ref[];
}

/** An entry as the inbox shows it. `matches` are the words in which it differs from the others. */
export type Evidence = EntryRow & {
  /** 0 tells nothing: not every provider counts. */
  recalls: number;
  confirmations: number;
  /** They cover its text, in order. */
  claims: ComparedClaim[];
};

export interface InboxEntry extends ReviewItem {
  /** Stays the same while the item is about the same versions. */
  key: string;
  /** The first two facts. */
  rows: Evidence[];
}

export interface Inbox {
  counts: ReviewCounts;
  /** The first `LIMITS.reviewItems`. Others move up as these are decided. */
  entries: InboxEntry[];
  dismissed: number;
  canMerge: boolean;
  /** Whether the store keeps history. Without it, a fact that gives way is deleted. */
  canEnd: boolean;
  minTrust: number;
}

export const CHANGE_KINDS = ['added', 'changed', 'ended'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface Change {
  ref: Ref;
  /** Of a fact. */
  factId?: number;
  /** Null for a change if the earlier wording is not on record. */
  before: EntryRow | null;
  after: EntryRow | null;
  /** What it said at some time in the period, and lost in a rewrite. Secrets are masked. */
  dropped: string[];
  /** It had ended, and a revert brought it back. */
  cameBack: boolean;
  /** A start or an end is unknown, so it may have happened outside the period. */
  uncertain: boolean;
}

export interface Changes {
  /** Null for two days. */
  since: { moment: Timestamp; firstLook: boolean } | null;
  readAt: Timestamp;
  /** Each has its latest `LIMITS.page` changes. */
  groups: Record<ChangeKind, { total: number; changes: Change[] }>;
  forgotten: number;
  /** Why changes to notes, skills or facts may be missing. */
  unknown: string | null;
}

/** What taking back does to an entry: `added` ones end, `added_ended` ones can only be forgotten, `edited` and `removed` ones go back to `earlier`, the rest stay. */
export interface Contribution {
  outcome:
    | 'added'
    | 'added_ended'
    | 'edited'
    | 'removed'
    | 'edited_since'
    | 'unknown_before'
    | 'shared'
    | 'over';
  row: EntryRow;
  earlier: EntryRow | null;
}
