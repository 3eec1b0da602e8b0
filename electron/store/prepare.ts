import { breather } from '../isolate/breathe.ts';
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
  const { shortcuts } = store;
  store.read(() => shortcuts.names());
  if ((shortcuts.drift && shortcuts.unswept) || !store.layout.history || store.readOnly) return;
  const { doubts } = shortcuts;
  const breathe = breather(signal);
  const drift: number[][] = [];
  const unswept: number[][] = [];
  const last = lastFactId(store);
  for (let first = 0; first <= last; first += FACTS_PER_READ) {
    drift.push(store.read(() => findDrift(store, first, first + FACTS_PER_READ - 1)));
    await breathe();
  }
  for (const query of unsweptQueries(store.layout)) {
    unswept.push(store.read(() => store.sql.column<number>(query)));
    await breathe();
  }
  store.read(() => shortcuts.check());
  if (shortcuts.doubts !== doubts) return;
  shortcuts.drift ??= drift.flat();
  shortcuts.unswept ??= unswept.flat();
}
