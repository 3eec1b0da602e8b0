import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { freePort, lacksRedis, type RedisOptions, startRedis, type TestRedis } from '../../testing/redis.ts';
import {
  type ConversationMemory,
  type ConversationSettings,
  createConversationMemory,
  type Message,
} from './index.ts';
import { keyOf } from './keys.ts';
import { pairs } from './testing/samples.ts';

const chat = { agent: 'support', connectionId: 'c-1' };
const user = (text: string): Message => ({ role: 'user', text });
const assistant = (text: string): Message => ({ role: 'assistant', text });

function open(settings: Partial<ConversationSettings>): ConversationMemory {
  const memory = createConversationMemory(settings);
  onTestFinished(() => memory.close());
  return memory;
}

const onRedis = (redisUrl: string, ca?: string): ConversationMemory =>
  open({ backend: 'redis', redisUrl, ca });

async function ownRedis(options?: RedisOptions): Promise<TestRedis> {
  const redis = await startRedis(options);
  onTestFinished(() => redis.stop());
  return redis;
}

function contract(create: (window?: number) => ConversationMemory): void {
  it('keeps every message and shows the last eight pairs', async () => {
    const memory = create();
    for (const message of pairs(1, 20)) await memory.append(chat, message);
    expect(await memory.window(chat)).toEqual(pairs(13, 20));
    expect(await memory.history(chat)).toEqual(pairs(1, 20));
  });

  it('shows an unanswered question beside a full window', async () => {
    const memory = create(2);
    await memory.append(chat, ...pairs(1, 3), user('and now?'));
    expect(await memory.window(chat)).toEqual([...pairs(2, 3), user('and now?')]);
  });

  it('never starts a window in the middle of a pair', async () => {
    const memory = create(1);
    const long = [user('go'), ...Array.from({ length: 9 }, (_, step) => assistant(`step ${step}`))];
    await memory.append(chat, ...pairs(1, 2), ...long);
    expect(await memory.window(chat)).toEqual(long);
  });

  it('shows a greeting while there is room, and nothing with a window of 0', async () => {
    const [memory, closed] = [create(2), create(0)];
    await memory.append(chat, assistant('Hello'), ...pairs(1, 1));
    await closed.append({ ...chat, agent: 'other' }, ...pairs(1, 1));
    expect(await memory.window(chat)).toEqual([assistant('Hello'), ...pairs(1, 1)]);
    expect(await closed.window({ ...chat, agent: 'other' })).toEqual([]);
  });

  it('keeps apart names that a plain join would confuse, and clears only one', async () => {
    const memory = create();
    const names = [
      ['a:b', 'c'],
      ['a', 'b:c'],
      ['a%3Ab', 'c'],
      ['a', '*'],
      ['\ud800', 'c'],
      ['\ud801', 'c'],
    ];
    const chats = names.map(([agent = '', connectionId = '']) => ({ agent, connectionId }));
    for (const [index, one] of chats.entries()) await memory.append(one, user(`${index}`));
    await memory.clear({ agent: 'a', connectionId: '*' });
    const histories = await Promise.all(chats.map((one) => memory.history(one)));
    expect(histories.map(([first]) => first?.text)).toEqual(['0', '1', '2', undefined, '4', '5']);
  });

  it('returns any text as it was given', async () => {
    const memory = create();
    const messages = ['', ' \r\n\0', '你好 مرحبا 🙂 \ud83d', 'Question: kept\nwhole', '{"role":"x"}'].map(
      user,
    );
    await memory.append(chat, ...messages);
    expect(await memory.history(chat)).toEqual(messages);
  });

  it('keeps the order of calls that were not awaited, over several pages', async () => {
    const memory = create();
    await Promise.all(pairs(1, 1_100).map((message) => memory.append(chat, message)));
    expect(await memory.history(chat)).toEqual(pairs(1, 1_100));
  });

  it('refuses bad input whole', async () => {
    const memory = create();
    const system = { role: 'system', text: 'x' } as unknown as Message;
    await expect(memory.append(chat, user('ok'), system)).rejects.toMatchObject({ code: 'invalid' });
    await expect(memory.append(chat, user('x'.repeat(100_001)))).rejects.toMatchObject({ code: 'too_long' });
    await expect(memory.window({ ...chat, agent: '' })).rejects.toMatchObject({ code: 'invalid' });
    expect(await memory.history(chat)).toEqual([]);
  });
}

describe('the memory backend', () => contract((window) => open({ window })));

