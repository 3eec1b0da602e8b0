import type { Database } from 'better-sqlite3';
import { columnsOf, selectList } from '../../hermes/state-db.ts';
import type { Hit, Row } from './read-rows.ts';
import type { FoundConversation } from './reading.ts';

/** What a column of state.db is to the user. Hermes's own search covers only the first two. */
const PARTS: [RegExp, string][] = [
  [/^content$/, 'messages'],
  [/^tool_/, 'tool calls'],
  [/^api_content$/, 'recalled facts'],
  [/reasoning/, 'reasoning'],
  [/prompt$/, 'stored prompt'],
  [/^title$/, 'title'],
];

const partOf = (column: string): string => PARTS.find(([pattern]) => pattern.test(column))?.[1] ?? 'details';

export const isStateDb = (db: Database): boolean => columnsOf(db, 'messages').has('session_id');

function sessionsOf(db: Database, { table, row }: Hit): unknown[] {
  if (table === 'sessions') return [row.id];
  // Newer releases keep each prompt once, for all the sessions that had it.
  if (table === 'system_prompts' && columnsOf(db, 'sessions').has('system_prompt_hash')) {
    return db.prepare('SELECT id FROM sessions WHERE system_prompt_hash = ?').pluck().all(row.hash);
  }
  return row.session_id ? [row.session_id] : [];
}

/** Gathers a state.db's matching rows by conversation. */
export class Conversations {
  readonly #db: Database;
  readonly #parts = new Map<string, Set<string>>();

  constructor(db: Database) {
    this.#db = db;
  }

  add(hit: Hit): void {
    for (const id of sessionsOf(this.#db, hit).map(String)) {
      this.#parts.set(id, new Set([...(this.#parts.get(id) ?? []), ...hit.columns.map(partOf)]));
    }
  }

  /** The newest first. */
  list(): FoundConversation[] {
    const db = this.#db;
    const wanted = selectList(db, 'sessions', ['source', 'title', 'started_at']);
    const read = columnsOf(db, 'sessions').has('id')
      ? db.prepare<[string], Row>(`SELECT ${wanted} FROM sessions WHERE id = ?`)
      : undefined;
    const text = (value: unknown): string | null => (typeof value === 'string' && value ? value : null);
    return [...this.#parts]
      .map(([id, parts]) => {
        const { source, title, started_at: seconds } = read?.get(id) ?? {};
        const startedAt = typeof seconds === 'number' ? Math.round(seconds * 1000) : null;
        return { id, source: text(source), title: text(title), startedAt, parts: [...parts] };
      })
      .sort((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0));
  }
}
