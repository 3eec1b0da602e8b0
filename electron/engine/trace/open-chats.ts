import type { TraceReceipt } from '../../../shared/contract/trace.ts';
import { isFailure } from '../../../shared/failure.ts';
import { readStateDb, selectList } from '../../hermes/state-db.ts';
import type { ScanResult } from './sweep.ts';

/** Those of a state.db's traced chats that Hermes has not marked as ended. If that cannot be read, all of them. */
export function stillOpen({ path, conversations = [] }: ScanResult): TraceReceipt['openChats'] {
  const chats = conversations.map(({ id, source, startedAt }) => ({ id, source, startedAt }));
  if (chats.length === 0) return [];
  try {
    return readStateDb(path, (db) => {
      const end = db
        .prepare(`SELECT ${selectList(db, 'sessions', ['ended_at'])} FROM sessions WHERE id = ?`)
        .pluck();
      return chats.filter(({ id }) => !end.get(id));
    });
  } catch (error) {
    if (!isFailure(error)) throw error;
    return chats;
  }
}
