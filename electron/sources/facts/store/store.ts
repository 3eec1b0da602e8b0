import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { type Day, localDay } from '../../../../shared/days.ts';
import type { ForgottenBefore } from '../../../../shared/facts.ts';
import { Failure, type FailureData, isFailure, toFailureData } from '../../../../shared/failure.ts';
import type { Ledger } from '../../forgotten.ts';
import { busy, explain, isBusy, readOnly } from './faults.ts';
import {
  checkSoundness,
  connect,
  locate,
  statOf,
  unprotectSideFiles,
  walBytes,
  writeProtection,
} from './file.ts';
import { Identity } from './identity.ts';
import { describeLayout, type Layout, probeTables, type Tables } from './layout.ts';
import { Queries } from './queries.ts';
import { createSchema } from './schema.ts';
import { settleSweep } from './sweep.ts';
import { Tx } from './tx.ts';
import type { StoreReader } from './write-cache.ts';
import { WriteCache } from './write-cache.ts';

export interface StoreOptions {
  /** Makes the file, with the newest layout, if it is absent. */
  create?: boolean;
  readOnly?: boolean;
  /** Hermes's zone, in which days are counted. UTC unless given. */
  timezone?: string;
  defaultTrust?: number;
  /** Used only when the file itself does not say. */
  hrrDim?: number;
  /** How long to wait for another program's lock. 10 s, like the agent, unless given. */
  lockWaitMs?: number;
  now?: () => Date;
  /** Our own record of what was forgotten in this file. */
  ledger?: Pick<Ledger, 'when'>;
}

const DEFAULT_HRR_DIM = 1024;
const DEFAULT_LOCK_WAIT_MS = 10_000;

/** One open `memory_store.db`, shared with the agent. */
export class Store implements StoreReader {
  /** With symlinks resolved. */
  readonly path: string;
  readonly db: Database;
  readonly sql: Queries;
  readonly timezone: string;
  readonly defaultTrust: number;
  readonly hrrDim: number;
  readonly lockWaitMs: number;
  readonly now: () => Date;
  readonly writeCache = new WriteCache(this);
  /** Stands in for the `scrub_pending` mark in a file that has no table for it. */
  scrubOwed = false;

  readonly #ledger: StoreOptions['ledger'];
  readonly #identity: Identity;
  #refusal: Failure | null;
  #probed: { schema: number; tables: Tables } | undefined;
  #layout: Layout;
  #dataVersion = 0;
  #queue: Promise<unknown> = Promise.resolve();

  /** Never writes, except to create. Fails with the cause if the file cannot be read. */
  static open(given: string, options: StoreOptions = {}): Store {
    try {
      const path = locate(given, Boolean(options.create && !options.readOnly));
      const protection = writeProtection(path);
      // Closing a writable connection folds a left-over log into the file, so look first without one.
      if (protection || walBytes(path) > 0) {
        const store = Store.#connect(path, options, protection, true);
        if (store.readOnly) return store;
        store.close();
      }
      return Store.#connect(path, options, null, false);
    } catch (error) {
      throw explain(error, given);
    }
  }

