import type { Span } from '../../shared/facts.ts';
import { isQuarantined } from '../../shared/findings.ts';
import type { Note } from '../../shared/notes.ts';
import type { NotesContext } from './context.ts';
import { findWords } from './phrase.ts';
import { isInUse, survey } from './survey.ts';

const RECENT = 5;

/** The newest notes of any tier that are safe to show a model. It is no access, or they could never go idle. */
export function recentNotes(context: NotesContext): Note[] {
  const { notes } = survey(context);
  // Of notes that we first saw together, the later in its file is the newer.
  return notes
    .filter(({ place, findings }) => isInUse(context.profile, place) && !isQuarantined(findings))
    .reverse()
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .slice(0, RECENT);
}

/** An agent's search is an access to what it finds. A person's is not. */
export function searchNotes(
  context: NotesContext,
  query: string,
  isAccess: boolean,
): (Note & { matches: Span[] })[] {
  const { notes, marks, now } = survey(context);
  const found = notes.flatMap((note) => {
    const matches = findWords(note.text, query);
    return matches ? { ...note, matches } : [];
  });
  if (isAccess && found.length > 0) marks.touch(found, now);
  return found;
}
