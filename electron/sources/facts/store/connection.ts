import type { Database } from 'better-sqlite3';
import type { Day } from '../../../../shared/days.ts';
import type { Layout } from './layout.ts';
import type { Queries } from './queries.ts';

/** What reading an open store takes. `Store` adds opening, locking and transactions. */
export interface Connection {
  readonly path: string;
  readonly db: Database;
  readonly sql: Queries;
  readonly layout: Layout;
  readonly timezone: string;
  readonly defaultTrust: number;
  readonly hrrDim: number;
  now(): Date;
  today(): Day;
  dataVersion(): number;
  read<T>(work: () => T): T;
}
