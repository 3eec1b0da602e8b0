import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import type { CallName, Input, Result } from '../../shared/contract/index.ts';
import type { Trace } from '../../shared/contract/trace.ts';
import { fromReply } from '../../shared/failure.ts';
import { SAMPLE_PROFILE } from '../../shared/sample.ts';
import { inState } from '../../shared/trace.ts';
import { Engine } from '../engine/engine.ts';
import { CLAIM, PLANTED, plantHome, SNAPSHOT, writeStore } from '../engine/trace/testing/planted.ts';
import { change, merge } from '../sources/facts/store/index.ts';
import { wordsIn } from '../sources/facts/store/testing/bytes.ts';
import { outside } from '../sources/facts/store/testing/stores.ts';
import { scratchHome } from '../testing/hermes.ts';
import { lacksRedis, startRedis } from '../testing/redis.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { createApi } from './api.ts';

let root: string;
let store: string;
let engine: Engine;
let call: <Name extends CallName>(name: Name, input: Input<Name>) => Promise<Result<Name>>;

beforeEach(async () => {
  vi.stubEnv('PALIMPSEST_DATA_DIR', scratchFolder());
  root = scratchHome();
  store = await plantHome(root);
  engine = new Engine({ home: root });
  const dispatch = createApi(engine);
  call = async (name, input) => fromReply(await dispatch(name, input)) as never;
});
afterEach(() => engine.close());

const idsIn = ({ places }: Trace, ...names: string[]): string[] =>
  places
    .filter(({ name }) => names.length === 0 || names.includes(name))
    .flatMap(({ matches }) => matches.map(({ id }) => id));

const read = (name: string): string => readFileSync(join(root, name), 'utf8');

async function forget(...factIds: number[]): Promise<void> {
  const { token } = await call('forget.preview', { store, factIds });
  await call('forget.commit', { store, factIds, token });
}

