// Which store a chat reads. Where that is in doubt it has none: one person's facts must never reach another.

import { z } from 'zod';
import { isFailure } from '../../../shared/failure.ts';
import type { Identity, Profile } from '../../../shared/hermes.ts';
import { readStateDb, selectList, stateDbPath } from '../../hermes/state-db.ts';
import { storePath } from '../../hermes/store-paths.ts';

const id = z.coerce.string().nullish();

/** What Hermes says of the turn under way. */
export const speaker = z.object({ platform: id, user: id, chat: id, thread: id });
export type Speaker = z.infer<typeof speaker>;

type SessionRow = Record<'source' | 'user_id' | 'chat_id' | 'thread_id', string | null>;

export function unlessFailing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isFailure(error)) return undefined;
    throw error;
  }
}

function recordedIdentity({ home }: Profile, sessionId: string): Identity {
  const row = unlessFailing(() =>
    readStateDb(stateDbPath(home), (db) => {
      const columns = selectList(db, 'sessions', ['source', 'user_id', 'chat_id', 'thread_id']);
      return db.prepare<[string], SessionRow>(`SELECT ${columns} FROM sessions WHERE id = ?`).get(sessionId);
    }),
  );
  return {
    platform: row?.source || undefined,
    user: row?.user_id || undefined,
    chat: row?.chat_id || undefined,
    thread: row?.thread_id || undefined,
  };
}

export interface ChatStore {
  identity: Identity;
  /** For the turn under way. The file need not exist. */
  path: string | undefined;
  /** The session began with another store, so the numbers of facts in its earlier turns may be that one's. */
  isShared: boolean;
}

export function storeOfChat(profile: Profile, sessionId: string, now?: Speaker): ChatStore {
  const pathOf = (identity: Identity): string | undefined =>
    unlessFailing(() => storePath(profile, identity));
  const recorded = profile.settings.scope === 'profile' ? {} : recordedIdentity(profile, sessionId);
  const platform = now?.platform || recorded.platform;
  // A chat that is resumed on another platform is not known there by its old ids.
  const known: Identity = platform === recorded.platform ? recorded : {};
  const place = now?.chat ? { chat: now.chat, thread: now.thread || undefined } : known;
  // Of a turn that names no sender we cannot tell whose it is.
  const user = now ? now.user || undefined : known.user;
  const identity = { platform, user, chat: place.chat, thread: place.thread };
  const [path, first] = [pathOf(identity), pathOf(recorded)];
  return { identity, path, isShared: first !== undefined && first !== path };
}
