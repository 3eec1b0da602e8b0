import { onTestFinished } from 'vitest';
import { parseTimestamp } from '../../../../../shared/days.ts';
import type { Clock, Version } from '../../../../../shared/facts.ts';
import {
  forget,
  linkedEntities,
  readFact,
  readHistory,
  Store,
  type StoreOptions,
  scrub,
  type Tx,
} from '../index.ts';
import { listAsOf } from './list-as-of.ts';
import { type FileOptions, outside, scratchStoreFile } from './stores.ts';

/** A scratch store with a clock that tests move, and short ways to look at it. Days are in 2025. */
export class Driver {
  readonly store: Store;
  #now = new Date('2025-06-01T12:00:00Z');

  constructor(options: FileOptions & StoreOptions = {}, path = scratchStoreFile(options)) {
    this.store = Store.open(path, { now: () => this.#now, ...options });
    this.store.db.pragma('synchronous = OFF');
    onTestFinished(() => this.store.close());
  }

  /** `MM-DD`, with a UTC time if noon will not do. */
  at(day: string, time = '12:00:00'): this {
    this.#now = parseTimestamp(`2025-${day} ${time}`);
    return this;
  }

  run<Input, Result>(operation: (tx: Tx, input: Input) => Result, input: NoInfer<Input>): Promise<Result> {
    return this.store.write((tx) => operation(tx, input));
  }

  async forget(...factIds: number[]): Promise<string> {
    await this.run(forget, factIds);
    return scrub(this.store);
  }

  /** Writes as another program would. */
  raw(sql: string): void {
    outside(this.store.path, (db) => db.exec(sql));
  }

  row = (factId = 1): ReturnType<typeof readFact> => readFact(this.store, factId);

  versions = (factId = 1): Version[] => readHistory(this.store, factId)?.versions ?? [];

  names = (factId = 1): string[] =>
    linkedEntities(this.store, factId)
      .map(({ name }) => name)
      .sort();

  count = (table: string): unknown => this.store.sql.value(`SELECT count(*) FROM ${table}`);

  meta = (key: string): unknown => this.store.sql.value('SELECT value FROM meta WHERE key = ?', key);

  /** Each version as `status from..to`, with `?` for an unknown start and `~` for an inexact end. */
  timeline(factId = 1): string[] {
    return this.versions(factId).map(({ status, validFrom, validTo, validToExact }) =>
      `${status} ${validFrom ?? '?'}..${validToExact ? '' : '~'}${validTo ?? ''}`.replaceAll('2025-', ''),
    );
  }

  /** The texts listed for a day, undetermined ones followed by their reason. */
  on(day: string, clock: Clock = 'held'): string[] {
    const { holds, undetermined } = listAsOf(this.store, { day: `2025-${day}`, clock });
    return [
      ...holds.map(({ content }) => content),
      ...undetermined.map(({ version, reason }) => `${version.content}? ${reason}`),
    ];
  }
}
