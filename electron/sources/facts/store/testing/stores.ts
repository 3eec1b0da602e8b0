import { join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { scratchFolder } from '../../../../testing/scratch.ts';
import { add } from '../add.ts';
import { createSchema } from '../schema.ts';
import { Store, type StoreOptions } from '../store.ts';
import { BASE_SCHEMA, HISTORY_SCHEMA } from '../tables.ts';

/** `bundled` is Hermes's own provider, with no history; `history` is plugin 0.13; `newest` is 0.32. */
export type Generation = 'bundled' | 'history' | 'newest';

export interface FileOptions {
  generation?: Generation;
  /** WAL unless given, as Hermes would choose. */
  journal?: 'wal' | 'delete';
  path?: string;
}

export const TEST_TOMBSTONE_KEY = '000102030405060708090a0b0c0d0e0f';

/** Makes an empty store file, in a scratch folder unless `path` is given. Returns its path. */
export function scratchStoreFile(options: FileOptions = {}): string {
  const { generation = 'newest', journal = 'wal', path = join(scratchFolder(), 'memory_store.db') } = options;
  const db = new Sqlite(path);
  db.pragma('synchronous = OFF');
  db.pragma(`journal_mode = ${journal}`);
  if (generation === 'newest') createSchema(db, 1024);
  else db.exec(BASE_SCHEMA);
  if (generation === 'history') {
    db.exec(HISTORY_SCHEMA);
    db.exec(
      "INSERT INTO meta VALUES ('schema_version', '2'), ('history_schema', '1'), ('hrr_dim', '1024'), ('tombstone_key', '')",
    );
  }
  if (generation !== 'bundled')
    db.prepare("UPDATE meta SET value = ? WHERE key = 'tombstone_key'").run(TEST_TOMBSTONE_KEY);
  db.close();
  return path;
}

/** An open, empty store in a scratch folder. */
export const scratchStore = (options: FileOptions & StoreOptions = {}): Store =>
  Store.open(scratchStoreFile(options), options);

/** Adds plain facts in one transaction. Returns their ids. */
export const addFacts = (store: Store, ...texts: string[]): Promise<number[]> =>
  store.write((tx) => texts.map((content) => add(tx, { content }).factId));

/** Runs `work` on a second connection, as another program would. */
export function outside<T>(path: string, work: (db: Database) => T): T {
  const db = new Sqlite(path);
  try {
    db.pragma('foreign_keys = OFF');
    return work(db);
  } finally {
    db.close();
  }
}
