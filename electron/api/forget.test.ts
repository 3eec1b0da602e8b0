import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { add, change, Store } from '../sources/facts/store/index.ts';
import { wordsIn } from '../sources/facts/store/testing/bytes.ts';
import {
  addFacts,
  type FileOptions,
  outside,
  scratchStoreFile,
} from '../sources/facts/store/testing/stores.ts';
import { type Client, openClient } from './testing/client.ts';

async function start(options: FileOptions = {}, live = false) {
  const store = scratchStoreFile(options);
  const agent = Store.open(store);
  onTestFinished(() => agent.close());
  await addFacts(agent, 'Project Marrowgate ships with Nora Vance', 'Nora Vance rows on Sundays');
  return { ...openClient({}, { live }), store, agent };
}

async function forget(call: Client['call'], store: string, factIds = [1]) {
  const { token } = await call('forget.preview', { store, factIds });
  return call('forget.commit', { store, factIds, token });
}

/** Holds a read open, as a slow program would. */
function longRead(store: string) {
  const reader = new Sqlite(store);
  reader.exec('BEGIN; SELECT count(*) FROM facts');
  onTestFinished(() => void reader.close());
  return reader;
}

describe('the guard', () => {
  it('shows every version, and the names that only this fact has', async () => {
    const { call, store, agent } = await start();
    await agent.write((tx) => change(tx, { factId: 1, content: 'Project Marrowgate waits for Nora Vance' }));
    const { facts, entities } = await call('forget.preview', { store, factIds: [1] });
    expect(facts[0]?.versions).toHaveLength(2);
    expect(entities).toEqual(['Project Marrowgate']);
  });

  it('refuses a made-up token, the token of other facts and a stale one', async () => {
    const { call, store, agent } = await start();
    const { token } = await call('forget.preview', { store, factIds: [1] });
    const commit = (factIds: number[], token: string) => call('forget.commit', { store, factIds, token });
    await expect(commit([1], 'yes')).rejects.toMatchObject({ code: 'unconfirmed' });
    await expect(commit([1, 2], token)).rejects.toMatchObject({ code: 'unconfirmed' });
    await agent.write((tx) => change(tx, { factId: 1, content: 'Project Marrowgate is late' }));
    await expect(commit([1], token)).rejects.toMatchObject({ code: 'stale' });
    expect((await call('stores.info', { store })).counts).toMatchObject({ facts: 2, forgotten: 0 });
  });
});

describe('forgetting', () => {
  it.each(['newest', 'history', 'bundled'] as const)('leaves nothing in a %s file', async (generation) => {
    const { engine, call, store } = await start({ generation });
    const found = async () => (await call('memory.page', { store, query: { search: 'marrowgate' } })).total;
    expect(await found()).toBe(1);
    const receipt = await forget(call, store);
    expect(receipt).toMatchObject({ factIds: [1], scrub: 'done', stillIn: [] });
    expect(new Set(receipt.files.map(({ state }) => state))).toEqual(new Set(['clean']));
    expect(await found()).toBe(0);
    expect(wordsIn(store, 'marrowgate', 'Nora Vance')).toEqual(['Nora Vance']);
    const { folder } = engine.state;
    const ours = existsSync(folder)
      ? readdirSync(folder).map((name) => readFileSync(join(folder, name)))
      : [];
    expect(JSON.stringify(receipt) + ours.join()).not.toMatch(/marrowgate/i);
  });

  it('does the same to a file large enough for a process of its own', async () => {
    const { call, store } = await start();
    outside(store, (db) => db.exec('UPDATE facts SET hrr_vector = zeroblob(9000000) WHERE fact_id = 2'));
    await call('memory.page', { store, query: {} });
    expect(await forget(call, store)).toMatchObject({ scrub: 'done' });
    expect(wordsIn(store, 'marrowgate')).toEqual([]);
    expect((await call('memory.page', { store, query: {} })).rows).toMatchObject([{ factId: 2 }]);
  });

  it('names a kept fact that contains the forgotten one', async () => {
    const { call, store, agent } = await start();
    await agent.write((tx) => add(tx, { content: 'Omar says that Nora Vance rows on Sundays' }));
    const receipt = await forget(call, store, [2]);
    expect(receipt.stillIn).toEqual([3]);
    expect(receipt.files[0]).toMatchObject({ state: 'found' });
  });

  it('warns when a forgotten text is added again', async () => {
    const { call, store } = await start();
    await forget(call, store, [2]);
    const edit = await call('facts.add', { store, content: 'Nora Vance rows on Sundays' });
    expect(edit.forgottenBefore).toMatchObject({ factId: 2 });
  });
});

describe('behind a long read', () => {
  it('is pending, never clean, and finishes by itself afterwards', async () => {
    const { call, store } = await start({}, true);
    const reader = longRead(store);
    const receipt = await forget(call, store);
    expect(receipt.scrub).toBe('pending');
    expect(receipt.files.map(({ state }) => state)).toContain('found');
    const pending = async () => (await call('stores.info', { store })).scrubPending;
    expect(await pending()).toBe(true);
    reader.close();
    await expect.poll(pending, { timeout: 100_000 }).toBe(false);
    expect(wordsIn(store, 'marrowgate')).toEqual([]);
  });

  it('learns of a debt that another process ran up while the store was open', async () => {
    const { call, store } = await start({ generation: 'bundled' });
    expect(await call('stores.info', { store })).toMatchObject({ scrubPending: false });
    const reader = longRead(store);
    expect(await forget(openClient().call, store)).toMatchObject({ scrub: 'pending' });
    expect(await call('stores.info', { store })).toMatchObject({ scrubPending: true });
    expect(await call('forget.scrub', { store })).toBe('pending');
    reader.exec('COMMIT');
    expect(await call('forget.scrub', { store })).toBe('done');
    expect(wordsIn(store, 'marrowgate')).toEqual([]);
  });

  it('pays such a debt unasked', async () => {
    const { call, store } = await start({ generation: 'bundled' }, true);
    await call('stores.info', { store });
    const reader = longRead(store);
    await forget(openClient().call, store);
    reader.close();
    const pending = async () => (await call('stores.info', { store })).scrubPending;
    expect(await pending()).toBe(true);
    await expect.poll(pending, { timeout: 100_000 }).toBe(false);
    expect(wordsIn(store, 'marrowgate')).toEqual([]);
  });

  it('remembers the debt across a restart, in a file with no table to note it in', async () => {
    const { engine, call, store } = await start({ generation: 'bundled' });
    const reader = longRead(store);
    expect(await forget(call, store)).toMatchObject({ scrub: 'pending' });
    await engine.close();
    reader.exec('COMMIT');
    const later = openClient();
    expect(await later.call('stores.info', { store })).toMatchObject({ scrubPending: true });
    expect(await later.call('forget.scrub', { store })).toBe('done');
    expect(wordsIn(store, 'marrowgate')).toEqual([]);
  });
});
