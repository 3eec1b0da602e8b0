import { dirname } from 'node:path';
import type { Edited, UndoStep } from '../../../shared/contract/memory.ts';
import type { DraftCheck } from '../../../shared/contract/notes.ts';
import type { Ref } from '../../../shared/entries.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import type { NoteFile, NoteRef } from '../../../shared/notes.ts';
import { splitTag } from '../../../shared/notes.ts';
import { requireSoundConfig } from '../../hermes/profile.ts';
import { stampOf } from '../../platform/stamp.ts';
import { lazy } from '../../text/memo.ts';
import { findPhrase } from '../../text/phrase.ts';
import type { DocumentEntry, DocumentReader } from '../documents.ts';
import { DocumentSource, vanished } from '../documents.ts';
import { currentJournal } from '../facts/journal.ts';
import { Ledger } from '../forgotten.ts';
import type { Cut, Erased, Leaving } from '../source.ts';
import { cutsOf } from '../source.ts';
import type { NotesContext } from './context.ts';
import { requireEditable } from './draft.ts';
import { rejectLeftOut } from './dreams.ts';
import { checkDraft, saveNote } from './edits.ts';
import { readNoteFile, rewriteNoteFile } from './note-file.ts';
import { NoteUsage } from './note-usage.ts';
import { roomFor } from './preferences.ts';
import { notePath, noteRef, screenNote } from './read-notes.ts';

/** Cuts entries out of a notes file, or out of a backup of one. */
export async function cutEntries(path: string, cuts: Cut[]): Promise<Erased> {
  const afterCut = new Map(cutsOf(cuts, 'entry').map(({ entry, after }) => [entry, after ?? '']));
  let count = 0;
  await rewriteNoteFile(path, ({ entries }) => {
    count = entries.filter((entry) => afterCut.has(entry)).length;
    return count > 0 ? { entries: entries.map((entry) => afterCut.get(entry) ?? entry) } : null;
  });
  return { count };
}

export interface NoteDocument extends DocumentEntry {
  /** As stored, with its tag. */
  entry: string;
}

export const isNote = <D extends DocumentEntry>(document: D | undefined): document is D & NoteDocument =>
  document?.kind === 'note';

function readDocuments(context: NotesContext, place: NoteFile): NoteDocument[] {
  const path = notePath(context.profile, place);
  const { entries, modifiedAt } = readNoteFile(path);
  const sightings = entries.map((entry) => ({ place, entry, writtenAt: modifiedAt, retrievals: null }));
  const usage = new NoteUsage(context.state, context.profile.home);
  return usage.observe(sightings, [place], context.now()).map(({ entry, mark: { writtenAt } }) => {
    const content = splitTag(entry).text;
    const ref = noteRef(context, { place, entry });
    const parts = [{ start: 0, end: content.length }];
    return {
      ref,
      kind: 'note',
      content,
      entry,
      place,
      path,
      writtenAt,
      parts,
      findings: lazy(() => screenNote(content)),
    };
  });
}

/** MEMORY.md or USER.md. */
export class NoteSource extends DocumentSource {
  readonly file: NoteFile;
  readonly #path: string;
  readonly #context: () => NotesContext;

  /** `context` is asked for each write, as the profile's settings may change meanwhile. */
  constructor(context: () => NotesContext, file: NoteFile) {
    const first = context();
    const path = notePath(first.profile, file);
    const read: DocumentReader['read'] = () => {
      try {
        return { documents: readDocuments(first, file), unreadable: [] };
      } catch (error) {
        if (!isFailure(error)) throw error;
        return { documents: [], unreadable: [error.message] };
      }
    };
    super(
      { stamp: () => stampOf(path), read, timezone: first.profile.timezone },
      new Ledger(first.state, dirname(path)),
    );
    this.file = file;
    this.#path = path;
    this.#context = context;
  }

  get label(): string {
    return this.file;
  }

  markLeaving(ref: Ref, { notes }: Leaving): void {
    const note = this.find(ref);
    if (isNote(note)) notes.push({ path: note.path, entry: note.entry });
  }

