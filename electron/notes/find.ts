import type { Echo } from '../../shared/contract/notes.ts';
import { isQuarantined } from '../../shared/findings.ts';
import { type Note, splitTag } from '../../shared/notes.ts';
import type { NotesContext } from './context.ts';
import { findPhrase, gist, mentions, replacePhrase } from './phrase.ts';
import { isInUse, screenNote, survey } from './survey.ts';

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
export function searchNotes(context: NotesContext, query: string, isAccess: boolean): Note[] {
  const { notes, marks, now } = survey(context);
  const found = notes.filter(({ text }) => mentions(text, query));
  if (isAccess && found.length > 0) marks.touch(found, now);
  return found;
}

/** The notes, other than the fact itself, that say `before`, each reworded to say `after`. */
export function echoesOf(
  context: NotesContext,
  { factId, before, after }: { factId: number; before: string; after: string },
): Echo[] {
  const [old, now] = [splitTag(before).text, splitTag(after).text];
  // The new wording may well contain the old one.
  const upToDate = (text: string): boolean =>
    gist(old) !== gist(now) && findPhrase(now, old).length > 0 && findPhrase(text, now).length > 0;
  return survey(context).notes.flatMap((note) => {
    const updated = replacePhrase(note.text, old, now);
    if (updated === note.text || upToDate(note.text) || (note.place === 'store' && note.factId === factId))
      return [];
    return { profile: context.profile.name, note, updated, updatedFindings: screenNote(updated) };
  });
}
