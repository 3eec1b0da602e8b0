// The sessions that a Hermes may be running, and what each goes on sending to the model.

import type Database from 'better-sqlite3';
import type { OpenChat } from '../../../shared/open-chats.ts';
import { columnsOf, selectList } from '../state-db.ts';
import { chatReader } from './sessions.ts';

/** Hermes marks no end when it is killed, so a home gathers sessions that only look open. */
const LATEST = 100;

/** Of the sessions that were last active, those not marked as ended. The latest first. */
export function openSessions(db: Database.Database): OpenChat[] {
  if (!columnsOf(db, 'sessions').has('id')) return [];
  // Its end comes after the prompt in a row, so it is read only for these few.
  const latest = `SELECT id FROM (SELECT id, (SELECT max(timestamp) FROM messages WHERE session_id = sessions.id) AS last
    FROM sessions) WHERE last IS NOT NULL ORDER BY last DESC LIMIT ${LATEST}`;
  const read = db
    .prepare<[string], [string | null, number | null, unknown]>(
      `SELECT ${selectList(db, 'sessions', ['source', 'started_at', 'ended_at'])} FROM sessions WHERE id = ?`,
    )
    .raw();
  return db
    .prepare<[], string>(latest)
    .pluck()
    .all()
    .flatMap((id) => {
      const [source = null, started, ended] = read.get(id) ?? [];
      return ended ? [] : { id, source, startedAt: started ? Math.round(started * 1000) : null };
    });
}

/** Its prompt and its turns, but for those that were undone or compacted. */
export function* replayedIn(db: Database.Database, id: string): Generator<string> {
  yield chatReader(db).prompt(id) ?? '';
  const isActive = columnsOf(db, 'messages').has('active') ? 'coalesce(active, 1)' : '1';
  const sql = `SELECT ${selectList(db, 'messages', ['content', 'api_content', 'tool_calls'])} FROM messages
    WHERE session_id = ? AND ${isActive}`;
  for (const [content, sent, calls] of db.prepare<[string], unknown[]>(sql).raw().iterate(id))
    yield `${sent ?? content ?? ''}\n${calls ?? ''}`;
}