  planErasure(refs: Ref[]): Cut[] {
    return refs.map((ref) => ({ type: 'entry', entry: this.#entryOf(ref), after: null }));
  }

  async erase(cuts: Cut[]): Promise<Erased> {
    const { count } = await cutEntries(this.#path, cuts).finally(() => this.reread());
    const texts = cutsOf(cuts, 'entry').map(({ entry }) => splitTag(entry).text);
    if (count > 0) this.ledger.add(texts);
    const left = this.all.some(({ content }) => texts.some((text) => findPhrase(content, text).length > 0));
    const found = { state: 'found', note: 'The same words are part of a note that you kept.' } as const;
    return { count, receipt: { files: [{ path: this.#path, ...(left ? found : { state: 'clean' }) }] } };
  }

  /** A lasting note, at the end of the file. */
  async add(text: string): Promise<Edited> {
    const context = this.#context();
    const { note, notices } = await saveNote(context, { text, tier: 'core', file: this.file }).finally(() =>
      this.reread(),
    );
    if (!note) throw vanished();
    return { ref: noteRef(context, note), status: 'added', undo: [], notices };
  }

  /** Takes a note out of its file, and says how to put it back. */
  async end(ref: Ref): Promise<Extract<UndoStep, { kind: 'putBack' }>> {
    const entry = this.#entryOf(ref);

    let at = -1;
    await this.#rewrite((entries) => {
      at = entries.indexOf(entry);
      if (at < 0) throw vanished();
      return entries.filter((other) => other !== entry);
    });
    return { kind: 'putBack', ref, file: this.file, entry, at };
  }

  /** Call it once a note has ended. A failure becomes a warning of the present action. */
  async keepOut(text: string): Promise<void> {
    const { warning } = await rejectLeftOut(this.#context(), text);
    if (warning) currentJournal()?.warnings.add(warning);
  }

  async putBack({ ref, entry, at }: Extract<UndoStep, { kind: 'putBack' }>): Promise<void> {
    // Its ref is a keyed hash of its text, so an undo cannot bring in any other text.
    if (ref !== noteRef(this.#context(), { place: this.file, entry }))
      throw new Failure('invalid', 'That is not a note that was taken out of this file.');
    await this.#rewrite((entries) => [...entries.slice(0, at), entry, ...entries.slice(at)]);
  }

  noteOf(ref: Ref): NoteRef {
    return { place: this.file, entry: this.#entryOf(ref) };
  }

  /** Rewords a note. Those of `absorbing` that share its file leave in the same write, so it has their room. */
  async absorb(ref: Ref, text: string, absorbing: NoteRef[]): Promise<{ ref: Ref; notices: string[] }> {
    const context = this.#context();
    const draft = { editing: this.noteOf(ref), text, absorbing };
    const { note, notices } = await saveNote(context, draft).finally(() => this.reread());
    return { ref: note ? noteRef(context, note) : ref, notices };
  }

  /** What `absorb` would say, with nothing written. */
  check(ref: Ref, text: string, absorbing: NoteRef[]): DraftCheck & { limit: number } {
    const context = this.#context();
    const { total } = roomFor(context.state, context.profile, this.file);
    return { ...checkDraft(context, { editing: this.noteOf(ref), text, absorbing }), limit: total };
  }

  protected reword({ ref }: DocumentEntry, text: string): Promise<{ ref: Ref; notices: string[] }> {
    return this.absorb(ref, text, []);
  }

  #entryOf(ref: Ref): string {
    const note = this.find(ref);
    if (!isNote(note)) throw vanished();
    return note.entry;
  }

  #rewrite(change: (entries: string[]) => string[]): Promise<void> {
    requireSoundConfig(this.#context().profile);
    return rewriteNoteFile(this.#path, (content) => {
      requireEditable(this.file, content);
      return { entries: change(content.entries) };
    }).finally(() => this.reread());
  }
}
