import { createHash } from 'node:crypto';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import type { Follower } from '../source.ts';
import { readRecords, type Store } from './store/index.ts';

/** Ids in a bucket: few enough to read again in a few milliseconds. */
const BUCKET = 128;

const BUCKETS_PER_REPORT = 16;
const bucketOf = (factId: number): number => Math.floor(factId / BUCKET);

const FACT_COLUMNS = 'fact_id, content, category, tags, trust_score, updated_at';
const VERSION_COLUMNS =
  'version_id, content, category, tags, status, valid_from, valid_to, valid_to_exact, closed_at';

/**
 * Keeps followers in step with the file without rebuilding them. Our own writes report the ids that
 * they touch. Another program's leave no such list, so buckets of ids are compared by a hash.
 */
export class StoreFeed {
  readonly #store: Store;
  readonly #followers = new Set<Follower>();
  /** Each bucket's hash when followers last saw it, and the `data_version` at which that was checked. */
  readonly #buckets = new Map<number, { hash: string; checked: number }>();
  readonly #touched = new Set<number>();
  #synced: number | undefined;
  #syncing: Promise<void> = Promise.resolve();

  constructor(store: Store) {
    this.#store = store;
    store.db.function('palimpsest_touch', (factId) => void this.#touched.add(Number(factId)));
  }

  /** Tells `follower` of every fact, a bucket at a time, and then of every change. */
  async follow(follower: Follower, { signal, progress }: Work): Promise<void> {
    if (this.#followers.size === 0) this.#synced = this.#store.read(() => this.#store.dataVersion());
    this.#followers.add(follower);
    const pause = yieldEvery(signal);
    const buckets = this.#occupiedBuckets();
    for (const [done, bucket] of buckets.entries()) {
      if (done % BUCKETS_PER_REPORT === 0)
        progress?.({ label: 'Reading the facts', done, total: buckets.length });
      this.#store.read(() => this.#check(bucket) || this.#deliverBucket(bucket, [follower]));
      await pause();
    }
  }

  unfollow(follower: Follower): void {
    this.#followers.delete(follower);
  }

  /** Resolves once followers have seen all that was committed before the call. */
  sync(): Promise<void> {
    const pass = this.#syncing.then(() => this.#catchUp());
    this.#syncing = pass.catch(() => {});
    return pass;
  }

  /** Call first in a write transaction. Temporary triggers live in this connection, not in the file. */
  noteWrites(): void {
    if (this.#followers.size === 0) return;
    for (const table of this.#tables()) {
      for (const [event, row] of Object.entries({ INSERT: 'new', UPDATE: 'new', DELETE: 'old' })) {
        this.#store.db.exec(
          `CREATE TEMP TRIGGER IF NOT EXISTS touch_${table}_${event} AFTER ${event} ON main.${table}
           BEGIN SELECT palimpsest_touch(${row}.fact_id); END`,
        );
      }
    }
  }

  /** Tells followers of our own writes. It waits until they are asked, so a write costs no more for having them. */
  deliverWrites(): void {
    if (this.#touched.size === 0) return;
    const touched = [...this.#touched];
    this.#touched.clear();
    for (const factId of touched) this.#buckets.set(bucketOf(factId), { hash: '', checked: -1 });
    try {
      this.#store.read(() => {
        for (const factId of touched) this.#deliver(factId, factId, this.#followers);
      });
    } catch {
      // The next sync reads these buckets.
      this.#synced = undefined;
    }
  }

  /** Makes the next sync compare every bucket, after a write on this connection that was not noted. */
  distrust(): void {
    this.#synced = undefined;
    for (const known of this.#buckets.values()) known.checked = -1;
  }

  async #catchUp(): Promise<void> {
    this.deliverWrites();
    const version = this.#store.dataVersion();
    if (this.#followers.size === 0 || version === this.#synced) return;
    const pause = yieldEvery();
    // The newest ids first, as most of an agent's writes are additions.
    for (const bucket of [...new Set([...this.#buckets.keys(), ...this.#occupiedBuckets()])].sort(
      (a, b) => b - a,
    )) {
      this.#store.read(() => this.#check(bucket));
      await pause();
    }
    this.#synced = version;
  }

  /** Delivers the bucket to everyone if it has changed, and says whether it did. */
  #check(bucket: number): boolean {
    const checked = this.#store.dataVersion();
    const known = this.#buckets.get(bucket);
    if (known?.checked === checked) return false;
    const hash = this.#hash(bucket);
    if (hash !== known?.hash) this.#deliverBucket(bucket, this.#followers);
    this.#buckets.set(bucket, { hash, checked });
    return hash !== known?.hash;
  }

  #deliverBucket(bucket: number, followers: Iterable<Follower>): void {
    this.#deliver(bucket * BUCKET, (bucket + 1) * BUCKET - 1, followers);
  }

  #deliver(first: number, last: number, followers: Iterable<Follower>): void {
    const records = new Map(readRecords(this.#store, first, last).map((record) => [record.factId, record]));
    for (const follower of followers) {
      for (let factId = first; factId <= last; factId++) follower.update(factId, records.get(factId));
    }
  }

  /** Recall counts are left out: they move with every turn of the agent, and no follower keeps them. */
  #hash(bucket: number): string {
    const hash = createHash('sha1');
    for (const table of this.#tables()) {
      const columns = table === 'facts' ? FACT_COLUMNS : VERSION_COLUMNS;
      const sql = `SELECT CAST(group_concat(concat_ws(char(31), ${columns})) AS BLOB) FROM ${table} WHERE fact_id BETWEEN ? AND ?`;
      hash.update(
        this.#store.sql.value<Buffer | null>(sql, bucket * BUCKET, (bucket + 1) * BUCKET - 1) ?? '',
      );
    }
    return hash.digest('base64');
  }

  /** Steps from one id in use to the next, since ids may be far apart. */
  #occupiedBuckets(): number[] {
    return this.#store.read(() => {
      const buckets = new Set<number>();
      for (const table of this.#tables()) {
        const next = (from: number): number | null | undefined =>
          this.#store.sql.value(`SELECT min(fact_id) FROM ${table} WHERE fact_id >= ?`, from);
        for (let id = next(0); typeof id === 'number'; id = next((bucketOf(id) + 1) * BUCKET))
          buckets.add(bucketOf(id));
      }
      return [...buckets].sort((a, b) => a - b);
    });
  }

  #tables(): string[] {
    return this.#store.layout.history ? ['facts', 'fact_versions'] : ['facts'];
  }
}
