import type { Database } from 'better-sqlite3';
import type { TracedConversation } from '../../../shared/trace.ts';
import { columnsOf, selectList } from '../../hermes/state-db.ts';
import type { Hit, Row } from './read-rows.ts';
import type { FoundConversation } from './reading.ts';
import type { Finder } from './redact/finder.ts';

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

function descendantCounts(db: Database): Map<string, number> {
  const columns = columnsOf(db, 'sessions');
  if (!columns.has('id') || !columns.has('parent_session_id')) return new Map();
  const sql = `WITH RECURSIVE below (root, id) AS (
      SELECT parent_session_id, id FROM sessions WHERE parent_session_id > ''
      UNION SELECT root, child.id FROM below JOIN sessions child ON child.parent_session_id = below.id)
    SELECT root, count(*) FROM below GROUP BY root`;
  return new Map(db.prepare<[], [string, number]>(sql).raw().all());
}

/** Gathers a state.db's matching rows by conversation. */
export class Conversations {
  readonly #db: Database;
  readonly #finder: Finder;
  readonly #dropsPrompts: boolean;
  readonly #chats = new Map<string, { parts: Set<string>; exactIn: TracedConversation['exactIn'] }>();

  constructor(db: Database, finder: Finder, dropsPrompts: boolean) {
    this.#db = db;
    this.#finder = finder;
    this.#dropsPrompts = dropsPrompts;
  }

  add(hit: Hit): void {
    for (const id of sessionsOf(this.#db, hit).map(String)) {
      const chat = this.#chats.get(id) ?? { parts: new Set(), exactIn: null };
      this.#chats.set(id, chat);
      for (const column of hit.columns) {
        chat.parts.add(partOf(column));
        const where = partOf(column) === 'stored prompt' ? 'prompt' : 'turns';
        if (chat.exactIn === 'turns' || (where === 'prompt' && this.#dropsPrompts)) continue;
        if (this.#finder.find(String(hit.row[column])).some(({ exact }) => exact)) chat.exactIn = where;
      }
    }
  }

  /** The newest first. */
  list(): FoundConversation[] {
    const db = this.#db;
    const wanted = selectList(db, 'sessions', ['source', 'title', 'started_at', 'ended_at']);
    const read = columnsOf(db, 'sessions').has('id')
      ? db.prepare<[string], Row>(`SELECT ${wanted} FROM sessions WHERE id = ?`)
      : undefined;
    const text = (value: unknown): string | null => (typeof value === 'string' && value ? value : null);
    const descendants = this.#chats.size > 0 ? descendantCounts(db) : undefined;
    return [...this.#chats]
      .map(([id, { parts, exactIn }]) => {
        const { source, title, started_at: seconds, ended_at: ended } = read?.get(id) ?? {};
        const startedAt = typeof seconds === 'number' ? Math.round(seconds * 1000) : null;
        return {
          id,
          source: text(source),
          title: text(title),
          startedAt,
          ended: Boolean(ended),
          parts: [...parts],
          exactIn,
          descendants: descendants?.get(id) ?? 0,
        };
      })
      .sort((a, b) => (b.startedAt ?? 0) - (a.startedAt ?? 0));
  }
}
