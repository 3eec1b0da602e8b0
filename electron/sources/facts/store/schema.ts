import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { BASE_SCHEMA, HISTORY_SCHEMA, NEWEST_SCHEMA } from './tables.ts';

/** Gives an empty database the newest layout. The journal mode is left for Hermes to choose. */
export function createSchema(db: Database, hrrDim: number): void {
  const create = db.transaction(() => {
    // Another process may have got there first.
    if (db.prepare('SELECT 1 FROM sqlite_master').get()) return;
    db.exec(BASE_SCHEMA + HISTORY_SCHEMA + NEWEST_SCHEMA);
    const meta = {
      hrr_dim: String(hrrDim),
      tombstone_key: randomBytes(16).toString('hex'),
      history_schema: '1',
      graph_backfilled: '1',
      schema_version: '2',
      entity_rules: '5',
    };
    const insert = db.prepare('INSERT INTO meta (key, value) VALUES (?, ?)');
    for (const entry of Object.entries(meta)) insert.run(entry);
  });
  create.immediate();
}
