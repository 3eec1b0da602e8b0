import { maskSecrets } from '../../../shared/findings.ts';
import {
  NOTE_FILES,
  type NoteFile,
  type NoteFileView,
  type NotesView,
  type NoteWarning,
  splitTag,
} from '../../../shared/notes.ts';
import type { NoteReach } from '../../hermes/reach.ts';
import type { NotesContext } from './context.ts';
import { partAtPaddedMarks } from './format.ts';
import type { NoteFileContent } from './note-file.ts';
import { hermesReads } from './note-file.ts';
import { readPreferences, roomFor } from './preferences.ts';
import { promptBlock } from './prompt-block.ts';
import { notePath, readNotes, screenNote } from './read-notes.ts';
import { roomUsed } from './validate.ts';

function formWarning(file: NoteFile, { entries, encoding, canonical }: NoteFileContent): NoteWarning | null {
  if (!hermesReads(encoding)) {
    const guess =
      encoding === 'windows-1252' ? 'Windows-1252 (Latin-1); check that it reads right' : 'UTF-16';
    return {
      code: 'encoding',
      message: `${file} is not UTF-8, so Hermes cannot read it. It is shown as ${guess}.`,
    };
  }
  if (encoding === 'utf-8-bom') {
    const message = `${file} starts with a byte order mark (BOM), for which older releases of Hermes block its first note.`;
    return { code: 'bom', message };
  }
  if (entries.some((entry) => partAtPaddedMarks(entry).length > 1)) {
    const message = `${file} has a § with spaces beside it, so Hermes reads the notes on its two sides as one.`;
    return { code: 'untidy', message };
  }
  if (canonical) return null;
  const message = `${file} has stray blank lines or repeats, so Hermes may refuse to edit it. Any save here mends that.`;
  return { code: 'untidy', message };
}

function masked(entry: string): string {
  const { text } = splitTag(entry);
  return entry.slice(0, entry.length - text.length) + maskSecrets(text, screenNote(text));
}

function fileView(
  { profile, state }: NotesContext,
  reach: NoteReach,
  file: NoteFile,
  content?: NoteFileContent,
): NoteFileView {
  const entries = content?.entries ?? [];
  const limits = roomFor(state, profile, file);
  const used = roomUsed(entries);
  const warnings: NoteWarning[] = [];
  if (profile.problem) {
    warnings.push({ code: 'config', message: `${profile.problem.message} Until then, notes are read-only.` });
  }
  const form = content && formWarning(file, content);
  if (form) warnings.push(form);
  if (used.total > limits.total) {
    const message = `${file} is over its limit, so the agent cannot add to it. Shorten, demote or remove some notes.`;
    warnings.push({ code: 'over_limit', message });
  }
  const unsent = reach.ofFile(file);
  if (unsent && (unsent.why === 'off' || form?.code !== 'encoding'))
    warnings.push({ code: 'disabled', message: `${unsent.reason} The agent does not see ${file}.` });
  const sent = entries.map((entry) => reach.placeholder(file, entry) ?? entry);
  const show = (text: string, at: number): string => (text === entries[at] ? masked(text) : text);
  return {
    file,
    path: notePath(profile, file),
    used,
    limits,
    chosen: readPreferences(state, profile).tierLimits[file] ?? {},
    warnings,
    prompt: unsent ? '' : promptBlock(file, sent, limits.total, show),
  };
}

export function viewNotes(context: NotesContext): NotesView {
  const { notes, files, unreadable, ephemeral, reach, now } = readNotes(context);
  return {
    files: NOTE_FILES.map((file) => fileView(context, reach, file, files[file])),
    notes,
    unreadable,
    store: { path: ephemeral.path, unavailable: ephemeral.unavailable },
    mirrored: context.profile.settings.mirrorMemoryWrites,
    autoEvict: readPreferences(context.state, context.profile).autoEvict,
    now,
  };
}