  static #connect(path: string, options: StoreOptions, protection: Failure | null, readonly: boolean): Store {
    const db = connect(path, readonly, options.lockWaitMs ?? DEFAULT_LOCK_WAIT_MS);
    try {
      if (protection) unprotectSideFiles(path);
      if (options.create && statOf(path)?.size === 0) createSchema(db, options.hrrDim ?? DEFAULT_HRR_DIM);
      const refusal = protection ?? (options.readOnly ? readOnly(path, 'it was opened for reading') : null);
      return new Store(path, db, options, refusal);
    } catch (error) {
      db.close();
      throw error;
    }
  }

  private constructor(path: string, db: Database, options: StoreOptions, refusal: Failure | null) {
    this.path = path;
    this.db = db;
    this.sql = new Queries(db);
    this.timezone = options.timezone ?? 'UTC';
    this.defaultTrust = options.defaultTrust ?? 0.5;
    this.hrrDim = options.hrrDim ?? DEFAULT_HRR_DIM;
    this.lockWaitMs = options.lockWaitMs ?? DEFAULT_LOCK_WAIT_MS;
    this.now = options.now ?? (() => new Date());
    this.#ledger = options.ledger;
    this.#refusal = refusal;
    this.#layout = db.transaction(() => {
      const layout = this.#probe();
      checkSoundness(db, path);
      return layout;
    })();
    const wal = db.pragma('journal_mode', { simple: true }) === 'wal';
    this.#identity = new Identity(
      path,
      () => (wal && db.open && !db.inTransaction ? this.#pollVersion() : undefined),
      db.memory,
    );
    this.#identity.accept();
  }

  /** As of the last read or write. */
  get layout(): Layout {
    return this.#layout;
  }

  /** Why the file cannot be written, if so. */
  get readOnly(): FailureData | null {
    const refusal = this.#layout.tooNew ?? this.#refusal;
    return refusal && toFailureData(refusal);
  }

  today(): Day {
    return localDay(this.now(), this.timezone);
  }

  wasForgotten(text: string): ForgottenBefore | undefined {
    return this.read(() => this.writeCache.tombstoneFor(text)) ?? this.forgottenOnRecord(text);
  }

  forgottenOnRecord(text: string): ForgottenBefore | undefined {
    return this.#ledger?.when(text);
  }

  /** True once the path no longer leads to the file we opened. Every call then fails: close and reopen. */
  detached(): boolean {
    return this.#identity.lost() !== undefined;
  }

  /** Moves when another connection commits. It never waits: while the file is locked, it stays. */
  dataVersion(): number {
    if (this.db.inTransaction) return this.#dataVersion;
    try {
      this.#assertAttached();
      this.#dataVersion = this.#pollVersion() ?? this.#dataVersion;
      return this.#dataVersion;
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** Runs `work` on one snapshot. Keep it short: in DELETE journal mode it holds up the agent's commits. */
  read<T>(work: () => T): T {
    if (this.db.inTransaction) return work();
    try {
      this.#assertAttached();
      this.sql.run('BEGIN');
      this.#layout = this.#probe();
      return work();
    } catch (error) {
      throw this.explain(error);
    } finally {
      this.#rollBack();
    }
  }

  /**
   * Runs `work` once, in one transaction, after earlier writes. If it throws, nothing is written.
   * Reads go on while it waits for the lock.
   */
  write<T>(work: (tx: Tx) => T, signal?: AbortSignal): Promise<T> {
    const deadline = performance.now() + this.lockWaitMs;
    const result = this.#queue.then(async () => {
      for (let pause = 1; !this.#tryToBegin(signal); pause = Math.min(pause * 2, 16)) {
        if (performance.now() >= deadline) throw busy(this.path, this.#layout.history);
        await sleep(pause * (0.5 + Math.random()));
      }
      return this.#transact(work);
    });
    this.#queue = result.catch(() => undefined);
    return result;
  }

  close(): void {
    this.db.close();
  }

  assertWritable(): void {
    this.#assertAttached();
    const refusal = this.#layout.tooNew ?? this.#refusal ?? writeProtection(this.path);
    if (refusal) throw refusal;
  }

  withoutWaiting<T>(work: () => T): T {
    this.db.exec('PRAGMA busy_timeout = 0');
    try {
      return work();
    } finally {
      this.db.exec(`PRAGMA busy_timeout = ${this.lockWaitMs}`);
    }
  }

  /** Moves the write-ahead log into the file and empties it. False if another connection is in the way. */
  emptyLog(): boolean {
    try {
      return this.withoutWaiting(() => this.sql.value('PRAGMA wal_checkpoint(TRUNCATE)') === 0);
    } finally {
      this.#identity.accept();
    }
  }

  /** Names an error's cause. Once damage has been met, nothing more is written. */
  explain(error: unknown): unknown {
    const explained = explain(error, this.path);
    if (isFailure(explained, 'damaged')) this.#refusal = explained;
    return explained;
  }

  #assertAttached(): void {
    if (!this.db.open) throw new Failure('interrupted', `${this.path} has been closed.`);
    const lost = this.#identity.lost();
    if (!lost) return;
    const what = lost === 'replaced' ? 'replaced by another file' : 'moved or removed';
    throw new Failure('missing', `${this.path} was ${what} while it was open. Nothing was written to it.`);
  }

  #pollVersion(): number | undefined {
    try {
      return this.withoutWaiting(() => this.sql.value<number>('PRAGMA data_version'));
    } catch (error) {
      if (isBusy(error)) return undefined;
      throw error;
    }
  }

  #probe(): Layout {
    const schema = this.sql.value<number>('PRAGMA schema_version') ?? 0;
    this.#dataVersion = this.sql.value<number>('PRAGMA data_version') ?? 0;
    if (this.#probed?.schema !== schema) this.#probed = { schema, tables: probeTables(this.db) };
    const { tables } = this.#probed;
    const meta =
      tables.get('meta')?.has('key') && tables.get('meta')?.has('value')
        ? this.sql.tuples<[string, string]>("SELECT key, coalesce(CAST(value AS TEXT), '') FROM meta")
        : [];
    return describeLayout(this.path, tables, new Map(meta));
  }

  #tryToBegin(signal: AbortSignal | undefined): boolean {
    signal?.throwIfAborted();
    try {
      this.assertWritable();
      // The same as IMMEDIATE in WAL mode. In DELETE mode it also waits out readers now, not at COMMIT.
      this.withoutWaiting(() => this.sql.run('BEGIN EXCLUSIVE'));
      return true;
    } catch (error) {
      if (isBusy(error)) return false;
      throw this.explain(error);
    }
  }

  #transact<T>(work: (tx: Tx) => T): T {
    try {
      this.#layout = this.#probe();
      this.assertWritable();
      const tx = new Tx(this);
      const result = work(tx);
      settleSweep(tx);
      this.#assertAttached();
      this.sql.run('COMMIT');
      this.scrubOwed ||= tx.progress.scrubOwed;
      this.#tidyUp(tx);
      return result;
    } catch (error) {
      this.#rollBack();
      this.writeCache.rolledBack();
      throw this.explain(error);
    }
  }

  #tidyUp(tx: Tx): void {
    try {
      // A log left behind would be replayed into any file that is put in this one's place.
      this.emptyLog();
      this.withoutWaiting(() => this.writeCache.committed(tx.progress));
    } catch {
      // The write is durable, so it must be reported as done.
      this.writeCache.clear();
    }
  }

  #rollBack(): void {
    if (this.db.inTransaction) this.sql.run('ROLLBACK');
  }
}
