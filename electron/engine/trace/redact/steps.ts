// Runs the redaction of a state.db in its own process, and stops it before the agent would lose a write.

import type { Match } from '../../../../shared/trace.ts';
import type { Work } from '../../../platform/jobs.ts';
import { runTask } from '../../../platform/run-task.ts';

export const STEPS = {
  rows: 'Redacting the chats',
  indexes: 'Clearing their search index',
  rewrite: 'Rewriting the file',
  /** The one step that cannot be done in turns. */
  rewriteInUse: 'Rewriting the file, while the agent waits',
  log: 'Emptying its log',
};

/** Hermes's gateway gives up on a write after 10 s, and its agent after 15. Stopping takes time too. */
const LONGEST_LOCK_MS = 6_000;
/** A rebuild of the indexes holds the lock for about a second at this size. */
const REBUILD_BYTES = 16 * 1024 * 1024;

/** Resolves to why the old bytes may still be in the file, if so. Its rows are redacted either way. */
export async function runChatRedaction(
  input: { path: string; texts: string[]; ticked: Match<string>[] },
  work: Work,
  rebuildBytes = REBUILD_BYTES,
): Promise<string | undefined> {
  const watchdog = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const progress: Work['progress'] = (step) => {
    clearTimeout(timer);
    if (step.label === STEPS.rewriteInUse) timer = setTimeout(() => watchdog.abort(), LONGEST_LOCK_MS);
    work.progress?.(step);
  };
  const pending = (why: string): string =>
    `The chats are redacted, but old bytes may remain in the file. ${why}`;
  try {
    const signal = watchdog.signal;
    if (await runTask<boolean>('redact-chats', { ...input, rebuildBytes }, { signal, progress }))
      return undefined;
    return pending(
      'Another program is reading it. If it is still listed, erase again once that has stopped.',
    );
  } catch (error) {
    if (!watchdog.signal.aborted) throw error;
    return pending(
      'Rewriting it would keep the agent waiting too long. If it is still listed, quit Hermes and erase again.',
    );
  } finally {
    clearTimeout(timer);
  }
}
