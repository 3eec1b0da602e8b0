import type { RedisTarget } from './address.ts';
import { RedisConnection, readList } from './connection.ts';

/** Lists of encoded messages, by key. */
export interface Backend {
  push(key: string, elements: string[]): Promise<unknown>;
  last(key: string, count: number): Promise<string[]>;
  all(key: string): Promise<string[]>;
  remove(key: string): Promise<unknown>;
  close(): Promise<void>;
}

export function inProcessBackend(): Backend {
  const lists = new Map<string, string[]>();
  return {
    async push(key, elements) {
      const list = lists.get(key) ?? [];
      list.push(...elements);
      lists.set(key, list);
    },
    last: async (key, count) => lists.get(key)?.slice(-count) ?? [],
    all: async (key) => [...(lists.get(key) ?? [])],
    remove: async (key) => lists.delete(key),
    close: async () => lists.clear(),
  };
}

export function redisBackend(target: RedisTarget): Backend {
  const redis = new RedisConnection(target);
  return {
    push: (key, elements) => redis.send('RPUSH', key, ...elements),
    last: (key, count) => redis.send('LRANGE', key, `${-count}`, '-1'),
    all: (key) => readList(redis.send, key),
    remove: (key) => redis.send('DEL', key),
    close: () => redis.close(),
  };
}
