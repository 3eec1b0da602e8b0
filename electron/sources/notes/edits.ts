import type { DraftCheck } from '../../../shared/contract/notes.ts';
import { Failure, isFailure, toFailureData } from '../../../shared/failure.ts';
import {
  type Note,
  type NoteFile,
  type NoteOutcome,
  type NoteRef,
  sameNote,
  splitTag,
} from '../../../shared/notes.ts';
import { TYPE_NEW } from '../../../shared/open-chats.ts';
import { requireSoundConfig } from '../../hermes/profile.ts';
import { NoteReach } from '../../hermes/reach.ts';
import { vanished } from '../documents.ts';
import type { NotesContext } from './context.ts';
import { checkPlan, type Draft, entriesAfter, existing, type Plan, plan, requireEditable } from './draft.ts';
import { keepOutOfDreams } from './dreams.ts';
import { measure, partAtPaddedMarks, splitEntry } from './format.ts';
import { mirror, reporting, retireMirror } from './mirror.ts';
import { readNoteFile, rewriteNoteFile } from './note-file.ts';
import { readPreferences } from './preferences.ts';
import { type NotesSnapshot, notePath, readNotes, whyHeld } from './read-notes.ts';
import { checkDuplicate } from './validate.ts';

/** Adds what the agent will make of an edit that left `entries` in a file, going by the file as it is now. */
function withEffect(
  outcome: NoteOutcome,
  { profile }: NotesContext,
  file: NoteFile,
  entries: string[] = [],
): NoteOutcome {
  const saying = (notice: string): NoteOutcome => ({ ...outcome, notices: [...outcome.notices, notice] });
  const reach = new NoteReach(profile);
  if (entries.length === 0)
    return reach.ofFile(file)
      ? outcome
      : saying(`It is out of the prompt from the next session; ${TYPE_NEW}.`);
  const unsent = entries.map((entry) => reach.of(file, entry)).find(Boolean);
  if (!unsent) return saying(`The agent sees this in its next session; ${TYPE_NEW}.`);
  const remedy = unsent.why === 'blocked' ? ' Reword it to get it through.' : '';
  const which = entries.length > 1 && remedy ? 'all of this' : 'this';
  const warning = `The agent will not see ${which}. ${unsent.reason}${remedy}`;
  return { ...outcome, unsent, notices: [warning, ...outcome.notices] };
}

/** Why a note that is not core would never leave its file. */
const heldIn = (seen: NotesSnapshot, { tier, place, entry }: Plan): string | null =>
  tier === 'core' || place === 'store' ? null : whyHeld(entry, seen.ephemeral);

/** An edit keeps the note's count of uses. Only new words make it a newer note. */
function startClock(
  context: NotesContext,
  seen: NotesSnapshot,
  note: NoteRef,
  old: Note | undefined,
  reworded: boolean,
): void {
  const now = context.now();
  const latest = seen.notes.reduce((most, { writtenAt }) => Math.max(most, writtenAt + 1), now);
  const { source, writtenAt } = old && !reworded ? old : { source: context.source, writtenAt: latest };
  const retrievals = seen.ephemeral.factSaying(note.entry)?.retrievalCount ?? null;
  seen.marks.record(note, { source, writtenAt, accessCount: old?.accessCount ?? 0, retrievals }, now);
}

/**
 * The fact is written first and the entry goes only while that fact is seen to be current, so a crash
 * between the two leaves the note in both places, and doing it again finishes the move.
 */
export async function moveToStore(
  context: NotesContext,
  seen: NotesSnapshot,
  planned: Plan,
): Promise<NoteOutcome> {
  const { old, text, file } = planned;
  const inFile = old?.place === file ? old : undefined;
  if (inFile && seen.files[file]) requireEditable(file, seen.files[file]);
  const kept = await seen.ephemeral.keep(text, file, old?.place === 'store' ? old.entry : undefined);
  const note = kept.ephemeral ? ({ place: 'store', entry: text } as const) : null;
  if (note) startClock(context, seen, note, old, text !== old?.text);
  const notices = note ? [] : [`Fact #${kept.factId} already says this, and stays for good.`];
  if (!inFile) return { note, tier: 'ephemeral', notices };
  if (inFile.entry !== text) await retireMirror(context, inFile.entry);
  await rewriteNoteFile(notePath(context.profile, file), (content) => {
    requireEditable(file, content);
    if (!seen.ephemeral.factSaying(text))
      throw new Failure('stale', 'Its fact was changed meanwhile, so it stays.');
    const entries = content.entries.filter((entry) => entry !== inFile.entry);
    return entries.length < content.entries.length ? { entries } : null;
  });
  return withEffect({ note, tier: 'ephemeral', notices }, context, file);
}

/** Here the file is written first, for the same reason. */
async function saveInFile(context: NotesContext, seen: NotesSnapshot, planned: Plan): Promise<NoteOutcome> {
  const { old, text, tier, file, entry } = planned;
  await rewriteNoteFile(notePath(context.profile, file), (content) => {
    const entries = entriesAfter(context, seen, { ...planned, added: [entry] }, content);
    // The agent may have written the same since we looked.
    const others = content.entries.filter(
      (other) => other !== old?.entry && !planned.absorbing.some((note) => note.entry === other),
    );
    if (text !== old?.text)
      checkDuplicate(
        text,
        others.map((other) => ({ place: file, entry: other })),
      );
    return { entries };
  });
  const note = { place: file, entry };
  const notices =
    old?.place === 'store'
      ? await reporting('Its ephemeral copy remains', () => seen.ephemeral.release(old.entry))
      : [];
  notices.push(...(await mirror(context, file, old?.place === file ? old.entry : null, entry)));
  startClock(context, seen, note, old, text !== old?.text);
  const held = heldIn(seen, planned);
  if (held) notices.push(`It will stay until you remove it, as it cannot move to the fact store. ${held}`);
  else if (tier !== 'core' && !readPreferences(context.state, context.profile).autoEvict)
    notices.push(
      'Automatic eviction is off, so it stays until you evict idle notes or run "palimpsest tidy".',
    );
  return withEffect({ note, tier, notices }, context, file, [entry]);
}

