import { existsSync } from 'node:fs';
import { isFailure } from '../../../shared/failure.ts';
import { NOTE_FILES, type NoteFile } from '../../../shared/notes.ts';
import { storePath } from '../../hermes/store-paths.ts';
import { assertWritable } from '../../safety/screen.ts';
import type { FactSource } from '../facts/fact-source.ts';
import { end, factWithText, forget, type Tx } from '../facts/store/index.ts';
import { currentVersion, rowOf } from '../facts/store/rows.ts';
import { add, change } from '../facts/writes.ts';
import type { NotesContext } from './context.ts';
import { categoryOf } from './ephemeral-notes.ts';
import { readNoteFile } from './note-file.ts';
import { notePath } from './read-notes.ts';

/** The note is safe by now, so trouble with the store is told and not thrown. */
export async function reporting(what: string, work: () => Promise<unknown>): Promise<string[]> {
  try {
    const notice = await work();
    return typeof notice === 'string' ? [notice] : [];
  } catch (error) {
    if (!isFailure(error)) throw error;
    return [`${what}: ${error.message}`];
  }
}

function mirrorStore(context: NotesContext, create: boolean): FactSource | undefined {
  if (!context.profile.settings.mirrorMemoryWrites) return undefined;
  const path = storePath(context.profile, context.identity);
  return create || existsSync(path) ? context.facts(path, create) : undefined;
}

async function forgetCopy(facts: FactSource, entry: string | null): Promise<string | undefined> {
  const copy = entry !== null && factWithText(facts.store, entry);
  if (!copy) return undefined;
  const { scrub } = await facts.forgetting.forget([copy.factId]);
  return `Its mirror, fact #${copy.factId}, is forgotten${scrub === 'done' ? '' : ', with the scrub pending'}.`;
}

function writeCopy(tx: Tx, file: NoteFile, before: string | null, content: string): string | undefined {
  const wording = { content, source: { via: 'mirror' } };
  const copy = before === null ? undefined : factWithText(tx.store, before);
  if (copy) return void change(tx, { ...wording, factId: copy.factId });
  const { status, factId, past } = add(tx, { ...wording, category: categoryOf(file) });
  if (status !== 'past_version') return undefined;
  // We end a copy when its note leaves the file, so it is resumed when the note comes back.
  const retired = past?.status === 'ended' && past.source.via === 'mirror' && !rowOf(tx.store, factId);
  if (retired) return void change(tx, { ...wording, factId });
  return `It is not mirrored, as fact #${factId} has this text as no longer true.`;
}

/** Stops a copy being recalled, in a way that can be undone. A store with no history loses its row. */
async function dropCopy(facts: FactSource, entry: string | null): Promise<string | undefined> {
  const factId = entry === null ? undefined : facts.mirrorOf(entry)?.factId;
  if (factId === undefined) return undefined;
  const { history } = facts.store.layout;
  await facts.write((tx) => void (history ? end(tx, { factId }) : forget(tx, [factId])));
  if (!history) await facts.forgetting.scrub().catch(() => {});
  return `Its mirror, fact #${factId}, is ${history ? 'ended' : 'removed'}.`;
}

/** The bundled provider copies each note whatever the settings, and would go on recalling the old wording. */
async function followInCopy(
  context: NotesContext,
  before: string,
  content: string | null,
): Promise<string | undefined> {
  const { profile } = context;
  const { scope, dbPath } = profile.settings;
  const facts = scope === 'profile' && existsSync(dbPath) ? context.facts(dbPath, false) : undefined;
  const copy = facts?.mirrorOf(before);
  if (!facts || !copy) return undefined;
  if (content !== null)
    return facts.write((tx) => void change(tx, { content, source: { via: 'mirror' }, factId: copy.factId }));
  const isInOtherFile = NOTE_FILES.some((file) =>
    readNoteFile(notePath(profile, file)).entries.includes(before),
  );
  return isInOtherFile ? undefined : dropCopy(facts, before);
}

/**
 * Does to the store what the plugin would, had the agent made this edit. A copy is the whole entry, tag
 * included, because that is the text by which the plugin looks for it when the agent edits the note.
 */
export async function mirror(
  context: NotesContext,
  file: NoteFile,
  before: string | null,
  after: string | null,
): Promise<string[]> {
  if (before === after) return [];
  return reporting('The change was not mirrored to the fact store', async () => {
    const facts = mirrorStore(context, after !== null);
    if (!facts) return before === null ? undefined : followInCopy(context, before, after);
    if (after === null) return forgetCopy(facts, before);
    const refused = await reporting('It is not mirrored', async () => assertWritable(after));
    if (refused.length > 0) return [...refused, (await dropCopy(facts, before)) ?? []].flat().join(' ');
    return facts.write((tx) => writeCopy(tx, file, before, after));
  });
}

/** A note that moves to the store takes over from its copy. That is ended, since eviction never erases. */
export async function retireMirror(context: NotesContext, entry: string): Promise<void> {
  const facts = mirrorStore(context, false);
  await facts?.write((tx) => {
    const copy = factWithText(tx.store, entry);
    if (copy && currentVersion(tx.store, copy.factId)?.source.via === 'mirror')
      end(tx, { factId: copy.factId });
  });
}