it('erases every ticked copy, cuts only the claim, and names the rest without the text', async () => {
  const trace = await call('trace.find', { store, factIds: [2] });
  await forget(2);
  expect(await call('trace.erase', { token: trace.token, matchIds: idsIn(trace) })).toEqual({
    erased: 13,
    failures: [],
  });
  expect(read('memories/MEMORY.md')).toBe('Likes tea. Rows on Sundays.\n§\nKeeps bees');
  expect(read('memories/MEMORY.md.bak.1790000000')).toBe('Keeps bees');
  expect(read('profiles/work/memories/USER.md')).toBe('住在根特。喜欢茶。');
  expect(wordsIn(join(root, 'profiles/work/memory_store.db'), 'quillfen', 'valkey')).toEqual(['valkey']);
  expect(readdirSync(join(root, SNAPSHOT))).toEqual(['memory_store.db', 'state.db']);

  const receipt = await call('trace.receipt', { token: trace.token });
  const erasable = /memory_store|telegram|MEMORY|USER|^(pending|sessions|hook|skills)|dream|\.log$/i;
  const left = Object.keys(PLANTED).filter((name) => !erasable.test(name));
  expect(
    inState(receipt.places, 'found')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(left.sort());
  expect(JSON.stringify(receipt)).not.toMatch(/quillfen|locker/i);
});

it('looks for every version, and by a word offers other facts whole, but leaves what is not ticked', async () => {
  await engine.facts(store).write((tx) => change(tx, { factId: 2, content: 'The locker has a key now' }));
  const trace = await call('trace.find', { store, factIds: [2], texts: ['quillfen'] });
  expect(trace.places[0]).toMatchObject({
    name: 'memory_store.db',
    matches: [
      { factId: 3, wordings: [{ text: 'The cat is called Quillfen', matches: [{ start: 18, end: 26 }] }] },
    ],
  });
  expect(idsIn(await call('trace.find', { store, factIds: [2] }))).toHaveLength(13);
  await call('trace.erase', { token: trace.token, matchIds: idsIn(trace, 'memories/MEMORY.md') });
  expect(wordsIn(join(root, 'holographic-chats/telegram-42.db'), CLAIM)).toEqual([CLAIM]);
  expect(read('memories/MEMORY.md.bak.1790000000')).toContain(CLAIM);
});

it('writes a cut as the user has mended it, unless that keeps the text or is longer', async () => {
  const trace = await call('trace.find', { texts: [CLAIM] });
  const matchIds = idsIn(trace, 'memories/MEMORY.md');
  const erase = (text: string) =>
    call('trace.erase', { token: trace.token, matchIds, mended: { [`${matchIds}`]: text } });
  await expect(erase(`${CLAIM}!`)).rejects.toMatchObject({ code: 'invalid' });
  await expect(erase('Likes tea. '.repeat(9))).rejects.toMatchObject({ code: 'too_long' });
  expect(read('memories/MEMORY.md')).toContain(CLAIM);
  await erase('Likes tea and rows on Sundays.');
  expect(read('memories/MEMORY.md')).toBe('Likes tea and rows on Sundays.\n§\nKeeps bees');
});

it('traces unasked the secrets and the names that nothing else now mentions', async () => {
  const facts = ['Hannah Weiss told Leon Roth that the password is Tr0ub4dor&3xyz', 'Leon Roth keeps bees'];
  const own = await writeStore(join(scratchFolder(), 'own.db'), facts);
  writeFileSync(join(root, 'logs/errors.log'), 'Tried Tr0ub4dor&3xyz');
  const trace = await call('trace.find', { store: own, factIds: [1] });
  expect(trace.words.map(({ text }) => text)).toEqual(['Tr0ub4dor&3xyz', 'Hannah Weiss']);
  expect(idsIn(trace, 'logs/errors.log')).toHaveLength(1);
  expect(idsIn(await call('trace.find', { store: own, factIds: [1], except: ['Tr0ub4dor&3xyz'] }))).toEqual(
    [],
  );
});

it('shows a copy that was merged into a match, as it would go too', async () => {
  await engine.facts(store).write((tx) => merge(tx, { factId: 2, from: [1] }));
  const trace = await call('trace.find', { texts: [CLAIM] });
  expect(trace.places[0]?.matches).toMatchObject([
    { wordings: [{ text: CLAIM }, { text: 'Nora rows on Sundays' }] },
  ]);
  await call('trace.erase', { token: trace.token, matchIds: idsIn(trace, 'memory_store.db') });
  expect(wordsIn(store, CLAIM, 'Sundays', 'The cat')).toEqual(['The cat']);
});

it('erases nothing without the token of the trace that showed it', async () => {
  const trace = await call('trace.find', { texts: [CLAIM] });
  const other = await call('trace.find', { texts: ['keeps bees'] });
  const matchIds = idsIn(trace, 'memories/MEMORY.md');
  await call('trace.close', { token: trace.token });
  for (const token of ['', trace.token, other.token]) {
    const erase = call('trace.erase', { token, matchIds: [...matchIds, ...idsIn(other)] });
    await expect(erase).rejects.toMatchObject({ code: 'unconfirmed' });
  }
  expect(read('memories/MEMORY.md')).toMatch(/quillfen.*Keeps bees/s);
  await expect(call('trace.find', { texts: [' .\u200b'] })).rejects.toMatchObject({ code: 'invalid' });
});

it('leaves a match that changed after it was shown, and goes on past a place that fails', async () => {
  const trace = await call('trace.find', { texts: [CLAIM] });
  await engine.facts(store).write((tx) => change(tx, { factId: 2, content: 'The locker has a key now' }));
  writeFileSync(join(root, 'memories/MEMORY.md'), `${CLAIM}, and new words`);
  outside(join(root, SNAPSHOT, 'memory_store.db'), (db) =>
    db.exec("UPDATE meta SET value = '9' WHERE key = 'history_schema'"),
  );
  const { erased, failures } = await call('trace.erase', { token: trace.token, matchIds: idsIn(trace) });
  expect(erased).toBe(11);
  expect(failures).toEqual([
    { name: 'memory_store.db', reason: expect.stringContaining('has changed') },
    { name: 'memories/MEMORY.md', reason: expect.stringContaining('has changed') },
    { name: `${SNAPSHOT}/memory_store.db`, reason: expect.stringContaining('too new') },
  ]);
  expect(wordsIn(store, 'has a key')).toHaveLength(1);
  expect(read('memories/MEMORY.md')).toContain('new words');
});

it('scrubs what another program deleted and left in the bytes', async () => {
  const path = await writeStore(
    join(root, 'holographic-users/cli-1.db'),
    ['Likes tea', 'Project Marrowgate', 'Rows'],
    'bundled',
  );
  outside(path, (db) =>
    db.exec('DELETE FROM facts WHERE fact_id = 2; DELETE FROM fact_entities; DELETE FROM entities'),
  );
  const trace = await call('trace.find', { texts: ['marrowgate'] });
  expect(inState(trace.places, 'found')).toMatchObject([{ path, matches: [{ type: 'leftovers' }] }]);
  await call('trace.erase', { token: trace.token, matchIds: idsIn(trace) });
  expect(wordsIn(path, 'marrowgate', 'likes tea')).toEqual(['likes tea']);
});

it('does not call a store clean while a long read keeps its old pages', async () => {
  const name = 'holographic-chats/telegram-42.db';
  const trace = await call('trace.find', { texts: [CLAIM] });
  const state = async (): Promise<unknown> =>
    (await call('trace.receipt', { token: trace.token })).places.find((place) => place.name === name)?.state;
  const reader = new Sqlite(join(root, name)).exec('BEGIN; SELECT * FROM facts');
  await call('trace.erase', { token: trace.token, matchIds: idsIn(trace, name) });
  expect(await state()).toBe('found');
  reader.close();
  expect(await call('forget.scrub', { store: join(root, name) })).toBe('done');
  expect(await state()).toBe('clean');
});

it.each(['wal', 'delete'])("leaves this process's lock on a live database in %s mode", async (mode) => {
  const path = join(root, 'state.db');
  const write = `new (require('better-sqlite3'))(process.argv[1], { timeout: 0 }).exec('BEGIN IMMEDIATE')`;
  const refusal = (): string => spawnSync(process.execPath, ['-e', write, path], { encoding: 'utf8' }).stderr;
  const holder = new Sqlite(path).exec(
    `PRAGMA journal_mode = ${mode}; BEGIN IMMEDIATE; DELETE FROM sessions`,
  );
  // A text that no row holds makes the trace read the file's bytes too.
  const { places } = await call('trace.find', { texts: ['nowhere to be found'] });
  expect(places.find((place) => place.path === path)?.state).toBe('clean');
  expect(refusal()).toContain('SQLITE_BUSY');
  holder.exec('COMMIT').close();
  expect(refusal()).toBe('');
});

it('knows a forgotten text again after a restore has taken its tombstone away', async () => {
  await forget(2);
  await engine.pool.close();
  copyFileSync(join(root, SNAPSHOT, 'memory_store.db'), store);
  expect(await call('forget.tombstones', { store })).toEqual([]);
  const forgottenAt = (text: string) => engine.facts(store).wasForgotten(text)?.forgottenAt;
  expect([forgottenAt('locker word is QUILLFEN.'), forgottenAt('Nora rows on Sundays')]).toEqual([
    expect.any(String),
    undefined,
  ]);
  expect(readFileSync(join(engine.state.folder, 'forgotten.json'), 'utf8')).not.toMatch(/quillfen/i);
});

it("keeps a trace from the sample memory away from the user's own files", async () => {
  const sample = await call('stores.sample', {});
  await call('review.inbox', { store: sample.path, profile: SAMPLE_PROFILE });
  const { places } = await call('trace.find', { store: sample.path, texts: [CLAIM] });
  expect(places.filter(({ state }) => state === 'unchecked')).toEqual([]);
  const paths = places.map(({ path }) => path);
  expect(paths).toContain(sample.path);
  expect(paths.filter((path) => !path.startsWith(dirname(sample.path)))).toEqual([]);
});

describe.skipIf(lacksRedis())('with a Redis', () => {
  it('redacts the ticked messages, and calls it unchecked once it is disconnected', async () => {
    const redis = await startRedis();
    try {
      const messages = [`My ${CLAIM}`, 'Noted'].map((content) => JSON.stringify({ role: 'user', content }));
      await redis.send('RPUSH', 'chat:history:c1', ...messages);
      await call('conversations.connect', { url: redis.url });
      const trace = await call('trace.find', { texts: [CLAIM] });
      const place = trace.places.at(-1);
      expect(place).toMatchObject({ kind: 'redis', matches: [{ content: { text: `My ${CLAIM}` } }] });
      await call('trace.erase', { token: trace.token, matchIds: idsIn(trace, place?.name ?? '') });
      expect(String(await redis.send('LRANGE', 'chat:history:c1', '0', '-1'))).toMatch(/redacted.*Noted/);
      const last = async (): Promise<unknown> =>
        (await call('trace.receipt', { token: trace.token })).places.at(-1);
      expect(await last()).toMatchObject({ kind: 'redis', state: 'clean' });
      await call('conversations.disconnect', {});
      expect(await last()).toMatchObject({ kind: 'redis', state: 'unchecked' });
    } finally {
      await redis.stop();
    }
  });
});
