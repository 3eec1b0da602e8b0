import { z } from 'zod';
import { CATEGORIES } from '../facts.ts';
import type { Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import type { Activity, Facets, FactDetail, FactPage, QuarantineItem } from '../listing.ts';
import { call, day, id, job, name, store, text } from './call.ts';

const trust = z.number().min(0).max(1);

const factQuery = z.object({
  search: text(LIMITS.query).optional(),
  /** Absent for the present. */
  asOf: z.object({ day, clock: z.enum(['held', 'believed']) }).optional(),
  categories: z.array(name).max(100).optional(),
  sources: z.array(name).max(100).optional(),
  minTrust: trust.optional(),
  maxTrust: trust.optional(),
  /** In the present only: whether the last versions of ended facts are listed. */
  ended: z.enum(['hide', 'show', 'only']).optional(),
  /** Absent: best match first in a search, else the most recently recorded first. */
  sort: z
    .object({
      by: z.enum(['content', 'category', 'since', 'recorded', 'trust', 'source', 'id']),
      descending: z.boolean(),
    })
    .optional(),
});
export type FactQuery = z.infer<typeof factQuery>;

const content = text(LIMITS.factText);
const labels = {
  category: z.enum(CATEGORIES).optional(),
  /** The user's own tags, comma-separated, without the keywords line. */
  tags: text(LIMITS.tags).optional(),
  keywords: z.array(name).max(100).optional(),
};
const target = { store, factId: id, revision: name };

/** Takes back one edit, while the fact is still at `revision`. */
const undoStep = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('revert'), factId: id, revision: name }),
  z.object({
    kind: z.literal('restore'),
    factId: id,
    revision: name,
    category: name,
    tags: text(LIMITS.message),
    trust: z.number(),
    helpfulCount: z.number().int(),
    /** The old text, in a file that has no history to revert by. */
    content: content.optional(),
  }),
]);
export type UndoStep = z.infer<typeof undoStep>;

export interface Edit {
  /** With `exists` and `past_version`, the fact that has or had the text. */
  factId: number;
  status:
    | 'added'
    | 'exists'
    | 'past_version'
    | 'changed'
    | 'resumed'
    | 'corrected'
    | 'unchanged'
    | 'updated'
    | 'ended'
    | 'reverted';
  /** Empty when there is nothing to take back, and after an add, which is undone by forgetting it. */
  undo: UndoStep[];
  /** The text matches this tombstone. */
  forgottenBefore?: { factId: number; forgottenAt: string };
}

const bulkAction = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('end'), validTo: day.optional() }),
  z.object({ kind: z.literal('category'), category: z.enum(CATEGORIES) }),
  z.object({ kind: z.literal('tag'), tag: name.min(1) }),
  z.object({ kind: z.literal('feedback'), helpful: z.boolean() }),
]);
export type BulkAction = z.infer<typeof bulkAction>;

export interface BulkOutcome {
  done: number[];
  skipped: { factId: number; reason: string }[];
  undo: UndoStep[];
}

export const factCalls = {
  'facts.page': call({
    store,
    query: factQuery,
    group: z.enum(['listed', 'undetermined']).default('listed'),
    offset: z.number().int().min(0).default(0),
    limit: z.number().int().min(0).max(LIMITS.page).default(100),
  }).returns<FactPage>(),
  /** A range of the same list, for selecting rows that are not loaded. */
  'facts.pick': call({
    store,
    query: factQuery,
    offset: z.number().int().min(0).default(0),
    limit: z.number().int().min(0).max(LIMITS.batch).default(LIMITS.batch),
  }).returns<{ factId: number; seq: number }[]>(),
  'facts.facets': call({ store }).returns<Facets>(),
  'facts.activity': call({ store, clock: z.enum(['held', 'believed']) }).returns<Activity>(),
  'facts.detail': call({ store, factId: id }).returns<FactDetail>(),
  'facts.quarantine': call({ store }).returns<QuarantineItem[]>(),
  'facts.screen': call({ text: text(LIMITS.message) }).returns<Finding[]>(),

  'facts.add': call({ store, content, validFrom: day.optional(), ...labels }).returns<Edit>(),
  /** Also resumes an ended fact. */
  'facts.change': call({ ...target, content, validFrom: day.optional(), ...labels }).returns<Edit>(),
  'facts.correct': call({
    ...target,
    content: content.optional(),
    validFrom: day.optional(),
  }).returns<Edit>(),
  'facts.label': call({ ...target, ...labels }).returns<Edit>(),
  'facts.feedback': call({ ...target, helpful: z.boolean() }).returns<Edit>(),
  'facts.end': call({ ...target, validTo: day.optional() }).returns<Edit>(),
  'facts.revert': call(target).returns<Edit>(),
  /** A fact that has moved past the `seq` that the user saw is skipped. */
  'facts.bulk': call({
    store,
    facts: z
      .array(z.object({ factId: id, seq: id }))
      .min(1)
      .max(LIMITS.batch),
    action: bulkAction,
    job,
  }).returns<BulkOutcome>(),
  'facts.undo': call({ store, steps: z.array(undoStep).min(1).max(LIMITS.batch) }).returns<BulkOutcome>(),
};
