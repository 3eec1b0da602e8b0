import { join } from 'node:path';
import { parseTimestamp } from '../../../shared/days.ts';
import type { Ref } from '../../../shared/entries.ts';
import { factRef } from '../../../shared/entries.ts';
import type { Fact } from '../../../shared/facts.ts';
import { isFailure } from '../../../shared/failure.ts';
import type { Finding } from '../../../shared/findings.ts';
import type { Profile } from '../../../shared/hermes.ts';
import {
  NOTE_FILES,
  type Note,
  type NoteFile,
  type NotePlace,
  type NoteRef,
  splitTag,
} from '../../../shared/notes.ts';
import { NoteReach } from '../../hermes/reach.ts';
import { lastMessageAt } from '../../hermes/state-db.ts';
import { screen } from '../../safety/screen.ts';
import type { NotesContext } from './context.ts';
import { EphemeralNotes, fileOf } from './ephemeral-notes.ts';
import { runsTogether, splitEntry } from './format.ts';
import { type NoteFileContent, readNoteFile } from './note-file.ts';
import { NoteUsage, type Sighting, type Usage } from './note-usage.ts';

const HOUR = 3_600_000;
const SESSION_IDLE_MS = 4 * HOUR;
const EPHEMERAL_UNUSED_MS = 7 * 24 * HOUR;

export const notePath = (profile: Profile, file: NoteFile): string => join(profile.home, 'memories', file);

export const noteRef = (
  { state, profile }: Pick<NotesContext, 'state' | 'profile'>,
  { place, entry }: NoteRef,
): Ref => `note:${state.hash(JSON.stringify([profile.home, place, entry])).slice(0, 16)}`;

/** A note in a file may be longer than a fact, and may say what the agent did. */
export const screenNote = (text: string): Finding[] =>
  screen(text, { origin: 'said' }).filter(({ code }) => code !== 'too_long');

/** One profile's notes at one moment. */
export interface NotesSnapshot {
  notes: Note[];
  files: Partial<Record<NoteFile, NoteFileContent>>;
  unreadable: Partial<Record<NotePlace, string>>;
  ephemeral: EphemeralNotes;
  marks: NoteUsage;
  reach: NoteReach;
  now: number;
}

type Found = Sighting & { fact: Fact | undefined };
type Lifetime = Pick<Note, 'leavesAt' | 'held'>;

/** A time, or else why we cannot tell. */
function lastMessage(profile: Profile): number | string {
  try {
    return lastMessageAt(profile.home)?.getTime() ?? 0;
  } catch (error) {
    if (!isFailure(error)) throw error;
    return `There is no telling whether the agent is idle. ${error.message}`;
  }
}

/** Why an entry could not leave its file when its time comes, if so. */
export const whyHeld = (entry: string, ephemeral: EphemeralNotes): string | null =>
  runsTogether(entry)
    ? 'Several notes have run together here, and some may be meant to stay. Split it first.'
    : ephemeral.obstacle(splitTag(entry).text);

function lifetime(
  { place, entry }: NoteRef,
  mark: Usage,
  ephemeral: EphemeralNotes,
  now: number,
  spoke: () => number | string,
): Lifetime {
  // A note that the agent has no way to recall is not unused.
  if (place === 'store')
    return { leavesAt: mark.lastAccessed + EPHEMERAL_UNUSED_MS, held: ephemeral.unavailable };
  const { tier } = splitTag(entry);
  if (tier === null || tier === 'core') return { leavesAt: null, held: null };
  const held = whyHeld(entry, ephemeral);
  if (tier === 'ephemeral') return { leavesAt: Math.min(mark.writtenAt, now), held };
  const last = spoke();
  if (typeof last === 'string') return { leavesAt: null, held: last };
  return { leavesAt: Math.max(mark.lastAccessed, last) + SESSION_IDLE_MS, held };
}

function readFiles(profile: Profile): Pick<NotesSnapshot, 'files' | 'unreadable'> {
  const read: Pick<NotesSnapshot, 'files' | 'unreadable'> = { files: {}, unreadable: {} };
  for (const file of NOTE_FILES) {
    try {
      read.files[file] = readNoteFile(notePath(profile, file));
    } catch (error) {
      if (!isFailure(error)) throw error;
      read.unreadable[file] = error.message;
    }
  }
  return read;
}

function sightings(files: NotesSnapshot['files'], ephemeral: EphemeralNotes, mirrored: boolean): Found[] {
  const found = (place: NotePlace, entry: string, writtenAt: number, fact?: Fact): Found => ({
    place,
    entry,
    writtenAt,
    fact,
    retrievals: fact?.retrievalCount ?? null,
  });
  const inFile = (file: NoteFile, { entries, modifiedAt }: NoteFileContent): Found[] =>
    entries.map((entry) =>
      found(file, entry, modifiedAt, mirrored ? ephemeral.factSaying(entry) : undefined),
    );
  return [
    ...NOTE_FILES.flatMap((file) => (files[file] ? inFile(file, files[file]) : [])),
    ...ephemeral.facts.map((fact) =>
      found('store', fact.content, parseTimestamp(fact.updatedAt).getTime(), fact),
    ),
  ];
}

/** Reads every note. Looking is no access, but it starts the clock of a note not seen before. */
export function readNotes(context: NotesContext): NotesSnapshot {
  const { profile } = context;
  const ephemeral = EphemeralNotes.open(context);
  const { files, unreadable } = readFiles(profile);
  if (ephemeral.unreadable) unreadable.store = ephemeral.unreadable;
  const marks = new NoteUsage(context.state, profile.home);
  const reach = new NoteReach(profile);
  const now = context.now();
  const read = [...NOTE_FILES, 'store' as const].filter((place) => !unreadable[place]);
  let spoke: number | string | undefined;
  const lastSpoke = (): number | string => (spoke ??= lastMessage(profile));
  const seen = marks.observe(sightings(files, ephemeral, profile.settings.mirrorMemoryWrites), read, now);
  const notes = seen.map(({ id, place, entry, fact, mark }): Note => {
    const { tier, text } = place === 'store' ? { tier: 'ephemeral' as const, text: entry } : splitTag(entry);
    const { source, writtenAt, accessCount, lastAccessed } = mark;
    return {
      id,
      ref: place === 'store' ? factRef(fact?.factId ?? 0) : noteRef(context, { place, entry }),
      place,
      entry,
      text,
      tier: tier ?? 'core',
      file: place === 'store' ? fileOf(fact?.category) : place,
      findings: place === 'store' ? screenNote(text) : reach.findings(place, entry, screenNote(text)),
      unsent: place === 'store' ? null : reach.of(place, entry),
      factId: fact?.factId ?? null,
      parts: place === 'store' ? 1 : splitEntry(entry).length,
      source,
      writtenAt,
      accessCount,
      lastAccessed,
      ...lifetime({ place, entry }, mark, ephemeral, now, lastSpoke),
    };
  });
  return { notes, files, unreadable, ephemeral, marks, reach, now };
}
