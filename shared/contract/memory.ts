import { z } from 'zod';
import type { Ref, Seen } from '../entries.ts';
import { ENTRY_KINDS } from '../entries.ts';
import type { ForgottenBefore } from '../facts.ts';
import { CATEGORIES } from '../facts.ts';
import { LIMITS } from '../limits.ts';
import type { Activity, DocumentDetail, EntryPage, Facets, QuarantineItem } from '../listing.ts';
import { NOTE_FILES } from '../notes.ts';
import { keywordFault } from '../tags.ts';
import { anyway, call, day, id, job, memory, name, ref, seen, text } from './call.ts';
import type { Undoable } from './undo.ts';

const trust = z.number().min(0).max(1);

const entryQuery = z.object({
  search: text(LIMITS.query).optional(),
  /** Absent for the present. */
  asOf: z.object({ day, clock: z.enum(['held', 'believed']) }).optional(),
  kinds: z.array(z.enum(ENTRY_KINDS)).optional(),
  /** These four leave only facts, as nothing else has such labels. */
  categories: z.array(name).max(100).optional(),
  sources: z.array(name).max(100).optional(),
  minTrust: trust.optional(),
  maxTrust: trust.optional(),
  /** In the present only: whether the last versions of ended facts are listed. */
  ended: z.enum(['hide', 'show', 'only']).optional(),
  /** Gives a note's mirror a row of its own. */
  withMirrors: z.boolean().optional(),
  /** Absent: best match first in a search, else the most recently recorded first. */
  sort: z
    .object({
      by: z.enum(['content', 'kind', 'category', 'since', 'recorded', 'trust', 'source', 'id']),
      descending: z.boolean(),
    })
    .optional(),
});
export type EntryQuery = z.infer<typeof entryQuery>;

export const labels = {
  category: z.enum(CATEGORIES).optional(),
  /** The user's own tags, comma-separated, without the keywords line. */
  tags: text(LIMITS.tags).optional(),
  keywords: z
    .array(name)
    .max(100)
    .refine((keywords) => !keywordFault(keywords), {
      error: ({ input }) => `do not fit. ${keywordFault(input as string[])}`,
    })
    .optional(),
};

/** What an entry is to become. A note or a skill has only `content`. */
const draft = z.object({
  /** Absent if the text stays. */
  content: text(LIMITS.message).optional(),
  /** Whether the old text was true once, or wrong all along. */
  how: z.enum(['change', 'correct']).default('correct'),
  validFrom: day.optional(),
  ...labels,
});
export type EntryDraft = z.infer<typeof draft>;

/** Takes back one edit, while the entry is still as that left it. */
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
    content: text(LIMITS.factText).optional(),
  }),
  z.object({ kind: z.literal('reword'), ref, revision: name, content: text(LIMITS.message) }),
  z.object({
    kind: z.literal('putBack'),
    ref,
    file: z.enum(NOTE_FILES),
    entry: text(LIMITS.message),
    at: z.number().int().min(0),
    /** Its mirror was deleted with it, from a store that cannot end a fact. */
    mirrored: z.boolean().optional(),
  }),
]);
export type UndoStep = z.infer<typeof undoStep>;
export type FactUndoStep = Extract<UndoStep, { factId: number }>;

export interface Edited extends Undoable {
  /** With `exists` and `past_version`, the fact that has or had the text. */
  ref: Ref;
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
  /** With `exists`: the fact that was ended in the other's favour. */
  ended?: number;
  /** For `memory.undo`. It is empty for some edits that `undo.last` can take back, such as an add or a revert. */
  undo: UndoStep[];
  forgottenBefore?: ForgottenBefore;
  /** What else the user should know, with no memory text. */
  notices?: string[];
}

const bulkAction = z.discriminatedUnion('kind', [
  /** A note is taken out of its file. */
  z.object({ kind: z.literal('end'), validTo: day.optional() }),
  z.object({ kind: z.literal('category'), category: z.enum(CATEGORIES) }),
  z.object({ kind: z.literal('tag'), tag: name.min(1) }),
  z.object({ kind: z.literal('feedback'), helpful: z.boolean() }),
]);
export type BulkAction = z.infer<typeof bulkAction>;

export interface BulkOutcome extends Undoable {
  /** The entries that it was done to. */
  refs: Ref[];
  /** The facts among them. */
  done: number[];
  skipped: { ref: Ref; factId?: number; reason: string }[];
  undo: UndoStep[];
}

export const memoryCalls = {
  'memory.page': call({
    ...memory,
    query: entryQuery,
    /** `meaning` has the few entries that lack the words of the search and are close to it, if models are on. */
    group: z.enum(['listed', 'undetermined', 'meaning']).default('listed'),
    offset: z.number().int().min(0).default(0),
    limit: z.number().int().min(0).max(LIMITS.page).default(100),
    job,
  }).returns<EntryPage>(),
  /** A range of the same list, for selecting rows that are not loaded. */
  'memory.pick': call({
    ...memory,
    query: entryQuery,
    offset: z.number().int().min(0).default(0),
    limit: z.number().int().min(0).max(LIMITS.batch).default(LIMITS.batch),
  }).returns<Seen[]>(),
  'memory.facets': call(memory).returns<Facets>(),
  'memory.activity': call({ ...memory, clock: z.enum(['held', 'believed']) }).returns<Activity>(),
  'memory.quarantine': call(memory).returns<QuarantineItem[]>(),
  /** Null once the note or skill is gone. */
  'memory.document': call({ ...memory, ref }).returns<DocumentDetail | null>(),

  /** All of it is saved, or none. It also resumes an ended fact. */
  'memory.edit': call({ ...memory, ref, revision: name, draft, anyway }).returns<Edited>(),
  /** An entry that has moved past the version that the user saw is skipped. */
  'memory.bulk': call({
    ...memory,
    facts: z.array(seen).min(1).max(LIMITS.batch),
    action: bulkAction,
    job,
  }).returns<BulkOutcome>(),
  'memory.undo': call({
    ...memory,
    steps: z.array(undoStep).min(1).max(LIMITS.batch),
  }).returns<BulkOutcome>(),
};
