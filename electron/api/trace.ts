import { randomUUID } from 'node:crypto';
import type { traceCalls } from '../../shared/contract/trace.ts';
import { Failure } from '../../shared/failure.ts';
import { canonicalPath } from '../hermes/files.ts';
import { planForget } from '../store/index.ts';
import type { Reach } from '../trace/erase.ts';
import type { KnownRedis } from '../trace/sweep-redis.ts';
import type { Scope, Trail } from '../trace/trail.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';
import { redisSession } from './redis-session.ts';
import { isSample } from './stores.ts';

/** A window that is closed without a word leaves its trace behind, and the texts must not stay in RAM. */
const KEPT_MS = 60 * 60_000;

async function knownRedis(app: App): Promise<KnownRedis | undefined> {
  const session = redisSession(app);
  if (session.connection) return { connection: session.connection };
  const { last, configured } = await session.status();
  const label = last.address || configured;
  return label ? { label, why: 'It is not connected. Connect to it under Conversations.' } : undefined;
}

/** Read afresh for each search, as files and profiles come and go. */
export function traceScope(app: App, store: string | undefined, redis: KnownRedis | undefined): Scope {
  const stores = store === undefined ? [] : [canonicalPath(store)];
  // What is tried on the sample must not reach the user's own files.
  if (stores.some(isSample)) return { profiles: [], stores };
  return { profiles: app.profiles(), stores, redis };
}

export function traceHandlers(app: App): Handlers<typeof traceCalls> {
  const open = new Map<string, { trail: Trail; store: string | undefined; expiry: NodeJS.Timeout }>();

  function opened(token: string): { trail: Trail; store: string | undefined } {
    const trace = open.get(token);
    if (!trace)
      throw new Failure(
        'unconfirmed',
        'This needs the token of a trace that is still open. Trace the text again.',
      );
    trace.expiry.refresh();
    return trace;
  }

  function close(token: string): null {
    clearTimeout(open.get(token)?.expiry);
    open.delete(token);
    return null;
  }

  const scopeOf = async (store = app.options.db): Promise<Scope> =>
    traceScope(app, store, await knownRedis(app));

  const reach: Reach = {
    memory: (path) => app.memory(path),
    redis(label) {
      const connection = redisSession(app).required();
      if (connection.label === label) return connection;
      throw new Failure('stale', 'Another Redis has been connected since the trace.');
    },
  };

  return {
    'trace.find': ({ texts, store, factIds, job }) =>
      app.job(job, async (work) => {
        const { Trail } = await import('../trace/trail.ts');
        const source = factIds.length > 0 ? app.memory(store).store : undefined;
        const facts = source ? planForget(source, factIds).facts : [];
        const trail = new Trail([
          ...texts,
          ...facts.flatMap(({ versions }) => versions.map(({ content }) => content)),
        ]);
        const leaving = source && { store: source.path, factIds: facts.map(({ factId }) => factId) };
        const places = await trail.find(await scopeOf(store), work, leaving);
        const token = randomUUID();
        open.set(token, { trail, store, expiry: setTimeout(close, KEPT_MS, token).unref() });
        return { places, token };
      }),
    'trace.erase': ({ token, matchIds, job }) =>
      app.job(job, (work) => opened(token).trail.erase(matchIds, reach, work)),
    'trace.receipt': ({ token, job }) =>
      app.job(job, async (work) => {
        const { trail, store } = opened(token);
        return trail.receipt(await scopeOf(store), work);
      }),
    'trace.close': ({ token }) => close(token),
  };
}
