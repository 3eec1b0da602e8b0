// Traces as the window and the command ask for them. Each is open under a token until it is closed.

import { existsSync } from 'node:fs';
import type { Trace, TraceReceipt } from '../../../shared/contract/trace.ts';
import { Failure } from '../../../shared/failure.ts';
import { isSample, SAMPLE_PROFILE } from '../../../shared/sample.ts';
import type { Erasure, Mended, ShownText } from '../../../shared/trace.ts';
import { canonicalPath } from '../../hermes/files.ts';
import { noteRedaction } from '../../hermes/redact/redactions.ts';
import { profilesOfStore } from '../../hermes/store-paths.ts';
import type { Work } from '../../platform/jobs.ts';
import type { RedisConnection } from '../../sources/conversations/connection.ts';
import { ConversationSource } from '../../sources/conversations/conversation-source.ts';
import { recordForgotten } from '../../sources/forgotten-wordings.ts';
import type { Leaving } from '../../sources/source.ts';
import type { Engine } from '../engine.ts';
import { createRedisSession } from '../redis-session.ts';
import type { Reach } from './places-to-erase.ts';
import type { KnownRedis } from './sweep-redis.ts';
import type { TraceScope } from './trace-session.ts';
import { TraceSession } from './trace-session.ts';

export interface OpenTrace {
  session: TraceSession;
  store: string | undefined;
  /** The secrets and names that are traced unasked. */
  words?: ShownText[] | undefined;
}

async function knownRedis(engine: Engine): Promise<KnownRedis | undefined> {
  const session = engine.keep(createRedisSession);
  if (session.connection) return { connection: session.connection };
  const { last, configured } = await session.status();
  const label = last.address || configured;
  return label ? { label, why: 'It is not connected. Connect to it under Conversations.' } : undefined;
}

/** Read afresh for each search, as files and profiles come and go. */
export function traceScope(
  engine: Engine,
  store: string | undefined,
  redis: KnownRedis | undefined,
): TraceScope {
  const stores = store === undefined ? [] : [canonicalPath(store)];
  // What is tried on the sample must not reach the user's own files.
  if (stores.some(isSample))
    return {
      profiles: engine.sampleHome ? [engine.profile(SAMPLE_PROFILE)] : [],
      stores,
      keepsToHomes: true,
    };
  const profiles = engine.profiles();
  // A store that the agent has yet to make is no place that went unchecked.
  return {
    profiles,
    stores: stores.filter((path) => existsSync(path) || profilesOfStore(profiles, path).length === 0),
    redis,
  };
}

const scopeOf = async (engine: Engine, store = engine.options.db): Promise<TraceScope> =>
  traceScope(engine, store, await knownRedis(engine));

export async function openTrace(
  engine: Engine,
  {
    texts,
    store,
    leaving,
    words,
  }: { texts: string[]; store: string | undefined; leaving?: Leaving; words?: ShownText[] },
  work: Work,
): Promise<Omit<Trace, 'words'>> {
  const session = new TraceSession(texts, words);
  const places = await session.find(await scopeOf(engine, store), work, leaving);
  return {
    places,
    token: engine.confirmations.offer('trace', { session, store, words } satisfies OpenTrace),
  };
}

export const traceOf = (engine: Engine, token: string): OpenTrace =>
  engine.confirmations.require(token, 'trace');

export function eraseMatches(
  engine: Engine,
  token: string,
  matchIds: string[],
  work: Work,
  mended?: Mended,
): Promise<Erasure> {
  return traceOf(engine, token).session.erase(matchIds, reachOf(engine), work, mended);
}

/** Without `redis`, it is the one that the window has connected. */
export function reachOf(engine: Engine, redis?: RedisConnection): Reach {
  return {
    store: (path, use) => engine.pool.borrow(path, ({ facts }) => use(facts)),
    tellGuard: (homes, texts) => recordForgotten(engine.state, homes, texts),
    chatsRewritten: () => noteRedaction(engine.state),
    redis(label) {
      const connection = redis ?? engine.keep(createRedisSession).required();
      if (connection.label === label) return new ConversationSource(connection);
      throw new Failure('stale', 'Another Redis has been connected since the trace.');
    },
  };
}

/** Looks everywhere again. */
export async function traceReceipt(engine: Engine, token: string, work: Work): Promise<TraceReceipt> {
  const { session, store } = traceOf(engine, token);
  return session.receipt(await scopeOf(engine, store), work);
}
