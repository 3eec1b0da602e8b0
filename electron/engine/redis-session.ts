import { z } from 'zod';
import { windowSize } from '../../shared/contract/conversations.ts';
import type { Input } from '../../shared/contract/index.ts';
import { DEFAULT_WINDOW, type Layout, type RedisStatus } from '../../shared/conversations.ts';
import { Failure, isFailure } from '../../shared/failure.ts';
import { parseAddress } from '../sources/conversations/address.ts';
import { connectRedis } from '../sources/conversations/connect.ts';
import type { RedisConnection } from '../sources/conversations/connection.ts';
import type { ConversationSettings } from '../sources/conversations/types.ts';
import type { Engine } from './engine.ts';

const blank = z.string().default('');

/** The password is not among these: it lives in RAM, for as long as the connection. */
const LAST_CONNECTION = {
  name: 'redis',
  version: 1,
  schema: z.object({ address: blank, username: blank, caFile: blank }),
};

const CHOSEN_WINDOWS = {
  name: 'redis-windows',
  version: 1,
  schema: z.object({ palimpsest: windowSize.exactOptional(), hologram: windowSize.exactOptional() }),
};

const loadSettings = async (): Promise<ConversationSettings> =>
  (await import('../sources/conversations/settings.ts')).loadConversationSettings();

/** The Redis that the user has connected. Give this to `Engine.keep`. */
export const createRedisSession = (engine: Engine): RedisSession => new RedisSession(engine);

class RedisSession {
  readonly #engine: Engine;

  #connection: RedisConnection | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.onClose(() => this.disconnect());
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
    this.#engine.state.update(LAST_CONNECTION, (last) => {
      Object.assign(last, { address: connection.label, username, caFile: input.caFile ?? '' });
    });
  }

  async disconnect(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    await connection?.close();
  }

  setWindow(layout: Layout, size: number): void {
    this.#engine.state.update(CHOSEN_WINDOWS, (windows) => {
      windows[layout] = size;
    });
  }

  async status(): Promise<RedisStatus> {
    const known = {
      connected: this.#connection?.label ?? null,
      last: this.#engine.state.read(LAST_CONNECTION),
      windows: this.#engine.state.read(CHOSEN_WINDOWS),
    };
    try {
      const { redisUrl, window } = await loadSettings();
      return { ...known, configured: redisUrl ? parseAddress(redisUrl).label : null, window, problem: null };
    } catch (error) {
      if (!isFailure(error)) throw error;
      return { ...known, configured: null, window: DEFAULT_WINDOW, problem: error.message };
    }
  }
}
