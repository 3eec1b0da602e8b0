import { z } from 'zod';
import type { Span } from '../facts.ts';
import type { FailureData } from '../failure.ts';
import type { Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import {
  type Eviction,
  NOTE_FILES,
  type Note,
  type NoteOutcome,
  type NotesView,
  TIERS,
  type TierProposal,
  type Unsent,
} from '../notes.ts';
import { anyway, call, id, profile, store, text } from './call.ts';

const file = z.enum(NOTE_FILES);
const tier = z.enum(TIERS);
const wording = text(LIMITS.message);
const note = z.object({ place: z.enum([...NOTE_FILES, 'store']), entry: wording });
/** Null for the default. */
const tierLimit = z.number().int().min(0).max(1_000_000).nullable();

/** What saving a draft would come to. */
export interface DraftCheck {
  proposal: TierProposal;
  problem: FailureData | null;
  /** The characters that its file would hold. Null if it would be refused, or go to the store. */
  used: number | null;
  /** Why the model would not be sent it. */
  unsent: Unsent | null;
  /** Why it would stay although it is not core. */
  held: string | null;
}

/** A note that still says what a fact used to say. */
export interface Echo {
  profile: string;
  note: Note;
  /** Its text with the fact's new wording. */
  updated: string;
  updatedFindings: Finding[];
}

export const noteCalls = {
  'notes.view': call({ profile }).returns<NotesView>(),
  /** By id, the notes that hold every word, and where. */
  'notes.search': call({ profile, query: text(LIMITS.query) }).returns<Record<string, Span[]>>(),
  'notes.check': call({
    profile,
    file,
    text: wording,
    tier: tier.optional(),
    editing: note.optional(),
  }).returns<DraftCheck>(),
  /** Without a tier, a tag at the start of the text decides, and failing that the classifier. */
  'notes.add': call({ profile, file, text: wording, tier: tier.optional(), anyway }).returns<NoteOutcome>(),
  /** `file` is where a note goes when it leaves the store. */
  'notes.edit': call({
    anyway,
    profile,
    note,
    text: wording.optional(),
    tier: tier.optional(),
    file: file.optional(),
  }).returns<NoteOutcome>(),
  'notes.remove': call({ profile, note }).returns<NoteOutcome>(),
  'notes.shift': call({ profile, note, direction: z.enum(['up', 'down']) }).returns<NoteOutcome>(),
  'notes.split': call({ profile, note }).returns<NoteOutcome>(),
  /** Saves the file again as plain UTF-8, in Hermes's form. */
  'notes.repair': call({ profile, file }).returns<null>(),
  'notes.configure': call({
    profile,
    autoEvict: z.boolean().optional(),
    tierLimits: z.partialRecord(file, z.object({ core: tierLimit, session: tierLimit }).partial()).optional(),
  }).returns<null>(),
  'notes.evict': call({ profile }).returns<Eviction>(),
  /** Evicts in each profile where the user has turned that on. The window calls it every minute. */
  'notes.autoEvict': call({}).returns<{ moved: number; evicted: number }>(),
  /** In every profile that reads the store. */
  'notes.echoes': call({ store, factId: id, before: wording, after: wording }).returns<Echo[]>(),
};

/** We wrote to a profile's notes. The agent's own writes are seen by reading again. */
export type NoteEvent = { type: 'notes.changed'; profile: string };
