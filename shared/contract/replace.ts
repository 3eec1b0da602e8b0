import { z } from 'zod';
import type { EntryKind, Ref } from '../entries.ts';
import { LIMITS } from '../limits.ts';
import { call, job, memory, name, ref, text } from './call.ts';
import type { Undoable } from './undo.ts';

/** One entry that has the old value. */
export interface Replacement {
  ref: Ref;
  kind: EntryKind;
  /** It has the value, and this is why it will keep it. */
  refusal?: string;
  /** A note's file, or a skill's name. */
  place: string | null;
  revision: string;
  /** With secrets masked. Of a skill, only the lines that change. */
  before: string;
  after: string;
  /** The fact that is a note's copy, which changes with it. */
  mirror: Ref | null;
}

export interface Replaced extends Undoable {
  /** A note has a new ref, as that follows its text. */
  replaced: { ref: Ref; kind: EntryKind }[];
  skipped: { ref: Ref; reason: string }[];
}

const values = { ...memory, old: text(LIMITS.factText), new: text(LIMITS.factText) };

export const replaceCalls = {
  'replace.preview': call(values).returns<Replacement[]>(),
  /** An entry that has changed since the preview is skipped. */
  'replace.apply': call({
    ...values,
    entries: z.array(z.object({ ref, revision: name })).max(LIMITS.batch),
    /** Whether the old value was true once, or wrong all along. */
    how: z.enum(['change', 'correct']).default('correct'),
    job,
  }).returns<Replaced>(),
};
