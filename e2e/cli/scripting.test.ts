// What the author of a script would try without reading the manual.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { scratchHome } from '../../electron/testing/hermes.ts';
import { copyReferenceStore, lacksReferenceData } from '../../electron/testing/needs.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { type Answer, startAgent } from '../support/tools.ts';

const newStore = (): string => join(scratchFolder(), 'store.db');
const json = (db: string, ...args: string[]) => runJson<Answer>(['--db', db, ...args]);
const texts = async (db: string) => (await json(db, 'list')).facts.map(({ content }: Answer) => content);

test('text that starts with a dash is text', async () => {
  const db = newStore();
  const dashed = ['- a bullet', '-Very cold in May', '--force is banned', '-5°C'];
  for (const text of dashed) await json(db, 'add', text, '--tags', '-a tag');
  await json(db, 'add', '--', '--as_of');
  expect(await texts(db)).toEqual([...dashed, '--as_of']);
  expect((await json(db, 'search', '--force is')).results[0].fact_id).toBe(3);
  const { facts } = await startAgent('--db', db).facts('list');
  expect(facts[0].tags).toBe('-a tag');
});

test('- reads the text from stdin', async () => {
  const db = newStore();
  await runJson(['--db', db, 'add', '-'], { input: 'Nora likes crème\n' });
  expect(await texts(db)).toEqual(['Nora likes crème']);
});

test('options may be spelt as the tools spell them, or as people guess', async () => {
  const db = newStore();
  await json(db, 'add', 'Billing uses Redis', '--valid_from=2025-01-01', '--entities', 'Billing');
  await json(db, 'add', 'Billing uses Valkey', '--supersedes', '1', '--from', '2025-02-01');
  expect(await json(db, 'end', '1', '--date', '2025-03-01')).toMatchObject({ valid_to: '2025-03-01' });
  expect(await json(db, 'list', '--as_of', '2025-01-15')).toMatchObject({
    facts: [{ content: 'Billing uses Redis', valid_from: '2025-01-01', valid_to: '2025-02-01' }],
  });
});

test.each([
  ['list', '--as-of', 'soon'],
  ['list', '--chat', '42'],
  ['list', '--thread', '9'],
  ['list', '--no-such-option'],
])('wrong usage exits with 2, and is JSON too: %s %s', async (...args) => {
  const { code, stdout } = await runCommand(['--db', newStore(), ...args, '--json']);
  expect(code).toBe(2);
  expect(JSON.parse(stdout)).toEqual({ error: expect.stringContaining(args[1] ?? ''), code: 'usage' });
});

test('wrong usage does not repeat a text, which may be a secret', async () => {
  const { code, stdout, stderr } = await runCommand([
    '--db',
    newStore(),
    '--json',
    'forget',
    'PIN is quillfen',
  ]);
  expect(code).toBe(2);
  expect(stderr).toContain('number of a fact');
  expect(stdout + stderr).not.toContain('quillfen');
});

test('a tool names what is missing, and takes "" for an argument left out', async () => {
  const agent = startAgent('--db', newStore());
  expect(await agent.call('fact_store', {})).toMatchObject({ error: 'Missing argument: action.' });
  expect(await agent.call('fact_feedback', { action: 'helpful' })).toMatchObject({
    error: 'Missing argument: fact_id.',
  });
  expect((await agent.facts('juggle')).error).toContain('Unknown action');
  const blanks = { fact_id: '', supersedes: '', origin: '', category: '', status: '', limit: '', dates: '' };
  expect(await agent.facts('add', { content: 'Nora rows', tags: 'sport', ...blanks })).toEqual({
    fact_id: 1,
    status: 'added',
  });
  await agent.facts('update', { fact_id: 1, tags: '' });
  expect((await agent.facts('list', blanks)).facts).toMatchObject([{ tags: '', category: 'general' }]);
});

test('answers have the same keys before there is a store', async () => {
  const db = newStore();
  const agent = startAgent('--db', db);
  const before = await agent.facts('stats');
  expect(await agent.facts('list', { as_of: '2025-01-01' })).toMatchObject({
    as_of: '2025-01-01',
    facts: [],
  });
  expect(await agent.facts('search', { query: 'x', as_of: '2999-01-01' })).toMatchObject({ code: 'invalid' });
  expect(await agent.facts('remove', { fact_id: 1 })).toMatchObject({ removed: false });
  expect(existsSync(db)).toBe(false);
  await agent.facts('add', { content: 'Nora rows' });
  await agent.facts('end', { fact_id: 1 });
  const after = await agent.facts('stats');
  expect(after).toEqual({
    ...before,
    history: { ...before.history, past_versions: 1, ended_facts: 1 },
    database: db,
  });
});

test("under the user scope, a write records whose it is, and a person's confirmation counts once", async () => {
  const home = scratchHome({ 'config.yaml': 'plugins:\n  hermes-memory-store:\n    scope: user\n' });
  const agent = startAgent('--home', home, '--chat', 'telegram:42');
  await agent.facts('add', { content: 'Nora rows' });
  expect((await agent.facts('history', { fact_id: 1 })).versions[0].source.user_id).toBe('42');
  await agent.call('fact_feedback', { action: 'confirmed', fact_id: 1, session_id: 'a' });
  expect(
    await agent.call('fact_feedback', { action: 'confirmed', fact_id: 1, session_id: 'b' }),
  ).toMatchObject({
    confirmations: 2,
    trust_score: 0.55,
  });
});

test.skipIf(lacksReferenceData())('a store with no history says that the old text is gone', async () => {
  const db = copyReferenceStore('bundled.db');
  expect(await json(db, 'change', '3', 'Nora lives in Turin')).toMatchObject({ history_kept: false });
  expect((await runCommand(['--db', db, 'correct', '3', 'Nora lives in Oslo'])).stdout).toContain(
    'the old text is gone',
  );
});
