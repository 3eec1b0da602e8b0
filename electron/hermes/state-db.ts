import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { Failure } from '../../shared/failure.ts';
import { requireLater } from '../platform/package-root.ts';

const BUSY_WAIT_MS = 250;

export const stateDbPath = (home: string): string => join(home, 'state.db');

function explain(error: unknown, path: string): unknown {
  const code = String((error as { code?: unknown }).code);
  if (!code.startsWith('SQLITE_')) return error;
  if (/BUSY|LOCKED/.test(code))
    return new Failure('busy', `Hermes is holding ${path}. Try again in a moment.`);
  if (/CORRUPT|NOTADB/.test(code)) return new Failure('damaged', `${path} is damaged. Try "hermes doctor".`);
  return new Failure('unreadable', `${path} cannot be read (${code}). Check its permissions.`);
}

/** One short read of a state.db, or of a copy of one. It is never written, and never held open. */
export function readStateDb<T>(path: string, read: (db: Database.Database) => T): T {
  if (!existsSync(path)) throw new Failure('missing', `${path} does not exist.`);
  const Sqlite: typeof Database = requireLater('better-sqlite3');
  let db: Database.Database | undefined;
  try {
    db = new Sqlite(path, { readonly: true, fileMustExist: true, timeout: BUSY_WAIT_MS });
    // A sort must not spill conversation text into a temporary file.
    db.pragma('temp_store = MEMORY');
    const columns = columnsOf(db, 'messages');
    if (!columns.has('id') || !columns.has('timestamp')) {
      throw new Failure('foreign', `${path} does not hold Hermes conversations in a layout that we know.`);
    }
    return read(db);
  } catch (error) {
    throw explain(error, path);
  } finally {
    db?.close();
  }
}

/** Columns come and go between releases. A missing table has none. */
export function columnsOf(db: Database.Database, table: string): Set<string> {
  return new Set(db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table));
}

/** A list for SELECT in which columns that this release lacks read as NULL. */
export function selectList(db: Database.Database, table: string, wanted: string[]): string {
  const columns = columnsOf(db, table);
  return wanted.map((name) => (columns.has(name) ? name : `NULL AS ${name}`)).join(', ');
}

/** A condition on `messages` that leaves out undone rows. Compacted ones are inactive too, but were said. */
export function keptSql(db: Database.Database): string {
  const columns = columnsOf(db, 'messages');
  if (!columns.has('active')) return '1';
  return `(coalesce(active, 1) OR ${columns.has('compacted') ? 'coalesce(compacted, 0)' : '0'})`;
}

/** Differs once a state.db has been written. It ignores change times, which merely opening the log can move. */
export const stateDbStamp = (path: string): string =>
  [path, `${path}-wal`]
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => (stats?.size ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : ''))
    .join();

/** When the agent last heard or said anything. Null if it never has; a Failure if we cannot tell. */
export function lastMessageAt(home: string): Date | null {
  const path = stateDbPath(home);
  if (!existsSync(path)) return null;
  // No index is by time alone, and compaction appends old turns again: so, the latest of the last rows.
  const sql = 'SELECT max(timestamp) FROM (SELECT timestamp FROM messages ORDER BY id DESC LIMIT 1000)';
  const seconds = readStateDb(path, (db) => db.prepare(sql).pluck().get());
  return typeof seconds === 'number' ? new Date(seconds * 1000) : null;
}
