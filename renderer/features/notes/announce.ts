import type { NoteOutcome } from '../../../shared/notes.ts';
import { refresh } from '../../app/index.ts';
import { toast } from '../../ui/index.ts';

/** Awaits an edit, reads the notes again and says what was done. A failure is the caller's to show. */
export async function announce(edit: Promise<NoteOutcome>, message: string): Promise<NoteOutcome> {
  try {
    const outcome = await edit;
    toast([`${message}.`, ...outcome.notices].join(' '));
    return outcome;
  } finally {
    await refresh('notes.');
  }
}
