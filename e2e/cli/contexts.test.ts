import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fingerprint } from '../../electron/sources/facts/store/testing/bytes.ts';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { scratchHome } from '../../electron/testing/hermes.ts';
import { agentAdds } from '../../electron/testing/lived-store.ts';
import { type Answer, startAgent } from '../support/tools.ts';

function homeWith(...settings: string[]): string {
  const lines = ['plugins:', '  hermes-memory-store:', ...settings.map((line) => `    ${line}`)];
  return scratchHome({ 'config.yaml': `${lines.join('\n')}\n` });
}

async function seed(home: string, ...texts: string[]): Promise<string> {
  const db = scratchStoreFile({ path: join(home, 'memory_store.db') });
  await agentAdds(db, ...texts);
  return db;
}

const WRITES = 'add change correct end revert update merge forget remove alias rename delete_entity'.split(
  ' ',
);

test.each([
  ['subagent', 'cron_writes: true'],
  ['cron', 'cron_writes: off'],
])('a %s with %s reads, and each write is an error', async (context, setting) => {
  const home = homeWith(setting, 'auto_extract: true');
  const db = await seed(home, 'Nora Vance keeps bees', 'Tom keeps goats');
  const before = fingerprint(db);
  const { facts, call, close } = startAgent('--home', home, '--context', context);
  const refusal = { code: 'not_allowed', error: expect.stringContaining('read-only') };
  const args = { fact_id: 1, from: [2], content: 'Nonny', entity: 'Nora Vance' };
  for (const action of WRITES) expect(await facts(action, args), action).toEqual(refusal);
  expect(await call('fact_feedback', { action: 'helpful', fact_id: 1 })).toEqual(refusal);
  expect(await call('observe', { text: 'I prefer metric units' })).toEqual(refusal);
  expect(await facts('search', { query: 'bees' })).toMatchObject({ count: 1 });
  await close();
  expect(fingerprint(db)).toBe(before);
});

test('a scheduled job writes, but neither extracts, counts recalls, revives nor merges what is not its own', async () => {
  const home = homeWith('auto_extract: true');
  await seed(home, 'Nora keeps bees', 'The locker word is quillfen');
  const { facts, call } = startAgent('--home', home, '--context', 'cron');
  await facts('forget', { fact_id: 2 });
  expect(await facts('add', { content: 'the locker word is Quillfen.' })).toMatchObject({
    status: 'forgotten',
    stored: false,
  });
  for (const action of ['change', 'correct', 'update']) {
    expect(await facts(action, { fact_id: 1, content: 'The locker word is quillfen' })).toMatchObject({
      code: 'not_allowed',
    });
  }
  expect(await facts('add', { content: 'Nora has beehives' })).toMatchObject({ fact_id: 3, status: 'added' });
  expect((await facts('history', { fact_id: 3 })).versions[0].source).toEqual({
    via: 'tool',
    platform: 'cron',
  });
  expect(await facts('merge', { fact_id: 3, from: [1] })).toMatchObject({ code: 'not_allowed' });
  expect(await facts('merge', { fact_id: 1, from: [3] })).toMatchObject({ merged: [3] });
  expect(await call('observe', { text: 'I prefer metric units' })).toMatchObject({
    extraction: 'off',
    stored: [],
  });
  await facts('search', { query: 'bees' });
  expect(await facts('stats')).toMatchObject({ facts: 1, recalled_at_least_once: 0 });
});

test("the agent's searches count as recalls by the end of its run, unless they look at the past", async () => {
  const home = homeWith();
  await seed(home, 'Nora keeps bees');
  const first = startAgent('--home', home);
  await first.facts('search', { query: 'bees' });
  await first.facts('search', { query: 'bees', as_of: new Date().toISOString().slice(0, 10) });
  await first.close();
  expect((await startAgent('--home', home).facts('list')).facts).toMatchObject([{ retrieval_count: 1 }]);
});

test('each chat and thread has its own store, and a write records where it came from', async () => {
  const home = homeWith('scope: thread');
  const inThread = startAgent('--home', home, '--chat', 'telegram:42', '--thread', '7', '--session', 's1');
  const inChat = startAgent('--home', home, '--chat', 'telegram:42');
  await inThread.facts('add', { content: 'Nora keeps bees', origin: 'said' });
  expect((await inThread.facts('list')).facts[0].source).toEqual({
    via: 'tool',
    platform: 'telegram',
    chat_id: '42',
    thread_id: '7',
    session_id: 's1',
    origin: 'said',
  });
  expect(await inChat.facts('search', { query: 'bees' })).toMatchObject({ results: [], count: 0 });
  expect(await startAgent('--home', home).facts('add', { content: 'Tom keeps goats' })).toMatchObject({
    error: expect.stringContaining('--chat'),
  });
  await inThread.close();
  expect(readdirSync(join(home, 'holographic-chats'))).toEqual(['telegram-42-t7.db']);
  expect(existsSync(join(home, 'memory_store.db'))).toBe(false);
});

test('a bad setting turns the tools off, and is named without its value', async () => {
  const { error, code } = await startAgent('--home', homeWith('default_trust: Tulip47')).facts('add', {
    content: 'Tea',
  });
  expect([code, error.includes('default_trust'), error.includes('Tulip47')]).toEqual([
    'bad_config',
    true,
    false,
  ]);
});

test('observe stores nothing unless auto_extract is on', async () => {
  const home = homeWith();
  expect(await startAgent('--home', home).call('observe', { text: 'I prefer metric units' })).toMatchObject({
    extraction: 'off',
    stored: [],
  });
  expect(existsSync(join(home, 'memory_store.db'))).toBe(false);
});

test('observe stores what qualifies once, and never what was forgotten, replaced or screened', async () => {
  const { call, facts } = startAgent('--home', homeWith('auto_extract: yes'));
  const observe = (text: string): Promise<Answer> => call('observe', { text });
  const { stored } = await observe(
    'Hi! I prefer metric units. We chose Redis for billing. Can you note it?\n我喜欢喝绿茶。',
  );
  expect(stored).toEqual([
    { fact_id: 1, content: 'I prefer metric units.', category: 'user_pref' },
    { fact_id: 2, content: 'We chose Redis for billing.', category: 'project' },
    { fact_id: 3, content: '我喜欢喝绿茶。', category: 'user_pref' },
  ]);
  expect((await facts('list')).facts[0]).toMatchObject({
    trust_score: 0.4,
    source: { via: 'auto_extract', origin: 'said' },
  });
  await facts('change', { fact_id: 2, content: 'We chose Valkey for billing.' });
  await facts('forget', { fact_id: 3 });
  expect(
    await observe(
      'I prefer metric units\nI really prefer metric units\nWe chose Redis for billing!\n我喜欢喝绿茶\nI always use the password Tulip47',
    ),
  ).toMatchObject({
    stored: [],
    skipped: ['duplicate', 'duplicate', 'past', 'forgotten', 'screened'],
  });
});

test('a forgotten text stays out of a store that keeps no tombstones', async () => {
  const home = homeWith('auto_extract: true');
  scratchStoreFile({ generation: 'bundled', path: join(home, 'memory_store.db') });
  const { call, facts } = startAgent('--home', home);
  const text = 'I prefer metric units.';
  await call('observe', { text });
  expect(await facts('forget', { fact_id: 1 })).toMatchObject({ forgotten: true });
  expect(await call('observe', { text })).toMatchObject({ stored: [], skipped: ['forgotten'] });
  const job = startAgent('--home', home, '--context', 'cron');
  expect(await job.facts('add', { content: text })).toMatchObject({ status: 'forgotten', stored: false });
});
