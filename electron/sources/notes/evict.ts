import type { Fact } from '../../../shared/facts.ts';
import { isFailure } from '../../../shared/failure.ts';
import { type Eviction, type Note, sameNote } from '../../../shared/notes.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import type { NotesContext } from './context.ts';
import { plan } from './draft.ts';
import { moveToStore } from './edits.ts';
import { type NotesSnapshot, readNotes } from './read-notes.ts';

/** Held with no time means that we cannot tell whether it is due, which is worth reporting. */
const due = ({ notes, now }: NotesSnapshot): Note[] =>
  notes.filter(({ leavesAt, held }) => (leavesAt === null ? held !== null : leavesAt <= now));

/**
 * Moves idle session notes, and ephemeral ones found in a file, to the store, and ends the ephemeral facts
 * that nobody has used. It erases nothing. One note's failure holds that note and no other.
 */
export async function evict(context: NotesContext, dryRun = false): Promise<Eviction> {
  const seen = readNotes(context);
  const eviction: Eviction = { moved: [], evicted: [], held: [], unreadable: Object.values(seen.unreadable) };
  const pause = yieldEvery();
  const counts = new Map(seen.ephemeral.facts.map(({ factId, retrievalCount }) => [factId, retrievalCount]));
  const recalledSince = ({ factId, retrievalCount }: Fact): boolean => retrievalCount !== counts.get(factId);
  let busy: string | null = null;
  for (const note of due(seen)) {
    // A note that has just come down from a file starts its seven days afresh.
    if (eviction.moved.some(({ text }) => sameNote(note, { place: 'store', entry: text }))) continue;
    let held: string | null = note.held ?? busy;
    try {
      if (!held && !dryRun) {
        if (note.place !== 'store')
          await moveToStore(context, seen, plan(seen, { editing: note, tier: 'ephemeral' }));
        else if (!(await seen.ephemeral.release(note.entry, recalledSince))) continue;
      }
    } catch (error) {
      if (!isFailure(error)) throw error;
      held = error.message;
      // Each of the others would wait as long, in vain.
      if (error.code === 'busy') busy = held;
    }
    if (held) eviction.held.push({ ...note, held });
    else eviction[note.place === 'store' ? 'evicted' : 'moved'].push(note);
    await pause();
  }
  return eviction;
}
