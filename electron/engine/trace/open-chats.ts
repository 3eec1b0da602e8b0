import type { TraceReceipt } from '../../../shared/contract/trace.ts';
import { isFailure } from '../../../shared/failure.ts';
import { readStateDb, selectList } from '../../hermes/state-db.ts';
import type { ScanResult } from './sweep.ts';

/** Those of a state.db's traced chats that Hermes has not marked as ended. If that cannot be read, all of them. */
export function stillOpen({ path, conversations = [] }: ScanResult): TraceReceipt['openChats'] {
  if (conversations.length === 0) return [];
  let open = conversations;
  try {
    open = readStateDb(path, (db) => {
      const end = db
        .prepare(`SELECT ${selectList(db, 'sessions', ['ended_at'])} FROM sessions WHERE id = ?`)
        .pluck();
      return conversations.filter(({ id, ended }) => {
        const now = end.get(id);
        // One that has been deleted runs on if it was running.
        return now === undefined ? !ended : !now;
      });
    });
  } catch (error) {
    if (!isFailure(error)) throw error;
  }
  return open.map(({ id, source, startedAt }) => ({ id, source, startedAt }));
}
