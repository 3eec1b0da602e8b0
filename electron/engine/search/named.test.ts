import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openClient } from '../../api/testing/client.ts';
import { writeStore } from '../../hermes/testing/stores.ts';
import { end } from '../../sources/facts/store/index.ts';
import { outside } from '../../sources/facts/store/testing/stores.ts';
import { scratchHome } from '../../testing/hermes.ts';
import { Everywhere } from './everywhere.ts';
import { retrieve } from './retrieve.ts';

const FACTS = ['Nora Vance likes tea', 'Nora Vance rows', 'Omar Said aka Oz likes tea', 'Bus 2 is late'];

async function setUp(prepare = '') {
  const home = scratchHome({
    'config.yaml': 'plugins: {hermes-memory-store: {mirror_memory_writes: true}}',
    'memories/USER.md': FACTS[1] ?? '',
  });
  const store = join(home, 'memory_store.db');
  await writeStore(store, FACTS);
  outside(store, (sql) => sql.exec(prepare));
  const { call, engine } = openClient({ home });
  const memory = engine.memory({ store });
  const nameOf = async (search: string) => ({
    store,
    entityId: (await call('entities.list', { store, search })).entities[0]?.entityId ?? 0,
  });
  const found = async (search: string, ended?: 'show') =>
    (await retrieve(memory, { search, ended }, { typing: true })).rows.map(({ ref }) => ref);
  return { call, engine, memory, nameOf, found };
}

test.each([
  ['its own table', ''],
  ['a column, as under the bundled provider', 'DROP TABLE entity_aliases'],
])('finds by an alias or a new name while it stands, with aliases in %s', async (_, prepare) => {
  const { call, engine, memory, nameOf, found } = await setUp(prepare);
  const nora = await nameOf('Nora');
  expect(await found('skipper')).toEqual([]);
  await call('entities.alias', { ...nora, alias: 'the Skipper' });
  expect(await found('skipper')).toHaveLength(2);
  expect(await found('tea skip')).toEqual(['fact:1']);
  expect((await new Everywhere(engine).search('skipper')).total).toBe(2);

  await call('entities.removeAlias', { ...nora, alias: 'the Skipper' });
  expect(await found('skipper')).toEqual([]);
  await expect(call('entities.removeAlias', { ...nora, alias: 'the Skipper' })).rejects.toThrow('no longer');
  for (const left of [2, 0]) {
    await call('undo.last', nora);
    expect(await found('skipper')).toHaveLength(left);
  }

  await call('entities.rename', { ...nora, name: 'Eleanor Brandt' });
  expect(await found('brandt')).toHaveLength(2);
  expect((await retrieve(memory, { search: 'Is Eleanor Brandt in?' })).total).toBe(2);
  expect((await retrieve(memory, { search: 'Eleanor' })).total).toBe(0);
  await call('entities.removeAlias', { ...nora, alias: 'Nora Vance' });
  expect(await found('Eleanor Brandt')).toHaveLength(2);
});

test('an alias that a fact states cannot be removed', async () => {
  const { call, nameOf } = await setUp();
  await expect(call('entities.removeAlias', { ...(await nameOf('Oz')), alias: 'Oz' })).rejects.toThrow(
    'Correct the fact',
  );
});

test('finds a fact by its number, before those that have the number in their text', async () => {
  const { engine, memory, found } = await setUp();
  const { rows } = await retrieve(engine.memory({ profile: 'default' }), { search: '#2' });
  expect(rows[0]?.content).toBe(FACTS[1]);
  expect(await found('#2')).toEqual(['fact:2', 'fact:4']);
  expect(await found('#99')).toEqual([]);
  await memory.facts.write((tx) => end(tx, { factId: 1 }));
  expect(await found('#1')).toEqual([]);
  expect(await found('#1', 'show')).toEqual(['fact:1']);
});
