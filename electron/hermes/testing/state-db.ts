import Database from 'better-sqlite3';
import { stateDbPath } from '../state-db.ts';

type Row = Record<string, string | number | null | undefined>;

/** A state.db with the columns that we read. e2e/peers checks them against one that Hermes made. */
export function writeStateDb(home: string, sessions: Row[], messages: Row[]): void {
  const db = new Database(stateDbPath(home));
  db.pragma('journal_mode = WAL');
  db.exec(`
    CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT, title TEXT, parent_session_id TEXT, end_reason TEXT,
      user_id TEXT, chat_id TEXT, thread_id TEXT, display_name TEXT, system_prompt TEXT, origin_json TEXT);
    CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content TEXT, tool_calls TEXT,
      tool_name TEXT, api_content TEXT, timestamp REAL, active INTEGER DEFAULT 1, compacted INTEGER DEFAULT 0)`);
  const insert = (table: string, row: Row): void => {
    const names = Object.keys(row);
    db.prepare(`INSERT INTO ${table} (${names}) VALUES (${names.map((name) => `@${name}`)})`).run(row);
  };
  db.transaction(() => {
    for (const row of sessions) insert('sessions', row);
    for (const row of messages) insert('messages', row);
  })();
  db.close();
}

export const factStoreCall = (args: object): string =>
  JSON.stringify([{ type: 'function', function: { name: 'fact_store', arguments: JSON.stringify(args) } }]);
