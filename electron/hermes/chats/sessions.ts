// Hermes's sessions, joined into chats.

import type Database from 'better-sqlite3';
import type { Person } from '../../../shared/chats.ts';
import type { Identity } from '../../../shared/hermes.ts';
import { valueAt } from '../config.ts';
import { columnsOf, keptSql, selectList } from '../state-db.ts';
import { messageText, parsed } from '../turns.ts';

export interface ChatHead {
  /** Of its first session. */
  id: string;
  sessionIds: string[];
  platform: string | null;
  person: Person | null;
  identity: Identity;
  /** Epoch milliseconds. */
  lastAt: number;
}

type SessionRow = { id: string; last: number | null } & Record<
  'source' | 'user_id' | 'chat_id' | 'chat_type' | 'thread_id' | 'display_name' | 'origin_json',
  string | null
>;

/** In Hermes's table these come before the prompt, so reading them for every session reads no prompt. */
export const HEAD_COLUMNS = [
  'id',
  'source',
  'user_id',
  'chat_id',
  'chat_type',
  'thread_id',
  'display_name',
  'origin_json',
] as const;

function personOf({ source, user_id, chat_type, display_name, origin_json }: SessionRow): Person | null {
  if (!user_id) return null;
  // Outside a direct chat, the display name is the group's.
  const name = valueAt(parsed(origin_json), ['user_name']) || (chat_type === 'dm' && display_name) || user_id;
  return { id: `${source}:${user_id}`, name: String(name) };
}

/** For each session that goes on from a compressed one, that one. */
function continuations(db: Database.Database): Map<string, string> {
  const columns = columnsOf(db, 'sessions');
  if (!columns.has('parent_session_id') || !columns.has('end_reason')) return new Map();
  const sql = `SELECT child.id, parent.id FROM sessions child CROSS JOIN sessions parent
    ON parent.id = child.parent_session_id WHERE child.parent_session_id > '' AND parent.end_reason = 'compression'
    AND ${columns.has('source') ? 'child.source IS parent.source' : '1'}`;
  return new Map(db.prepare<[], [string, string]>(sql).raw().all());
}

/** Every chat that has a message, the most recently active first. */
export function readChatHeads(db: Database.Database): ChatHead[] {
  if (!columnsOf(db, 'sessions').has('id')) return [];
  const sql = `SELECT ${selectList(db, 'sessions', [...HEAD_COLUMNS])}, last FROM sessions JOIN
    (SELECT session_id, max(timestamp) AS last FROM messages GROUP BY 1) ON session_id = id ORDER BY sessions.rowid`;
  const parents = continuations(db);
  const chats = new Map<string, ChatHead>();
  for (const row of db.prepare<[], SessionRow>(sql).all()) {
    const line = new Set([row.id]);
    for (const id of line) line.add(parents.get(id) ?? id);
    const id = [...line].at(-1) ?? row.id;
    const chat = chats.get(id) ?? {
      id,
      sessionIds: [],
      platform: row.source,
      person: null,
      identity: {
        platform: row.source ?? undefined,
        user: row.user_id ?? undefined,
        chat: row.chat_id ?? undefined,
        thread: row.thread_id ?? undefined,
      },
      lastAt: 0,
    };
    chat.sessionIds.push(row.id);
    chat.person ??= personOf(row);
    chat.lastAt = Math.max(chat.lastAt, Math.round(Number(row.last) * 1000) || 0);
    chats.set(id, chat);
  }
  return [...chats.values()].sort((a, b) => b.lastAt - a.lastAt);
}

export const IN_CHAT = 'session_id IN (SELECT value FROM json_each(?))';

/** Reads what costs more than a chat's head. */
export interface ChatReader {
  title(chat: ChatHead): string | null;
  firstWords(chat: ChatHead): string;
  /** The prompt that a session last had. Null if none was stored. */
  prompt(sessionId: string): string | null;
}

export function chatReader(db: Database.Database): ChatReader {
  const columns = columnsOf(db, 'sessions');
  const value = (sql: string): ((key: string) => unknown) => {
    const statement = db.prepare(sql).pluck();
    return (key) => statement.get(key);
  };
  const title = value(`SELECT ${selectList(db, 'sessions', ['title'])} FROM sessions WHERE id = ?`);
  const first = value(`SELECT content FROM messages WHERE session_id = ? AND role = 'user' AND ${keptSql(db)}
    ORDER BY timestamp LIMIT 1`);
  const own = columns.has('system_prompt') ? 'system_prompt' : 'NULL';
  const shared =
    columns.has('system_prompt_hash') && columnsOf(db, 'system_prompts').has('prompt')
      ? '(SELECT prompt FROM system_prompts WHERE hash = system_prompt_hash)'
      : 'NULL';
  const prompt = value(`SELECT coalesce(${shared}, ${own}) FROM sessions WHERE id = ?`);
  const textOf = (found: unknown): string | null => (found ? String(found) : null);
  return {
    title: ({ sessionIds }) => textOf(sessionIds.map(title).find(Boolean)),
    firstWords: ({ sessionIds }) => messageText(sessionIds.map(first).find(Boolean)),
    prompt: (sessionId) => textOf(prompt(sessionId)),
  };
}
