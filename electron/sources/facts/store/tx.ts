import { randomBytes } from 'node:crypto';
import { type Day, localDay, type Timestamp, toTimestamp } from '../../../../shared/days.ts';
import { isFailure, type Reply, toFailureData } from '../../../../shared/failure.ts';
import type { Layout } from './layout.ts';
import type { Queries } from './queries.ts';
import type { StoreReader } from './write-cache.ts';

/** Upkeep done or owed in a transaction. It is rolled back with the rows. */
export interface Upkeep {
  reconciled: boolean;
  /** Every entity has been swept, and not just the loosened ones. */
  sweptAll: boolean;
  sweepOwed: boolean;
  scrubOwed: boolean;
  /** How many of `Tx.loosened` have been swept. */
  swept: number;
}

/** One write transaction. Operations are synchronous functions of it. */
export class Tx {
  readonly store: StoreReader;
  readonly sql: Queries;
  readonly layout: Layout;
  now: Timestamp = '';
  today: Day = '';
  progress: Upkeep = { reconciled: false, sweptAll: false, sweepOwed: false, scrubOwed: false, swept: 0 };
  /** Entities that lost a link, or a text that stated their alias. */
  readonly loosened: number[] = [];
  /** Call before writing to a fact's rows, or on making a new fact, so that Undo can note how they were. */
  touch: (factId: number, isNew?: boolean) => void = () => {};

  constructor(store: StoreReader) {
    this.store = store;
    this.sql = store.sql;
    this.layout = store.layout;
    this.setClock(store.now());
    store.writeCache.check();
  }

  /** Dates the operations that follow. */
  setClock(moment: Date): void {
    this.now = toTimestamp(moment);
    this.today = localDay(moment, this.store.timezone);
  }

  /** Runs one operation of a batch. A refusal undoes only that operation; a fault still ends the batch. */
  attempt<T>(operation: () => T): Reply<T> {
    const before = { ...this.progress };
    this.sql.run('SAVEPOINT attempt');
    try {
      const value = operation();
      this.sql.run('RELEASE attempt');
      return { ok: true, value };
    } catch (error) {
      if (!isFailure(error) || error.code === 'damaged' || error.code === 'cancelled') throw error;
      this.sql.run('ROLLBACK TO attempt');
      this.sql.run('RELEASE attempt');
      this.progress = before;
      this.store.writeCache.rolledBack();
      return { ok: false, error: toFailureData(error) };
    }
  }
}

/** Notes in the file that deleted text is still in its bytes, so that a crash cannot lose the debt. */
export function oweScrub(tx: Tx): void {
  if (!tx.layout.has('meta')) {
    tx.progress.scrubOwed = true;
    return;
  }
  tx.sql.run(
    "INSERT INTO meta (key, value) VALUES ('scrub_pending', ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
    randomBytes(8).toString('hex'),
  );
}
