import type { Span } from '../../../shared/facts.ts';
import type { Note } from '../../../shared/notes.ts';
import type { DocumentEntry } from '../../sources/documents.ts';
import type { NotesContext } from '../../sources/notes/context.ts';
import { readNotes } from '../../sources/notes/read-notes.ts';
import { findWords } from '../../text/phrase.ts';
import { Memory } from '../memory.ts';
import { retrieve } from './retrieve.ts';

/** Notes that are in hand, in a form that `retrieve` can search. */
function asMemory(notes: Note[]): Memory {
  const documents = notes.map(
    ({ id, text, place, findings }): DocumentEntry => ({
      ref: id,
      kind: 'note',
      content: text,
      place,
      path: '',
      writtenAt: 0,
      parts: [{ start: 0, end: text.length }],
      findings: () => findings,
    }),
  );
  return Memory.of(documents);
}

/**
 * The notes of every tier that hold each word, in some form or inside a longer word, in their own order.
 * An agent's search is an access to what it finds. A person's is not.
 */
export async function searchNotes(
  context: NotesContext,
  search: string,
  isAccess: boolean,
): Promise<(Note & { matches: Span[] })[]> {
  const { notes, marks, now } = readNotes(context);
  const { rows } = await retrieve(asMemory(notes), { search }, { everyWord: true });
  const found = notes.flatMap((note) => {
    const matches = findWords(note.text, search) ?? rows.find(({ ref }) => ref === note.id)?.matches;
    return matches ? { ...note, matches } : [];
  });
  if (isAccess && found.length > 0) marks.touch(found, now);
  return found;
}
