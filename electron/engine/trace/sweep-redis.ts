import type { Work } from '../../platform/jobs.ts';
import type { RedisConnection } from '../../sources/conversations/connection.ts';
import { ConversationSource } from '../../sources/conversations/conversation-source.ts';
import type { Matcher } from './matcher.ts';
import { attempt } from './reading.ts';
import type { ScanResult } from './sweep.ts';

/** A Redis that is connected, or one that we know of and why it cannot be searched. */
export type KnownRedis = { connection: RedisConnection } | { label: string; why: string };

export async function sweepRedis(
  redis: KnownRedis,
  matcher: Matcher,
  listed: number,
  work: Work,
): Promise<ScanResult> {
  if ('why' in redis) return { path: redis.label, via: redis.label, kind: 'redis', why: redis.why };
  const { connection } = redis;
  const outcome = await attempt(async () => {
    const matches = await new ConversationSource(connection).find((stored) => matcher.test(stored), work);
    if (matches.length === 0) return {};
    return { found: 'held', matches: matches.slice(0, listed), more: matches.length > listed };
  });
  work.signal?.throwIfAborted();
  return { path: connection.label, via: connection.label, kind: 'redis', ...outcome };
}
