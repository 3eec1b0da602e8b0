import { isFailure } from '../../shared/failure.ts';
import type { Profile, StoreFile } from '../../shared/hermes.ts';
import { readStateDb, selectList, stateDbPath } from './state-db.ts';
import { conversationKey } from './store-paths.ts';

interface Peer {
  source: string | null;
  chat_id: string | null;
  thread_id: string | null;
  display_name: string | null;
}

/** The names that Hermes has for chats, by their file's key. They are a courtesy, so a fault gives none. */
function chatNames(home: string): Map<string, string> {
  const names = new Map<string, string>();
  try {
    const peers = readStateDb(stateDbPath(home), (db) => {
      const columns = selectList(db, 'sessions', ['source', 'chat_id', 'thread_id', 'display_name']);
      return db.prepare<[], Peer>(`SELECT ${columns} FROM sessions ORDER BY rowid DESC LIMIT 5000`).all();
    });
    for (const { source, chat_id, thread_id, display_name } of peers.reverse()) {
      if (!chat_id || !display_name) continue;
      // Isolated, so that a right-to-left name does not reorder what follows it.
      const name = `\u2068${display_name}\u2069 · ${source}`;
      names.set(conversationKey(source, chat_id), name);
      if (thread_id) names.set(conversationKey(source, chat_id, thread_id), `${name} · thread ${thread_id}`);
    }
  } catch (error) {
    if (!isFailure(error)) throw error;
  }
  return names;
}

/** Names a profile's stores for people. */
export function storeLabeller({ home }: Profile): (store: StoreFile) => string {
  let names: Map<string, string> | undefined;
  return ({ kind, key }) => {
    if (key === null) return 'All chats';
    if (kind === 'user') return key.replace('-', ' · user ');
    names ??= chatNames(home);
    const chat = kind === 'thread' ? key.replace(/-t([\d.]+)$/, ' · thread $1') : key;
    return names.get(key) ?? chat.replace('-', ' · ');
  };
}
