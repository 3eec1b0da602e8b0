// A chat as exchanges: what the user said, and all that the agent did until the user spoke again.

import type Database from 'better-sqlite3';
import { selectList } from '../state-db.ts';
import { type Head, headsOf } from '../transcript.ts';
import { type MessageRow, messageText } from '../turns.ts';
import { openedBy, recalledIn, type Sent } from './given.ts';
import { type MemoryWrite, type ToolCall, toolCallsOf, writesOf } from './writes.ts';

export interface ChatRow extends MessageRow {
  session_id: string;
  tool_call_id: string | null;
  api_content: unknown;
  compacted: number | null;
}

export const chatColumns = (db: Database.Database): string =>
  selectList(db, 'messages', [
    'id',
    'session_id',
    'role',
    'timestamp',
    'content',
    'tool_name',
    'tool_calls',
    'tool_call_id',
    'api_content',
    'compacted',
  ]);

export interface Exchange {
  id: number;
  sessionId: string;
  /** Epoch milliseconds. */
  at: number;
  user: string;
  answer: string;
  tools: string[];
  recalled: Sent[];
  opened: Sent[];
  writes: MemoryWrite[];
  /** Compaction builds the session's prompt anew, so the one that this exchange had is lost. */
  compacted: boolean;
}

/** Takes the call that a tool's row answers out of those that wait. Old rows have no ids, and come in order. */
function takeCall(waiting: ToolCall[], { tool_call_id, tool_name }: ChatRow): ToolCall | undefined {
  const at = waiting.findIndex(({ id, name }) =>
    id && tool_call_id ? id === tool_call_id : !tool_name || name === tool_name,
  );
  return at < 0 ? undefined : waiting.splice(at, 1)[0];
}

export function exchangeOf(first: ChatRow, rows: ChatRow[]): Exchange {
  const user = first.role === 'user' ? messageText(first.content) : '';
  const said: string[] = [];
  const [tools, opened, writes]: [string[], Sent[], MemoryWrite[]] = [[], [], []];
  let waiting: ToolCall[] = [];
  for (const row of rows) {
    if (row.role === 'assistant') {
      waiting = toolCallsOf(row.tool_calls);
      tools.push(...waiting.map(({ name }) => name));
      said.push(messageText(row.content).trim());
    } else if (row.role === 'tool') {
      const call = takeCall(waiting, row);
      opened.push(...openedBy(row.tool_name ?? call?.name ?? null, row.content));
      if (call) writes.push(...writesOf(call, row.content));
    }
  }
  return {
    id: first.id,
    sessionId: first.session_id,
    at: Math.round(Number(first.timestamp) * 1000) || 0,
    user,
    answer: said.filter(Boolean).join('\n\n'),
    tools,
    recalled: first.role === 'user' ? recalledIn(user, first.api_content) : [],
    opened,
    writes,
    compacted: Boolean(first.compacted),
  };
}

/** Counts a chat's exchanges, and reads only those that are asked for. */
export function exchangesOf(
  db: Database.Database,
  sessionIds: string[],
): { total: number; placeOf(messageId: number): number; slice(start: number, end: number): Exchange[] } {
  const groups: Head[][] = [];
  for (const head of headsOf(db, sessionIds)) {
    if (head.undone) continue;
    if (head.role === 'user' || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(head);
  }
  const byId = db.prepare(`SELECT ${chatColumns(db)} FROM messages WHERE id = ?`);
  return {
    total: groups.length,
    placeOf: (messageId) => groups.findIndex((heads) => heads.some(({ id }) => id === messageId)),
    slice: (start, end) =>
      groups.slice(start, end).map((heads) => {
        const rows = heads.map(({ id }) => byId.get(id) as ChatRow);
        return exchangeOf(rows[0] as ChatRow, rows);
      }),
  };
}
