import { setTimeout as sleep } from 'node:timers/promises';
import { lastFactId } from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';
import { listInbox } from './inbox.ts';
import { createReviewIndex } from './review-index.ts';
import { readReviewState, updateReviewState } from './review-state.ts';

/** A larger store is read only when the user opens the inbox, as that takes many seconds and much RAM. */
const READ_UNASKED = 25_000;
/** Loading the lexicons holds up the thread, so the table's first rows get this long to go ahead. */
const HEAD_START_MS = 400;

/** Resolves once the facts table and its search have what they need, in a store large enough for that to matter. */
export async function afterLaunch(memory: Memory): Promise<void> {
  if (!memory.isLarge) return;
  await memory.build([memory.versions]);
  await memory.build([memory.present]);
}

/** The size of the inbox, for the sidebar. */
export async function countInbox(memory: Memory): Promise<{ count: number | null; stale: boolean }> {
  const reviewed = memory.keep(createReviewIndex);
  const known = memory.isLarge ? readReviewState(memory).count : null;
  if (memory.isLarge && !reviewed.ready) {
    if (lastFactId(memory.facts.store) <= READ_UNASKED) {
      // A failure is met again, and reported, by whoever opens the inbox.
      afterLaunch(memory).then(
        () => memory.announceWhenBuilt([reviewed]),
        () => {},
      );
    }
    return { count: known, stale: true };
  }
  if (!reviewed.ready) {
    await memory.build([memory.versions]);
    await sleep(HEAD_START_MS);
  }
  const count = (await listInbox(memory)).length;
  if (memory.isLarge && count !== known)
    updateReviewState(memory, (reviewState) => Object.assign(reviewState, { count }));
  return { count, stale: false };
}
