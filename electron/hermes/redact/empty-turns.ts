// Empties whole turns of a state.db. Their rows, roles and tool calls stay, so the chat still resumes.

import Sqlite, { type Database } from 'better-sqlite3';
import { Failure } from '../../../shared/failure.ts';
import { ERASED } from '../../../shared/trace.ts';
import type { Work } from '../../platform/jobs.ts';
import { isMapping } from '../config.ts';
import { columnsOf } from '../state-db.ts';
import { parsed } from '../turns.ts';
import { whyReadOnly, writableIn } from './schema.ts';
import { LOCK_WAIT_MS, TURN_MS, takeTurn } from './scrub.ts';

export interface TurnRows {
  sessionIds: string[];
  rowIds: number[];
}

/** A provider refuses a tool's result whose call is gone. */
function withoutArguments(toolCalls: unknown): string | null {
  const calls = parsed(toolCalls);
  if (!Array.isArray(calls)) return null;
  const emptied = (call: unknown): unknown => (isMapping(call) ? { ...call, arguments: '{}' } : call);
  return JSON.stringify(
    calls.map((call) =>
      isMapping(call) && call.function ? { ...call, function: emptied(call.function) } : emptied(call),
    ),
  );
}

function turnEmptier(db: Database): (turn: TurnRows) => void {
  const known = columnsOf(db, 'messages');
  const columns = writableIn('messages').flatMap(([column]) => (known.has(column) ? column : []));
  const read = db.prepare<[number], Record<string, unknown>>('SELECT * FROM messages WHERE id = ?');
  const write = db.prepare(`UPDATE messages SET ${columns.map((column) => `${column} = ?`)} WHERE id = ?`);
  // A title sums up the chat's first turn.
  const untitle =
    columnsOf(db, 'sessions').has('title') &&
    db.prepare(`UPDATE sessions SET title = NULL WHERE id = @session
      AND @id = (SELECT min(id) FROM messages WHERE session_id = @session AND role = 'user')`);
  return ({ sessionIds, rowIds }) => {
    for (const id of rowIds) {
      const row = read.get(id);
      if (!row || !sessionIds.includes(String(row.session_id))) continue;
      const emptied: Record<string, unknown> = {
        content: row.content && ERASED,
        tool_calls: withoutArguments(row.tool_calls),
      };
      write.run(
        columns.map((column) => emptied[column] ?? null),
        id,
      );
      if (untitle) untitle.run({ session: row.session_id, id });
    }
  };
}

/** In short transactions, beside the running agent. The search indexes and the old bytes are still to be cleared. */
export async function emptyTurns(path: string, turns: TurnRows[], { progress }: Work): Promise<void> {
  let db: Database | undefined;
  try {
    const open = new Sqlite(path, { fileMustExist: true, timeout: LOCK_WAIT_MS });
    db = open;
    for (const pragma of ['temp_store = MEMORY', 'secure_delete = ON']) db.pragma(pragma);
    for (let done = 0; done < turns.length; ) {
      progress?.({ label: 'Emptying their turns', done, total: turns.length });
      await takeTurn(db, () => {
        const why = whyReadOnly(open);
        if (why) throw new Failure('read_only', why);
        const [empty, end] = [turnEmptier(open), performance.now() + TURN_MS];
        do empty(turns[done++] as TurnRows);
        while (done < turns.length && performance.now() < end);
      });
    }
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
    throw new Failure('read_only', `Some turns could not be emptied (${error.code}). Try again in a moment.`);
  } finally {
    db?.close();
  }
}
