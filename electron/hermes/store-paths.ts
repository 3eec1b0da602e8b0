import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { Failure } from '../../shared/failure.ts';
import type { Identity, Profile, StoreFile, StoreScope } from '../../shared/hermes.ts';
import { canonicalPath, isFile, namesIn } from './files.ts';
import { requireSoundConfig } from './profile.ts';

const USERS = 'holographic-users';
const CHATS = 'holographic-chats';
const KEY_LENGTH = 60;

/** The plugin's file name for a conversation. The digest keeps ids apart that were made alike. */
export function conversationKey(platform: string | null | undefined, id: string, thread?: string): string {
  const raw = `${platform?.trim() || 'unknown'}-${id}${thread ? `-t${thread}` : ''}`;
  const safe = raw.replace(/[^A-Za-z0-9_.-]/gu, '_').slice(0, KEY_LENGTH);
  return safe === raw ? raw : `${safe}-${createHash('sha256').update(raw).digest('hex').slice(0, 10)}`;
}

/** From `--chat PLATFORM:ID` and `--thread ID`. In a private chat the id is the user's too. */
export function parseIdentity(chat: string | undefined, thread?: string): Identity {
  if (chat === undefined) {
    if (thread === undefined) return {};
    throw new Failure('invalid', '--thread needs --chat PLATFORM:ID.');
  }
  const colon = chat.indexOf(':');
  const id = chat.slice(colon + 1).trim();
  if (colon < 0 || !id) throw new Failure('invalid', '--chat must be PLATFORM:ID, such as telegram:42.');
  return { platform: chat.slice(0, colon).trim(), chat: id, user: id, thread: thread?.trim() || undefined };
}

/** The file that the plugin would use. It refuses a broken config, and a scope that lacks its id. */
export function storePath(profile: Profile, identity: Identity = {}): string {
  requireSoundConfig(profile);
  const { scope, dbPath } = profile.settings;
  if (scope === 'profile') return dbPath;
  const id = (scope === 'user' ? identity.user : identity.chat)?.trim();
  if (!id) {
    throw new Failure(
      'ambiguous',
      `Profile "${profile.name}" keeps one store for each ${scope}. Name one with --chat PLATFORM:ID, or a file with --db.`,
    );
  }
  const thread = scope === 'thread' ? identity.thread?.trim() : undefined;
  const key = conversationKey(identity.platform, id, thread);
  return canonicalPath(join(storeLocation(profile), `${key}.db`));
}

/** The file, or the folder of files, that the present scope uses. */
export function storeLocation({ settings: { scope, dbPath } }: Profile): string {
  return scope === 'profile'
    ? dbPath
    : canonicalPath(join(dirname(dbPath), scope === 'user' ? USERS : CHATS));
}

function storesIn(profile: Profile, folderName: string): StoreFile[] {
  const { scope, dbPath } = profile.settings;
  const folder = join(dirname(dbPath), folderName);
  return namesIn(folder)
    .filter((name) => name.endsWith('.db') && isFile(join(folder, name)))
    .map((name) => {
      const key = name.slice(0, -'.db'.length);
      // Only the name tells a thread from a chat, so this is sure only of threads with numeric ids.
      const kind: StoreScope =
        folderName === USERS ? 'user' : /.-.+-t\d[\d.]*$/.test(key) ? 'thread' : 'chat';
      const inUse = kind === scope || (kind === 'chat' && scope === 'thread');
      return { path: canonicalPath(join(folder, name)), kind, key, exists: true, inUse };
    });
}

/** Every store on disk, also those left by an earlier scope, and the profile's own if it is yet to be made. */
export function listStores(profile: Profile): StoreFile[] {
  const { scope, dbPath } = profile.settings;
  const inUse = scope === 'profile';
  const own: StoreFile = { path: dbPath, kind: 'profile', key: null, exists: existsSync(dbPath), inUse };
  return [...(own.exists || inUse ? [own] : []), ...storesIn(profile, USERS), ...storesIn(profile, CHATS)];
}

/** Tells, of any file with its symlinks resolved, the profiles whose settings lead to it. It need not exist. */
export function storeReaders(profiles: Profile[]): (store: string) => Profile[] {
  const byPlace = new Map<string, Profile[]>();
  for (const profile of profiles) {
    const { dbPath } = profile.settings;
    const folders = [USERS, CHATS].map((folder) => canonicalPath(join(dirname(dbPath), folder)) + sep);
    for (const place of new Set([dbPath, ...folders]))
      byPlace.set(place, [...(byPlace.get(place) ?? []), profile]);
  }
  return (store) => [...new Set([store, dirname(store) + sep].flatMap((place) => byPlace.get(place) ?? []))];
}

export const profilesOfStore = (profiles: Profile[], path: string): Profile[] =>
  storeReaders(profiles)(canonicalPath(path));
