import type { Match } from '../../shared/trace.ts';
import type { RedisConnection } from '../conversations/connection.ts';
import { searchConversations } from '../conversations/search.ts';
import type { Work } from '../isolate/run-task.ts';
import type { Matcher } from './matcher.ts';
import { attempt } from './outcome.ts';
import type { Swept } from './sweep.ts';

/** A Redis that is connected, or one that we know of and why it cannot be searched. */
export type KnownRedis = { connection: RedisConnection } | { label: string; why: string };

export async function sweepRedis(
  redis: KnownRedis,
  matcher: Matcher,
  listed: number,
  work: Work,
): Promise<Swept> {
  if ('why' in redis) return { path: redis.label, via: redis.label, kind: 'redis', why: redis.why };
  const { connection } = redis;
  const outcome = await attempt(async () => {
    const found = await searchConversations(connection, (_content, raw) => matcher.test(raw), work);
    const matches = found.flatMap(({ key, messages }) =>
      messages.map(
        ({ id, role, content }): Match<string> => ({ type: 'message', key, messageId: id, role, content }),
      ),
    );
    if (matches.length === 0) return {};
    return { found: 'held', matches: matches.slice(0, listed), more: matches.length > listed };
  });
  work.signal?.throwIfAborted();
  return { path: connection.label, via: connection.label, kind: 'redis', ...outcome };
}
