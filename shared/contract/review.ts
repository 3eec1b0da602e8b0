import { z } from 'zod';
import type { Day } from '../days.ts';
import { LIMITS } from '../limits.ts';
import {
  type Changes,
  type Contribution,
  type Evidence,
  type Inbox,
  REVIEW_KINDS,
  type ReviewItem,
} from '../review.ts';
import { anyway, call, day, entries, id, job, memory, name, ref, seen, text } from './call.ts';
import type { BulkOutcome } from './memory.ts';
import type { DraftCheck } from './notes.ts';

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