export async function saveNote(context: NotesContext, draft: Draft): Promise<NoteOutcome> {
  const seen = readNotes(context);
  const planned = plan(seen, draft);
  checkPlan(context, seen, planned);
  const outcome = await (planned.place === 'store' ? moveToStore : saveInFile)(context, seen, planned);
  const proposed = !draft.editing && !draft.tier && !splitTag(draft.text ?? '').tier;
  return proposed ? { ...outcome, reason: planned.proposal.reason } : outcome;
}

/** What `saveNote` would say, with nothing written. */
export function checkDraft(context: NotesContext, draft: Draft): DraftCheck {
  const seen = readNotes(context);
  const planned = plan(seen, draft);
  const { file, entry, place, proposal } = planned;
  const unsent = place === 'store' ? null : seen.reach.of(file, entry);
  const told = { proposal, unsent, held: heldIn(seen, planned) };
  try {
    checkPlan(context, seen, planned);
    if (place === 'store') return { ...told, problem: null, used: null };
    const content = readNoteFile(notePath(context.profile, file));
    const entries = entriesAfter(context, seen, { ...planned, added: [entry] }, content);
    return { ...told, problem: null, used: measure(entries) };
  } catch (error) {
    if (!isFailure(error)) throw error;
    return { ...told, problem: toFailureData(error), used: null };
  }
}

function readNote(context: NotesContext, ref: NoteRef): { seen: NotesSnapshot; old: Note } {
  requireSoundConfig(context.profile);
  const seen = readNotes(context);
  return { seen, old: existing(seen, ref) };
}

function fileOf({ place }: NoteRef): NoteFile {
  if (place === 'store') throw new Failure('unsupported', 'Only a note in a file can be reordered or split.');
  return place;
}

/** A note in the store is ended, so its history remains. */
export async function removeNote(context: NotesContext, ref: NoteRef): Promise<NoteOutcome> {
  const { seen, old } = readNote(context, ref);
  const { place, entry, tier } = old;
  if (place === 'store') {
    if (!(await seen.ephemeral.release(entry))) throw vanished();
    return { note: null, tier, notices: [`Fact #${old.factId} is ended; its history remains.`] };
  }
  await rewriteNoteFile(notePath(context.profile, place), (content) => ({
    entries: entriesAfter(context, seen, { file: place, old, added: [] }, content),
  }));
  const notices = [
    ...(await mirror(context, place, entry, null)),
    ...(await keepOutOfDreams(context, old.text)),
  ];
  return withEffect({ note: null, tier, notices }, context, place);
}

/** Changes places with whichever note is its neighbour now. */
export async function shiftNote(
  context: NotesContext,
  ref: NoteRef,
  direction: 'up' | 'down',
): Promise<NoteOutcome> {
  const { old } = readNote(context, ref);
  const file = fileOf(old);
  await rewriteNoteFile(notePath(context.profile, file), (content) => {
    requireEditable(file, content);
    const at = content.entries.indexOf(old.entry);
    if (at < 0) throw vanished();
    const entries = content.entries.filter((entry) => entry !== old.entry);
    entries.splice(Math.max(0, direction === 'up' ? at - 1 : at + 1), 0, old.entry);
    return { entries };
  });
  const note = { place: file, entry: old.entry };
  return withEffect({ note, tier: old.tier, notices: [] }, context, file, [old.entry]);
}

export async function splitNote(context: NotesContext, ref: NoteRef): Promise<NoteOutcome> {
  const { seen, old } = readNote(context, ref);
  const file = fileOf(old);
  const added = splitEntry(old.entry);
  if (added.length < 2) throw new Failure('invalid', 'That note has only one part.');
  await rewriteNoteFile(notePath(context.profile, file), (content) => ({
    entries: entriesAfter(context, seen, { file, old, added }, content),
  }));
  const parts = added.map((entry) => ({ place: file, entry }));
  const notices = new Set<string>();
  for (const part of parts) {
    for (const notice of await mirror(context, file, part === parts[0] ? old.entry : null, part.entry))
      notices.add(notice);
    if (!seen.notes.some((note) => sameNote(note, part))) startClock(context, seen, part, old, false);
  }
  return withEffect({ note: parts[0] ?? null, tier: old.tier, notices: [...notices] }, context, file, added);
}

/** The only write that changes a file's encoding. */
export const repairFile = ({ profile }: NotesContext, file: NoteFile): Promise<void> =>
  rewriteNoteFile(notePath(profile, file), ({ entries, encoding, canonical }) => {
    const parted = entries.flatMap(partAtPaddedMarks);
    const sound = canonical && encoding === 'utf-8' && parted.length === entries.length;
    return sound ? null : { entries: parted, encoding: 'utf-8' };
  });
