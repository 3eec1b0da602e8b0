import { createHmac, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { DEFAULT_WINDOW, type RedisStatus } from '../../shared/contract/conversations.ts';
import type { Input } from '../../shared/contract/index.ts';
import { Failure, isFailure } from '../../shared/failure.ts';
import { parseAddress } from '../conversations/address.ts';
import { connectRedis } from '../conversations/connect.ts';
import type { RedisConnection } from '../conversations/connection.ts';
import type { ConversationSettings } from '../conversations/types.ts';
import type { App } from './app.ts';

const blank = z.string().default('');

/** The password is not among these: it lives in RAM, for as long as the connection. */
const LAST_CONNECTION = {
  name: 'redis',
  version: 1,
  schema: z.object({ address: blank, username: blank, caFile: blank }),
};

const sessions = new WeakMap<App, RedisSession>();

const loadSettings = async (): Promise<ConversationSettings> =>
  (await import('../conversations/settings.ts')).loadConversationSettings();

/** The Redis that the user has connected, for any handler that needs it. */
export function redisSession(app: App): RedisSession {
  const session = sessions.get(app) ?? new RedisSession(app);
  sessions.set(app, session);
  return session;
}

class RedisSession {
  readonly #app: App;
  readonly #secret = randomBytes(32);
  #connection: RedisConnection | undefined;

  constructor(app: App) {
    this.#app = app;
    app.onClose(() => this.disconnect());
  }

  /** Undefined until the user connects: we never do so unasked. */
  get connection(): RedisConnection | undefined {
    return this.#connection;
  }

  required(): RedisConnection {
    if (this.#connection) return this.#connection;
    throw new Failure('unreachable', 'No Redis is connected. Connect to it first.');
  }

  async connect(input: Input<'conversations.connect'>): Promise<void> {
    const url = input.url ?? (await loadSettings()).redisUrl;
    if (!url) throw new Failure('bad_config', 'Give the address of a Redis.');
    const connection = await connectRedis({ ...input, url });
    const previous = this.#connection;
    this.#connection = connection;
    await previous?.close();
    const username = input.username || parseAddress(url).username || '';
    this.#app.state.update(LAST_CONNECTION, (last) => {
      Object.assign(last, { address: connection.label, username, caFile: input.caFile ?? '' });
    });
  }

  async disconnect(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    await connection?.close();
  }

  async status(): Promise<RedisStatus> {
    const known = { connected: this.#connection?.label ?? null, last: this.#app.state.read(LAST_CONNECTION) };
    try {
      const { redisUrl, window } = await loadSettings();
      return { ...known, configured: redisUrl ? parseAddress(redisUrl).label : null, window, problem: null };
    } catch (error) {
      if (!isFailure(error)) throw error;
      return { ...known, configured: null, window: DEFAULT_WINDOW, problem: error.message };
    }
  }

  /** Proves that exactly this, on this server, was previewed. */
  token(...previewed: string[]): string {
    const subject = JSON.stringify([this.required().label, ...previewed]);
    return createHmac('sha256', this.#secret).update(subject).digest('hex');
  }

  assertPreviewed(token: string | undefined, ...previewed: string[]): void {
    if (token === this.token(...previewed)) return;
    throw new Failure('unconfirmed', 'This cannot be undone, so it needs the token of its own preview.');
  }
}
