// Which layouts of state.db may be redacted, and what may be done to each column.

import type { Database } from 'better-sqlite3';
import { columnsOf } from '../state-db.ts';
import { survivesRehearsal } from './rehearse.ts';

/** That of Hermes 0.19.0, with which redaction is tested. */
const NEWEST_RUN = 22;
/** Up to here we have read what the columns mean. */
const NEWEST_KNOWN = 33;

/**
 * `json` must stay valid. `signed` is reasoning that the model's provider signs or encrypts, and would
 * refuse if it were changed, so it goes whole. A `prompt` goes whole too, and Hermes builds it again.
 */
export type Treatment = 'text' | 'json' | 'signed' | 'prompt';

/** Ids, routes and paths are left out: Hermes finds things by them. */
const WRITABLE: Record<string, Record<string, Treatment>> = {
  messages: {
    content: 'text',
    api_content: 'text',
    reasoning: 'text',
    reasoning_content: 'text',
    tool_calls: 'json',
    codex_message_items: 'json',
    display_metadata: 'json',
    reasoning_details: 'signed',
    codex_reasoning_items: 'signed',
  },
  sessions: {
    title: 'text',
    display_name: 'text',
    handoff_error: 'text',
    compression_failure_error: 'text',
    origin_json: 'json',
    model_config: 'json',
    system_prompt: 'prompt',
  },
  system_prompts: { prompt: 'prompt' },
  delivery_obligations: { content: 'text', last_error: 'text' },
  async_delegations: { task_json: 'json', event_json: 'json', result_json: 'json' },
  gateway_routing: { entry_json: 'json' },
  state_meta: { value: 'json' },
};

export const writableIn = (table: string): [string, Treatment][] =>
  Object.hasOwn(WRITABLE, table) ? Object.entries(WRITABLE[table] ?? {}) : [];

export interface SearchIndex {
  name: string;
  /** Undefined unless it is an FTS5 index, with positions, whose tokenizer comes with SQLite. */
  tokenizer: string | undefined;
}

export function searchIndexes(db: Database): SearchIndex[] {
  const tables = db
    .prepare<[], { name: string; sql: string }>(
      "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND sql LIKE 'CREATE VIRTUAL%'",
    )
    .all();
  return tables.map(({ name, sql }) => {
    const [, , tokenizer = 'unicode61'] = /tokenize\s*=\s*(['"]?)(.*?)\1\s*[,)]/is.exec(sql) ?? [];
    const isKnown =
      /^\w+$/.test(name) &&
      /USING\s+fts5/i.test(sql) &&
      !/detail\s*=/i.test(sql) &&
      /^(unicode61|ascii|porter|trigram)( [\w ]+)?$/.test(tokenizer);
    return { name, tokenizer: isKnown ? tokenizer : undefined };
  });
}

/** Why this state.db must not be written. Undefined if it may. */
export function whyReadOnly(db: Database): string | undefined {
  const value = (sql: string): unknown => db.prepare(sql).pluck().get();
  const version =
    columnsOf(db, 'schema_version').has('version') && value('SELECT max(version) FROM schema_version');
  const has = (table: string, ...wanted: string[]): boolean =>
    wanted.every((column) => columnsOf(db, table).has(column));
  if (
    typeof version !== 'number' ||
    !has('messages', 'id', 'session_id', 'content') ||
    !has('sessions', 'id')
  )
    return 'Its layout is not one that Palimpsest knows, so it is not written.';
  if (version > NEWEST_KNOWN) return 'It is from a newer Hermes than Palimpsest knows, so it is not written.';
  if (searchIndexes(db).some(({ tokenizer }) => !tokenizer))
    return 'It has a search index that only Hermes can update, so it is not written.';
  const isMigrating =
    value("SELECT 1 FROM sqlite_master WHERE name GLOB 'fts_*_trash_*'") ||
    (has('state_meta', 'key') && value("SELECT 1 FROM state_meta WHERE key GLOB 'fts_rebuild*'"));
  if (isMigrating) return 'Hermes is rebuilding its search index, so it is not written for now.';
  const writable = new Map(Object.entries(WRITABLE).map(([table, own]) => [table, Object.keys(own)]));
  const indexes = searchIndexes(db).map(({ name }) => name);
  return version <= NEWEST_RUN || survivesRehearsal(db, writable, indexes)
    ? undefined
    : 'Changing a row in its layout takes more than Palimpsest knows how to do, so it is not written.';
}
