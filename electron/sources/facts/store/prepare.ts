import { yieldEvery } from '../../../platform/yield-every.ts';
import { findDrift } from './reconcile.ts';
import { lastFactId } from './records.ts';
import type { Store } from './store.ts';
import { unsweptQueries } from './sweep.ts';

const FACTS_PER_READ = 1_024;

/**
 * Looks for other programs' edits ahead of a write, in short reads and without the write lock. It is
 * optional: it spares the next edit that search, which in a large store is most of its time.
 */
export async function prepareForEdits(store: Store, signal?: AbortSignal): Promise<void> {
  const { writeCache } = store;
  store.read(() => writeCache.names());
  if ((writeCache.drift && writeCache.unswept) || !store.layout.history || store.readOnly) return;
  const { doubts } = writeCache;
  const pause = yieldEvery(signal);
  const drift: number[][] = [];
  const unswept: number[][] = [];
  const last = lastFactId(store);
  for (let first = 0; first <= last; first += FACTS_PER_READ) {
    drift.push(store.read(() => findDrift(store, first, first + FACTS_PER_READ - 1)));
    await pause();
  }
  for (const query of unsweptQueries(store.layout)) {
    unswept.push(store.read(() => store.sql.column<number>(query)));
    await pause();
  }
  store.read(() => writeCache.check());
  if (writeCache.doubts !== doubts) return;
  writeCache.drift ??= drift.flat();
  writeCache.unswept ??= unswept.flat();
}
