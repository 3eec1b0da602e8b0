import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

type Row = Record<string, string | number | null>;

function searchIndex(name: string, tokenizer: string): string {
  const add = `INSERT INTO ${name} (rowid, content) VALUES (new.id, concat_ws(' ', new.content, new.tool_calls));`;
  const drop = `DELETE FROM ${name} WHERE rowid = old.id;`;
  return `CREATE VIRTUAL TABLE ${name} USING fts5(content, tokenize='${tokenizer}');
    CREATE TRIGGER ${name}_insert AFTER INSERT ON messages BEGIN ${add} END;
    CREATE TRIGGER ${name}_delete AFTER DELETE ON messages BEGIN ${drop} END;
    CREATE TRIGGER ${name}_update AFTER UPDATE ON messages BEGIN ${drop} ${add} END;`;
}

/** A state.db in a layout that may be redacted, with both search indexes. e2e/peers does the same to Hermes's own. */
export function writeChats(home: string, tables: Record<string, Row[]>): string {
  mkdirSync(home, { recursive: true });
  const path = join(home, 'state.db');
  const db = new Sqlite(path);
  db.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE schema_version (version INTEGER);
    INSERT INTO schema_version VALUES (22);
    CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT DEFAULT 'cli', title TEXT UNIQUE, system_prompt TEXT,
      system_prompt_hash TEXT, started_at REAL DEFAULT 1790700000, ended_at REAL);
    CREATE TABLE system_prompts (hash TEXT PRIMARY KEY, prompt TEXT);
    CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT DEFAULT 'user', content TEXT,
      tool_calls TEXT, api_content TEXT, reasoning TEXT, reasoning_details TEXT, timestamp REAL DEFAULT 1790700000);
    CREATE TABLE delivery_obligations (obligation_id TEXT PRIMARY KEY, content TEXT);
    CREATE TABLE async_delegations (delegation_id TEXT PRIMARY KEY, result_json TEXT);
    ${searchIndex('messages_fts', 'unicode61')}
    ${searchIndex('messages_fts_trigram', 'trigram')}`);
  db.transaction(() => {
    for (const [table, rows] of Object.entries(tables)) {
      for (const row of rows) {
        const names = Object.keys(row);
        db.prepare(`INSERT INTO ${table} (${names}) VALUES (${names.map((name) => `@${name}`)})`).run(row);
      }
    }
  })();
  db.close();
  return path;
}
