import type { Undoable } from '../../../shared/contract/undo.ts';
import type { NoteOutcome } from '../../../shared/notes.ts';
import { offerUndo, refresh } from '../../app/index.ts';
import { plural } from '../../ui/index.ts';

/** Awaits an edit, reads the notes again and says what was done. A failure is the caller's to show. */
export async function announce(edit: Promise<NoteOutcome & Undoable>, message: string): Promise<NoteOutcome> {
  try {
    const outcome = await edit;
    offerUndo([`${message}.`, ...outcome.notices].join(' '), outcome, undefined, outcome.unsent && 'warning');
    return outcome;
  } finally {
    await refresh('notes.');
  }
}

export const describeEviction = (moved: number, evicted: number): string[] => [
  ...(moved > 0 ? [`${plural(moved, 'note')} moved from the prompt to the fact store.`] : []),
  ...(evicted > 0 ? [`${plural(evicted, 'unused ephemeral note')} moved into history.`] : []),
];
