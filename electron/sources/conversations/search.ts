import type { ConversationName, StoredMessage } from '../../../shared/conversations.ts';
import { casefold, collapseWhitespace } from '../../../shared/unicode.ts';
import type { Work } from '../../platform/jobs.ts';
import { type RedisConnection, readList } from './connection.ts';
import { decodeList, type Matcher, scanNames, unlessNotAList } from './reader.ts';

export interface ConversationMatch extends ConversationName {
  /** Their ids can be given to `redactMessages`. */
  messages: StoredMessage[];
}

const KEYS_AT_ONCE = 16;

const fold = (text: string): string => collapseWhitespace(casefold(text.normalize('NFKC')));

/** Finds the query despite case and spacing. */
export function containing(query: string): (text: string) => boolean {
  const wanted = fold(query).trim();
  return (text) => fold(text).includes(wanted);
}

/** Reads every conversation of both layouts, and gives the messages that match. */
export async function searchConversations(
  redis: RedisConnection,
  matches: Matcher,
  work: Work = {},
): Promise<ConversationMatch[]> {
  const names = await scanNames(redis, work.signal);
  const search = async (name: ConversationName): Promise<ConversationMatch> => {
    const elements = (await readList(redis.send, name.key).catch(unlessNotAList)) ?? [];
    return { ...name, messages: await decodeList(elements, name, matches) };
  };
  const found: ConversationMatch[] = [];
  for (let done = 0; done < names.length; done += KEYS_AT_ONCE) {
    work.signal?.throwIfAborted();
    work.progress?.({ label: 'Searching conversations', done, total: names.length });
    const batch = await Promise.all(names.slice(done, done + KEYS_AT_ONCE).map(search));
    found.push(...batch.filter(({ messages }) => messages.length > 0));
  }
  return found;
}
