import { isQuarantined } from '../../../shared/findings.ts';
import type { Note } from '../../../shared/notes.ts';
import type { NotesContext } from './context.ts';
import { readNotes } from './read-notes.ts';

const RECENT = 5;

/** The newest notes of any tier that are safe to show a model. It is no access, or they could never go idle. */
export function recentNotes(context: NotesContext): Note[] {
  const { notes } = readNotes(context);
  // Of notes that we first saw together, the later in its file is the newer.
  return notes
    .filter(({ unsent, findings }) => !unsent && !isQuarantined(findings))
    .reverse()
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .slice(0, RECENT);
}
