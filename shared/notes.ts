import type { Ref } from './entries.ts';
import type { Finding } from './findings.ts';

export const NOTE_FILES = ['MEMORY.md', 'USER.md'] as const;
export type NoteFile = (typeof NOTE_FILES)[number];

/** Ephemeral notes are facts, so that they stay out of the prompt. */
export type NotePlace = NoteFile | 'store';

export const TIERS = ['core', 'session', 'ephemeral'] as const;
export type Tier = (typeof TIERS)[number];

export const DELIMITER = '\n§\n';

/** Names a note by what it says, because the agent moves entries about at any time. */
export interface NoteRef {
  place: NotePlace;
  /** As stored, with its tag. */
  entry: string;
}

export const NOTE_WRITERS = ['found', 'app', 'cli', 'tool'] as const;
/** `found`: the agent or an editor wrote it, and we came upon it. */
export type NoteWriter = (typeof NOTE_WRITERS)[number];

/** Why the model is not sent a note that is in a file. */
export interface Unsent {
  why: 'blocked' | 'off' | 'unreadable';
  reason: string;
}

/** Times are milliseconds since 1970. */
export interface Note extends NoteRef {
  /** A keyed hash of the entry, which gives nothing away. */
  id: string;
  /** Its name in the list of everything. */
  ref: Ref;
  /** Without the tag. */
  text: string;
  tier: Tier;
  /** The file that it is in, or that it would go back to. */
  file: NoteFile;
  /** Offsets are into `text`. */
  findings: Finding[];
  unsent: Unsent | null;
  /** The fact that an ephemeral note is, or that mirrors an entry. */
  factId: number | null;
  source: NoteWriter;
  writtenAt: number;
  accessCount: number;
  lastAccessed: number;
  /** When it is due to move down or be evicted, if nothing uses it. Null if never, or if we cannot tell. */
  leavesAt: number | null;
  /** Why it will stay although it is not core. */
  held: string | null;
  /** How many notes a split would make of it. */
  parts: number;
}

export interface TierProposal {
  tier: Tier;
  reason: string;
}

/** In code points, delimiters included. */
export type Room = Record<'total' | 'core' | 'session', number>;

export interface NoteWarning {
  code: 'config' | 'encoding' | 'bom' | 'untidy' | 'over_limit' | 'disabled';
  message: string;
}

export interface NoteFileView {
  file: NoteFile;
  path: string;
  used: Room;
  limits: Room;
  /** The tier limits that the user set. */
  chosen: { core?: number | null; session?: number | null };
  warnings: NoteWarning[];
  /** What the agent's next session starts with, secrets masked. */
  prompt: string;
}

export interface NotesView {
  files: NoteFileView[];
  /** Each file's in its own order, then those in the store. */
  notes: Note[];
  /** Why a place's notes are missing from the list. */
  unreadable: Partial<Record<NotePlace, string>>;
  /** The store that ephemeral notes are kept in, and why none can go there, if so. */
  store: { path: string; unavailable: string | null };
  mirrored: boolean;
  autoEvict: boolean;
  now: number;
}

export interface NoteOutcome {
  /** Null when nothing is left as a note: it was removed, or an ordinary fact already says it. */
  note: NoteRef | null;
  tier: Tier;
  /** The classifier's, when it chose the tier. */
  reason?: string;
  /** Set when it was saved, but will not reach the model. `notices` says so too. */
  unsent?: Unsent;
  /** What else the user should know, with no memory text. */
  notices: string[];
}

export interface Eviction {
  /** From a file to the store. */
  moved: Note[];
  /** Ended in the store. */
  evicted: Note[];
  /** Due, but left where they are. */
  held: Note[];
  /** Why some places could not be looked at. */
  unreadable: string[];
}

const TAG = /^\[scope: ?(core|session|ephemeral)\]\s*/i;

/** An entry that is nothing but a tag is text like any other. */
export function splitTag(entry: string): { tier: Tier | null; text: string } {
  const tag = TAG.exec(entry);
  if (!tag || tag[0].length === entry.length) return { tier: null, text: entry };
  return { tier: tag[1]?.toLowerCase() as Tier, text: entry.slice(tag[0].length) };
}

export const withTag = (tier: Tier | null, text: string): string => (tier ? `[scope:${tier}] ${text}` : text);

export const sameNote = (a: NoteRef, b: NoteRef): boolean => a.place === b.place && a.entry === b.entry;

/** By its own name or by Hermes's, `memory` or `user`, in any case. */
export const noteFileNamed = (name: string): NoteFile | undefined =>
  NOTE_FILES.find((file) => [name, `${name}.md`].some((guess) => guess.toLowerCase() === file.toLowerCase()));

/** A note as the command and the tools print it. */
export function noteJson(note: Note): Record<string, unknown> {
  const iso = (time: number): string => new Date(time).toISOString();
  return {
    ref: note.ref,
    file: note.place,
    scope: note.tier,
    text: note.text,
    ...(note.factId !== null && { fact_id: note.factId }),
    source: note.source,
    access_count: note.accessCount,
    last_accessed: iso(note.lastAccessed),
    ...(note.leavesAt !== null && !note.held && { leaves_at: iso(note.leavesAt) }),
    ...(note.unsent && { unsent: note.unsent }),
    ...(note.held && { held: note.held }),
    ...(note.findings.length > 0 && { flags: [...new Set(note.findings.map(({ code }) => code))] }),
  };
}