describe.skipIf(lacksRedis())('the redis backend', () => {
  let redis: TestRedis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  beforeEach(() => redis.send('FLUSHALL'));
  afterAll(() => redis.stop());

  contract((window) => open({ backend: 'redis', redisUrl: redis.url, window }));

  it('is shared by two replicas, whose pairs never interleave', async () => {
    const [first, second] = [onRedis(redis.url), onRedis(redis.url)];
    const write = async (memory: ConversationMemory, from: number): Promise<void> => {
      for (let n = from; n < from + 50; n++) await memory.append(chat, ...pairs(n, n));
    };
    await Promise.all([write(first, 0), write(second, 50)]);
    const history = await first.history(chat);
    const numbers = history.filter(({ role }) => role === 'user').map(({ text }) => Number(text.slice(9)));
    expect(new Set(numbers).size).toBe(100);
    expect(history).toEqual(numbers.flatMap((n) => pairs(n, n)));
    expect(await second.window(chat)).toEqual(history.slice(-16));
  });

  it('finishes a call that is under way before it closes', async () => {
    const memory = onRedis(redis.url);
    await Promise.all([memory.append(chat, ...pairs(1, 1)), memory.close()]);
    expect(await onRedis(redis.url).history(chat)).toEqual(pairs(1, 1));
  });

  it('uses the database that the URL names', async () => {
    await onRedis(`${redis.url}/3`).append(chat, user('three'));
    expect(await onRedis(redis.url).history(chat)).toEqual([]);
    expect(await onRedis(`${redis.url}/3`).history(chat)).toEqual([user('three')]);
    await expect(onRedis(`${redis.url}/99`).history(chat)).rejects.toThrow(/no database/);
  });

  it('says that a conversation is damaged, and invents no message', async () => {
    await redis.send('RPUSH', keyOf(chat), 'not json');
    await expect(onRedis(redis.url).window(chat)).rejects.toMatchObject({ code: 'damaged' });
  });

  it('fails while Redis is away, and carries on after its restart', async () => {
    const server = await ownRedis({ persistent: true });
    const memory = onRedis(server.url);
    await memory.append(chat, ...pairs(1, 2));
    await server.stop();
    await expect(memory.append(chat, user('lost'))).rejects.toMatchObject({ code: 'unreachable' });
    await expect(memory.window(chat)).rejects.toMatchObject({ code: 'unreachable' });
    await server.start();
    await memory.append(chat, ...pairs(3, 3));
    expect(await onRedis(server.url).history(chat)).toEqual(pairs(1, 3));
  });

  it('gives up on a Redis that has stopped answering', async () => {
    const server = await ownRedis();
    const memory = onRedis(server.url);
    await memory.append(chat, ...pairs(1, 1));
    server.signal('SIGSTOP');
    const outcomes = await Promise.allSettled([memory.window(chat), onRedis(server.url).window(chat)]);
    server.signal('SIGCONT');
    expect(outcomes).toMatchObject([
      { reason: { code: 'unreachable' } },
      { reason: { code: 'unreachable' } },
    ]);
    expect(await memory.window(chat)).toEqual(pairs(1, 1));
  });

  it('connects with TLS and a password, and says which of them failed', async () => {
    const server = await ownRedis({ tls: true, password: 'p@ss/word' });
    const ca = readFileSync(join(server.folder, 'ca.pem'), 'utf8');
    const url = (password: string): string => server.url.replace('//', `//:${encodeURIComponent(password)}@`);
    const memory = onRedis(url('p@ss/word'), ca);
    await memory.append(chat, ...pairs(1, 1));
    expect(await memory.window(chat)).toEqual(pairs(1, 1));
    await expect(onRedis(url('wrong-one'), ca).window(chat)).rejects.toThrow(
      `Redis at ${server.url} refused the user name or password.`,
    );
    await expect(onRedis(server.url, ca).window(chat)).rejects.toThrow(/needs a password/);
    await expect(onRedis(url('p@ss/word')).window(chat)).rejects.toThrow(/not trusted/);
    await expect(onRedis(server.url.replace('rediss', 'redis')).window(chat)).rejects.toThrow(
      /expects rediss:/,
    );
  });
});

it('never falls back to memory', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  await expect(onRedis(`redis://:hunter2@${address}`).append(chat, user('hi'))).rejects.toThrow(
    `Redis at redis://${address} is unreachable: connection refused. Check that it is running.`,
  );
  expect(() => createConversationMemory({ backend: 'redis' })).toThrow(/REDIS_URL/);
});
