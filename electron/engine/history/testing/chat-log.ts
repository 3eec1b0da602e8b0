import { randomUUID } from 'node:crypto';
import Database from 'better-sqlite3';
import type { NoteFile } from '../../../../shared/notes.ts';
import { stateDbPath } from '../../../hermes/state-db.ts';
import { promptBlock } from '../../../sources/notes/prompt-block.ts';

export type Call = [tool: string, args: object, result?: object];

export function promptWith(notes: Partial<Record<NoteFile, string[]>>, preamble = ''): string {
  const blocks = Object.entries(notes).map(([file, entries]) =>
    promptBlock(file as NoteFile, entries, 2_200),
  );
  return [`You have persistent memory.${preamble}`, ...blocks, 'Model: scripted']
    .filter(Boolean)
    .join('\n\n');
}

/** Writes a state.db at times of the caller's choosing. e2e/peers/history.test.ts has Hermes write its own. */
export class ChatLog {
  readonly db: Database.Database;

  constructor(home: string) {
    this.db = new Database(stateDbPath(home));
    this.db.pragma('journal_mode = WAL');
    this.db.exec(`
      CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, source TEXT, user_id TEXT, chat_id TEXT, origin_json TEXT,
        system_prompt TEXT, parent_session_id TEXT, started_at REAL, end_reason TEXT, title TEXT);
      CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role TEXT, content TEXT,
        tool_call_id TEXT, tool_calls TEXT, tool_name TEXT, timestamp REAL, active INTEGER DEFAULT 1,
        compacted INTEGER DEFAULT 0, api_content TEXT);
      CREATE INDEX IF NOT EXISTS by_session ON messages (session_id, active, timestamp)`);
  }

  begin(id: string, at: number, prompt: string | null, { source = 'cli', user = '' } = {}): void {
    this.db
      .prepare(
        'INSERT INTO sessions (id, source, user_id, chat_id, origin_json, system_prompt, started_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
      )
      .run(id, source, user, user, JSON.stringify({ user_name: user }), prompt, at / 1000);
  }

  /** A message, then a call and its result for each of `calls`, then an answer. */
  turn(session: string, at: number, calls: Call[], [message, answer] = ['Remember this.', 'Noted.']): void {
    const insert = this.db.prepare(
      'INSERT INTO messages (session_id, timestamp, role, content, tool_calls, tool_call_id, tool_name) VALUES (?, ?, ?, ?, ?, ?, ?)',
    );
    let moment = at;
    const add = (...row: (string | null)[]): unknown => insert.run(session, ++moment / 1000, ...row);
    add('user', message, null, null, null);
    for (const [name, args, result = { success: true }] of calls) {
      const id = randomUUID();
      add(
        'assistant',
        null,
        JSON.stringify([{ id, function: { name, arguments: JSON.stringify(args) } }]),
        null,
        null,
      );
      add('tool', JSON.stringify(result), null, id, name);
    }
    add('assistant', answer, null, null, null);
  }
}

export const adds = (content: string): Call => ['memory', { action: 'add', content }];
export const replaces = (old_text: string, content: string): Call => [
  'memory',
  { action: 'replace', old_text, content },
];
export const removes = (old_text: string): Call => ['memory', { action: 'remove', old_text }];
