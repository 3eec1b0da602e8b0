import type { Echo } from '../../../shared/contract/notes.ts';
import { splitTag } from '../../../shared/notes.ts';
import type { NotesContext } from './context.ts';
import { readNotes, screenNote } from './read-notes.ts';
import { reword } from './reword.ts';

/** The notes, other than the fact itself, that say `before`, each reworded to say `after`. */
export function echoesOf(
  context: NotesContext,
  { factId, before, after }: { factId: number; before: string; after: string },
): Echo[] {
  return readNotes(context).notes.flatMap((note) => {
    if (note.place === 'store' && note.factId === factId) return [];
    const updated = reword(note.text, splitTag(before).text, splitTag(after).text);
    if (updated === note.text) return [];
    return { profile: context.profile.name, note, updated, updatedFindings: screenNote(updated) };
  });
}
