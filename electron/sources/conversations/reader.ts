import type {
  Conversation,
  ConversationName,
  ConversationSummary,
  StoredMessage,
} from '../../../shared/conversations.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { type RedisConnection, readList } from './connection.ts';
import { decodeElement, type Element } from './elements.ts';
import { KEY_PATTERNS, parseKey } from './keys.ts';
import { messageIds } from './message-ids.ts';
import { windowStart } from './window.ts';

/** Hologram renews a key's life to this on every write, which dates the last one. */
const HOLOGRAM_LIFE_MS = 4 * 60 * 60 * 1000;
const KEYS_AT_ONCE = 200;

/** `raw` is the element as Redis holds it: JSON, with any fields that `content` leaves out. */
export type Matcher = (content: string, raw: string) => boolean;

export function nameOf(key: string): ConversationName {
  const name = parseKey(key);
  if (!name) throw new Failure('invalid', 'That key does not name a conversation.');
  return name;
}

export const gone = (): Failure =>
  new Failure('not_found', 'There is no such conversation. It may have expired or been deleted.');

/** By SCAN, which never blocks Redis as KEYS does. Other data in the database is not read. */
export async function scanNames(redis: RedisConnection, signal?: AbortSignal): Promise<ConversationName[]> {
  const keys = new Set<string>();
  for (const pattern of KEY_PATTERNS) {
    let cursor = '0';
    do {
      signal?.throwIfAborted();
      const [next, page] = await redis.send<[string, string[]]>(
        'SCAN',
        cursor,
        'MATCH',
        pattern,
        'COUNT',
        '1000',
      );
      for (const key of page) keys.add(key);
      cursor = next;
    } while (cursor !== '0');
  }
  return [...keys].sort().flatMap((key) => parseKey(key) ?? []);
}

/** Most recently active first. */
export async function summarise(
  redis: RedisConnection,
  names: ConversationName[],
  signal?: AbortSignal,
): Promise<ConversationSummary[]> {
  const summaries: ConversationSummary[] = [];
  for (let start = 0; start < names.length; start += KEYS_AT_ONCE) {
    signal?.throwIfAborted();
    const batch = names.slice(start, start + KEYS_AT_ONCE).map((name) => summariseOne(redis, name));
    summaries.push(...(await Promise.all(batch)).filter((summary) => summary !== undefined));
  }
  const time = ({ lastActive }: ConversationSummary): number => (lastActive ? Date.parse(lastActive) : 0);
  return summaries.sort((a, b) => time(b) - time(a));
}

async function summariseOne(
  redis: RedisConnection,
  name: ConversationName,
): Promise<ConversationSummary | undefined> {
  const replies = await Promise.all([
    redis.send<number>('LLEN', name.key),
    redis.send<number>('PTTL', name.key),
    redis.send<string | null>('LINDEX', name.key, '-1'),
  ]).catch(unlessNotAList);
  if (!replies) return undefined;
  const [count, life, last] = replies;
  return last === null ? undefined : summary(name, count, life, decodeElement(last, name.layout));
}

/** Another program may keep other data under a key that looks like ours. */
export function unlessNotAList(error: unknown): undefined {
  if (!isFailure(error, 'foreign')) throw error;
}

function summary(name: ConversationName, count: number, life: number, last: Element): ConversationSummary {
  const after = (milliseconds: number): string =>
    new Date(Math.min(Date.now() + milliseconds, 8e15)).toISOString();
  const renewed = name.layout === 'hologram' && life >= 0 && life <= HOLOGRAM_LIFE_MS;
  return {
    ...name,
    count,
    expires: life >= 0 ? after(life) : null,
    lastActive: renewed ? after(life - HOLOGRAM_LIFE_MS) : last.at,
  };
}

/** Every message of one conversation, with the edge that a window of this size gives it. */
export async function readConversation(
  redis: RedisConnection,
  key: string,
  window: number,
): Promise<Conversation> {
  const name = nameOf(key);
  const [elements, life] = await Promise.all([readList(redis.send, key), redis.send<number>('PTTL', key)]);
  const messages = await decodeList(elements, name);
  const last = messages.at(-1);
  if (!last) throw gone();
  const hologram = name.layout === 'hologram';
  const edge = hologram
    ? window && Math.max(0, messages.length - window)
    : (windowStart(messages, window) ?? 0);
  return {
    ...summary(name, messages.length, life, last),
    bytes: elements.reduce((sum, element) => sum + Buffer.byteLength(element), 0),
    window,
    edge,
    // Hologram gives the model the whole list, and applies its window only when it next appends.
    messages: messages.map((message) => ({ ...message, visible: hologram || message.index >= edge })),
  };
}

export async function decodeList(
  elements: string[],
  { layout }: ConversationName,
  keep: Matcher = () => true,
): Promise<StoredMessage[]> {
  const idAt = messageIds(elements);
  const pause = yieldEvery();
  const messages: StoredMessage[] = [];
  for (const [index, raw] of elements.entries()) {
    const element = decodeElement(raw, layout);
    if (keep(element.content, raw)) messages.push({ id: idAt(index), index, ...element });
    await pause();
  }
  return messages;
}

/** The one conversation that a key, or a connection id with or without its agent, names. */
export async function resolveName(
  redis: RedisConnection,
  id: string,
  agent?: string,
): Promise<ConversationName> {
  const all = await scanNames(redis);
  const byKey = all.find(({ key }) => key === id);
  const named = all.filter(
    (name) => name.connectionId === id && (agent === undefined || name.agent === agent),
  );
  const [only, ...others] = byKey ? [byKey] : named;
  if (!only) throw gone();
  if (others.length === 0) return only;
  const keys = named.map(({ key }) => key);
  throw new Failure(
    'ambiguous',
    `Several conversations have that id. Give one of their keys: ${keys.join(', ')}`,
    {
      keys,
    },
  );
}
