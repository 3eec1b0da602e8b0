import { Failure } from '../../../shared/failure.ts';
import {
  type Note,
  type NoteFile,
  type NoteRef,
  sameNote,
  splitTag,
  type Tier,
  type TierProposal,
  withTag,
} from '../../../shared/notes.ts';
import { trim } from '../../../shared/unicode.ts';
import { requireSoundConfig } from '../../hermes/profile.ts';
import { assertNothingNewRefused } from '../../safety/screen.ts';
import { vanished } from '../documents.ts';
import { classify } from './classify.ts';
import type { NotesContext } from './context.ts';
import { withUnixNewlines } from './format.ts';
import type { NoteFileContent } from './note-file.ts';
import { hermesReads } from './note-file.ts';
import { roomFor } from './preferences.ts';
import { type NotesSnapshot, screenNote } from './read-notes.ts';
import { checkDuplicate, checkRoom, checkWording } from './validate.ts';

/** A new note, or with `editing` a new text or tier for one. */
export interface Draft {
  editing?: NoteRef;
  text?: string;
  tier?: Tier;
  /** Where it goes, unless it is in a file already or is ephemeral. */
  file?: NoteFile;
  /** Notes whose place it takes. It may repeat their words, and those in its file leave in the same write. */
  absorbing?: NoteRef[];
  /** A core note is written without its tag, as the agent would write it. */
  untagged?: boolean;
}

/** What a draft comes to. */
export interface Plan extends NoteRef {
  old: Note | undefined;
  text: string;
  tier: Tier;
  file: NoteFile;
  proposal: TierProposal;
  absorbing: NoteRef[];
}

export function existing({ notes, unreadable }: NotesSnapshot, ref: NoteRef): Note {
  const note = notes.find((candidate) => sameNote(candidate, ref));
  if (note) return note;
  const cause = unreadable[ref.place];
  throw cause ? new Failure('unreadable', cause) : vanished();
}

function propose(text: string, { ephemeral }: NotesSnapshot): TierProposal {
  const proposal = classify(text);
  if (proposal.tier !== 'ephemeral' || !ephemeral.obstacle(text)) return proposal;
  return {
    tier: 'session',
    reason: `${proposal.reason} It cannot be ephemeral, as the fact store cannot take it.`,
  };
}

export function plan(seen: NotesSnapshot, draft: Draft): Plan {
  const old = draft.editing && existing(seen, draft.editing);
  const given = draft.text === undefined ? undefined : splitTag(trim(withUnixNewlines(draft.text)));
  const text = given?.text ?? old?.text ?? '';
  const proposal = propose(text, seen);
  const tier = draft.tier ?? given?.tier ?? old?.tier ?? proposal.tier;
  const file = old && old.place !== 'store' ? old.place : (draft.file ?? old?.file ?? 'MEMORY.md');
  const common = { old, text, tier, file, proposal, absorbing: draft.absorbing ?? [] };
  // An ephemeral entry that is held in its file can still be reworded there.
  const staysInFile = old?.place === file && old.tier === tier && text !== old.text && old.held;
  if (tier === 'ephemeral' && !staysInFile) return { ...common, place: 'store', entry: text };
  // Tagging an untagged note would change a line that the user did not touch.
  const untagged = (draft.untagged || (old?.place === file && old.entry === old.text)) && tier === 'core';
  return { ...common, place: file, entry: withTag(untagged ? null : tier, text) };
}

/** The checks that need no lock. */
export function checkPlan(
  { profile }: NotesContext,
  seen: NotesSnapshot,
  { old, text, place, absorbing }: Plan,
): void {
  requireSoundConfig(profile);
  if (text !== old?.text) {
    assertNothingNewRefused(screenNote, text, old?.text);
    checkWording(text, old?.text);
    checkDuplicate(
      text,
      seen.notes.filter((note) => note !== old && !absorbing.some((other) => sameNote(other, note))),
    );
  }
  const obstacle = place === 'store' && seen.ephemeral.obstacle(text, old?.place === 'store');
  if (obstacle) throw new Failure('refused', `It cannot be kept as ephemeral. ${obstacle}`, { rule: 'held' });
}

export function requireEditable(file: NoteFile, { encoding }: NoteFileContent): void {
  if (hermesReads(encoding)) return;
  const remedy = 'Convert it first, in the Notes view or with "palimpsest notes repair".';
  throw new Failure('unreadable', `${file} is not UTF-8, so it was left as it is. ${remedy}`);
}

/** The file's entries with `old` replaced by `added`, or those at the end. It refuses what breaks a limit. */
export function entriesAfter(
  { state, profile }: NotesContext,
  seen: NotesSnapshot,
  {
    file,
    old,
    added,
    absorbing = [],
  }: { file: NoteFile; old: NoteRef | undefined; added: string[]; absorbing?: NoteRef[] },
  content: NoteFileContent,
): string[] {
  requireEditable(file, content);
  const at = old?.place === file ? content.entries.indexOf(old.entry) : content.entries.length;
  if (at < 0) throw vanished();
  const leaving = absorbing.filter(({ place }) => place === file).map(({ entry }) => entry);
  if (leaving.some((entry) => !content.entries.includes(entry))) throw vanished();
  const staying = (entries: string[]): string[] => entries.filter((entry) => !leaving.includes(entry));
  const after = [
    ...new Set([
      ...staying(content.entries.slice(0, at)),
      ...added,
      ...staying(content.entries.slice(at + 1)),
    ]),
  ];
  const known = new Map(seen.notes.filter(({ place }) => place === file).map((note) => [note.entry, note]));
  const unseen = { place: file, accessCount: 0, lastAccessed: seen.now };
  const before = content.entries.map(
    (entry) => known.get(entry) ?? { ...unseen, entry, tier: splitTag(entry).tier ?? 'core' },
  );
  const obstacle = (entry: string): string | null => seen.ephemeral.obstacle(splitTag(entry).text);
  checkRoom({ file, limits: roomFor(state, profile, file), before, after, obstacle });
  return after;
}
