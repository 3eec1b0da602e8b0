import type { ChildProcess } from 'node:child_process';
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isFailure } from '../../../../shared/failure.ts';
import { isBusy } from './faults.ts';
import { startFlushing } from './flush.ts';
import type { Store } from './store.ts';
import { warmUpMemory } from './warm-up.ts';

export type ScrubState = 'done' | 'pending';

/** Long enough to slip between another program's commits, too short to wait out a long read. */
const PATIENCE_MS = 750;

/** Each time the cache fills, a rewrite stops to sync its journal, and the agent waits that much longer. */
const REWRITE_CACHE_KB = 128 * 1024;

function rewrite(db: Store['db']): void {
  const usual = Number(db.pragma('cache_size', { simple: true }));
  try {
    db.exec(`PRAGMA cache_size = -${REWRITE_CACHE_KB}; VACUUM`);
  } finally {
    db.pragma(`cache_size = ${usual}`);
  }
}

/** A smaller file is rewritten in about a second anyway. */
const LARGE_BYTES = 128 * 2 ** 20;

const markOf = (store: Store): string | undefined => store.read(() => store.layout.meta.get('scrub_pending'));

/** In a file without a `meta` table, only the Store that deleted the text knows. */
export const scrubPending = (store: Store): boolean => markOf(store) !== undefined || store.scrubOwed;

/** Repeats a step that other connections can block. False if they always did. */
async function persist(store: Store, step: () => boolean): Promise<boolean> {
  const deadline = performance.now() + Math.min(PATIENCE_MS, store.lockWaitMs);
  for (;;) {
    store.assertWritable();
    try {
      if (step()) return true;
    } catch (error) {
      if (!isBusy(error)) throw error;
    }
    if (performance.now() >= deadline) return false;
    await sleep(1 + 6 * Math.random());
  }
}

/**
 * Rewrites the file and empties its log, so that nothing deleted is left in either. It is `pending`
 * while another connection keeps old pages alive or the disk lacks room: call it again later.
 * It takes time and RAM in proportion to the file, and blocks the thread meanwhile.
 */
export async function scrub(store: Store): Promise<ScrubState> {
  let mark: string | undefined;
  let flushing: ChildProcess | undefined;
  const vacuum = (): boolean =>
    store.withoutWaiting(() => {
      mark = store.layout.has('meta')
        ? store.sql.value("SELECT value FROM meta WHERE key = 'scrub_pending'")
        : undefined;
      rewrite(store.db);
      return true;
    });
  try {
    store.read(() => store.writeCache.clear());
    // Behind a long read, each VACUUM would only add another copy of the file to the log.
    if (!(await persist(store, () => store.emptyLog()))) return 'pending';
    if (statSync(store.path).size >= LARGE_BYTES) {
      warmUpMemory(store.path);
      flushing = startFlushing(store.path);
    }
    for (const step of [vacuum, () => store.emptyLog()]) {
      if (!(await persist(store, step))) return 'pending';
    }
    store.scrubOwed = false;
    if (mark !== undefined) {
      await store.write((tx) =>
        tx.sql.run("DELETE FROM meta WHERE key = 'scrub_pending' AND value = ?", mark),
      );
    }
    return 'done';
  } catch (error) {
    const explained = store.explain(error);
    if (isFailure(explained, 'busy', 'disk_full')) return 'pending';
    throw explained;
  } finally {
    flushing?.kill();
  }
}
