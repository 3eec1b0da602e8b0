import { setTimeout as sleep } from 'node:timers/promises';
import type { Memory } from '../memory/memory.ts';
import { lastFactId } from '../store/index.ts';
import { derivedFindings } from './findings.ts';
import { listInbox } from './inbox.ts';
import { readMarks, updateMarks } from './marks.ts';

/** A larger store is read only when the user opens the inbox, as that takes many seconds and much RAM. */
const READ_UNASKED = 25_000;
/** Loading the lexicons holds up the thread, so the table's first rows get this long to go ahead. */
const HEAD_START_MS = 400;

/** Resolves once the facts table and its search have what they need, in a store large enough for that to matter. */
export async function afterLaunch(memory: Memory): Promise<void> {
  if (!memory.isLarge) return;
  await memory.versions.get();
  await memory.present.get();
}

/** The size of the inbox, for the sidebar. */
export async function countInbox(memory: Memory): Promise<{ count: number | null; stale: boolean }> {
  const findings = derivedFindings(memory);
  const known = memory.isLarge ? readMarks(memory).count : null;
  if (memory.isLarge && !findings.ready) {
    if (lastFactId(memory.store) <= READ_UNASKED) {
      // A failure is met again, and reported, by whoever opens the inbox.
      afterLaunch(memory).then(
        () => memory.announceWhenBuilt([findings]),
        () => {},
      );
    }
    return { count: known, stale: true };
  }
  if (!findings.ready) {
    await memory.versions.get();
    await sleep(HEAD_START_MS);
  }
  const count = (await listInbox(memory)).length;
  if (memory.isLarge && count !== known) updateMarks(memory, (marks) => Object.assign(marks, { count }));
  return { count, stale: false };
}
