import { z } from 'zod';
import type { Day, Timestamp } from '../days.ts';
import type { Ref, Seen } from '../entries.ts';
import type { Span } from '../facts.ts';
import { LIMITS } from '../limits.ts';
import type { EntryRow } from '../listing.ts';
import { anyway, call, day, entries, id, job, memory, name, ref, seen, text } from './call.ts';
import type { Proposal } from './consolidation.ts';
import type { BulkOutcome } from './memory.ts';
import type { DraftCheck } from './notes.ts';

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

const authorKind = z.enum(['session', 'chat', 'author']);
export type AuthorKind = z.infer<typeof authorKind>;

/** A session, chat or author. The ids of the last two count only within a platform. */
const author = z.object({ kind: authorKind, id: name, platform: name.nullable() });
export type Author = z.infer<typeof author>;

export interface AuthorSummary extends Author {
  userName: string | null;
  facts: number;
  notes: number;
  skills: number;
  firstDay: Day;
  lastDay: Day;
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

const judged = z.union([
  z.object({
    ref,
    seq: id,
    mark: z
      .string()
      .regex(/^[0-9a-f]{1,64}$/)
      .optional(),
  }),
  seen,
]);
const facts = z.array(judged).min(1).max(LIMITS.batch);
const kind = z.enum(REVIEW_KINDS);

/** `keep` takes the new text, and `facts` go. */
const rewrite = z.object({
  kind: z.literal('rewrite'),
  keep: judged,
  facts: z.array(judged).max(LIMITS.batch),
  content: text(LIMITS.message),
});
export type Rewrite = z.infer<typeof rewrite>;

/** What saving a rewrite would come to. */
export interface RewriteCheck extends Pick<DraftCheck, 'problem' | 'unsent'> {
  /** The characters in the fact, or in the note's whole file. */
  used: number | null;
  limit: number;
}

export interface Decided extends BulkOutcome {
  /** The facts that went were deleted, as their store keeps no history. */
  deleted: boolean;
  notices?: string[];
}

const verdict = z.discriminatedUnion('kind', [
  /** `facts` were true until `keep` took over. */
  z.object({ kind: z.literal('changed'), keep: judged, facts }),
  /** `facts` were never true. */
  z.object({ kind: z.literal('wrong'), keep: judged, facts }),
  z.object({ kind: z.literal('merge'), keep: judged, facts }),
  z.object({ kind: z.literal('end'), keep: judged.optional(), facts }),
  /** Confirms an inference, and lifts low trust to that of a new fact. */
  z.object({ kind: z.literal('true'), facts }),
  rewrite,
]);
export type Verdict = z.infer<typeof verdict>;

export const reviewCalls = {
  /** It never waits for a large store to be read. Until then the count is null, or the last one known. */
  'review.count': call(memory).returns<{ count: number | null; stale: boolean }>(),
  'review.inbox': call({ ...memory, kind: kind.optional(), job }).returns<Inbox>(),
  'review.returned': call(memory).returns<ReviewItem[]>(),
  /** Each is set against the first. */
  'review.evidence': call({ ...memory, ...entries }).returns<Evidence[]>(),
  /** A fact that has moved past the `seq` that the user saw is skipped. */
  'review.decide': call({ ...memory, verdict, job, anyway }).returns<Decided>(),
  'review.check': call({ ...memory, verdict: rewrite }).returns<RewriteCheck>(),
  'review.dismiss': call({
    ...memory,
    items: z
      .array(
        z.object({
          kind,
          facts: z.array(judged).max(LIMITS.batch),
          id: z
            .string()
            .regex(/^\S{1,200}$/)
            .optional(),
        }),
      )
      .max(LIMITS.batch),
    dismissed: z.boolean(),
  }).returns<{ warning: string } | undefined>(),
  'review.restoreDismissed': call(memory).returns<void>(),

  /** Between the ends of two days, or else since the user last looked. */
  'review.changes': call({
    ...memory,
    days: z.object({ from: day, to: day, clock: z.enum(['held', 'believed']) }).optional(),
  }).returns<Changes>(),
  'review.looked': call({
    ...memory,
    at: z
      .string()
      .regex(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/)
      .nullable(),
  }).returns<void>(),

  'review.teachers': call({ ...memory, kind: authorKind }).returns<AuthorSummary[]>(),
  'review.taught': call({ ...memory, teacher: author }).returns<Contribution[]>(),
  /** Reverts the author's edits among `facts`, and ends its additions. */
  'review.takeBack': call({ ...memory, teacher: author, facts, job }).returns<BulkOutcome>(),
};
