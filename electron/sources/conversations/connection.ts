import { isIP } from 'node:net';
import { parseAddress, type RedisAddress, type RedisTarget } from './address.ts';
import { redisFailure } from './redis-failure.ts';

const CONNECT_MS = 3_000;
const REPLY_MS = 5_000;
const PAGE = 1_000;

/** The little that we use of the library's client. */
interface Client {
  readonly isOpen: boolean;
  connect(): Promise<unknown>;
  sendCommand<Reply>(command: string[]): Promise<Reply>;
  destroy(): void;
}

export type Send = <Reply>(...command: string[]) => Promise<Reply>;

/**
 * Connects on first use, and again on the first use after a loss. Nothing is queued or sent twice,
 * so a call fails quickly while Redis is away, and works again once it is back.
 */
export class RedisConnection {
  readonly #address: RedisAddress;
  readonly #ca: string | undefined;
  #shared: Promise<Client> | undefined;

  constructor({ url, username, password, ca }: RedisTarget) {
    const address = parseAddress(url);
    this.#address = {
      ...address,
      username: username || address.username,
      password: password || address.password,
    };
    this.#ca = ca;
  }

  /** The address without its credentials. */
  get label(): string {
    return this.#address.label;
  }

  readonly send: Send = async (...command) => {
    this.#shared ??= this.#open(() => {
      this.#shared = undefined;
    });
    const client = await this.#shared;
    return this.#within(REPLY_MS, client, client.sendCommand(command));
  };

  /** WATCH and MULTI belong to a connection, so a transaction gets one to itself. */
  async alone<T>(work: (send: Send) => Promise<T>): Promise<T> {
    const client = await this.#open(() => {});
    try {
      return await work((...command) => this.#within(REPLY_MS, client, client.sendCommand(command)));
    } finally {
      client.destroy();
    }
  }

  async close(): Promise<void> {
    const client = await this.#shared?.catch(() => undefined);
    if (!client?.isOpen) return;
    // Replies come in order, so this waits for every call that is under way.
    await this.#within(REPLY_MS, client, client.sendCommand(['PING'])).catch(() => {});
    client.destroy();
  }

  /** Calls `onGone` once, when the connection fails, is lost or is closed. */
  async #open(onGone: () => void): Promise<Client> {
    const { createClient } = await import('redis');
    const { host, port, tls, database, username, password } = this.#address;
    const socket = { host, port, connectTimeout: CONNECT_MS, reconnectStrategy: false as const };
    const servername = isIP(host) ? undefined : host;
    const client = createClient({
      RESP: 2,
      socket: tls ? { ...socket, tls, servername, ca: this.#ca } : socket,
      database,
      username,
      password,
      disableOfflineQueue: true,
      disableClientInfo: true,
      // These would let a server send us to another address.
      maintNotifications: 'disabled',
    });
    let pending: (() => void) | undefined = onGone;
    const gone = (): void => {
      pending?.();
      pending = undefined;
      client.destroy();
    };
    client.on('error', gone).once('end', gone);
    // An idle connection does not keep the process alive; the timer of a call under way does.
    client.unref();
    try {
      await this.#within(CONNECT_MS, client, client.connect());
      return client;
    } catch (error) {
      gone();
      throw error;
    }
  }

  async #within<T>(milliseconds: number, client: Client, reply: Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => {
        reject(new Error('No answer'));
        client.destroy();
      }, milliseconds);
    });
    try {
      return await Promise.race([reply, silence]);
    } catch (error) {
      throw redisFailure(error, this.label);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A whole list, a page at a time, so that a long one never holds Redis up. */
export async function readList(send: Send, key: string): Promise<string[]> {
  const elements: string[] = [];
  for (;;) {
    const page = await send<string[]>('LRANGE', key, `${elements.length}`, `${elements.length + PAGE - 1}`);
    elements.push(...page);
    if (page.length < PAGE) return elements;
  }
}
