import { add, Store } from '../../sources/facts/store/index.ts';

/** Makes a store with these facts, as the tool call of `sessionId` would. */
export async function writeStore(path: string, facts: string[], sessionId?: string): Promise<void> {
  const store = Store.open(path, { create: true });
  const source = { via: 'tool', platform: 'telegram', sessionId };
  await store.write((tx) => facts.map((content) => add(tx, { content, source })));
  store.close();
}
