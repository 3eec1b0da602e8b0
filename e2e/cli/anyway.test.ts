import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { startAgent } from '../support/tools.ts';

const FOODS = 'Buy apple, banana, bean, butter, cake, cheese, cherry, corn, egg, garlic, lemon, milk, onion';
const LEVELS = 'DEBUG is for developers\nINFO is the default\nERROR pages whoever is on call';
const SECRET = 'The wifi password is Heron99';

const newStore = (): string[] => ['--db', join(scratchFolder(), 'new.db')];

test('a command names --anyway for a guess, and it lifts nothing else', async () => {
  const db = newStore();
  expect((await runCommand([...db, 'add', FOODS])).stderr).toContain('add --anyway');
  expect(await runJson([...db, 'add', FOODS, '--anyway'])).toMatchObject({ status: 'added' });
  const certain = await runCommand([...db, 'add', SECRET, '--anyway']);
  expect([certain.code, certain.stderr.includes('--anyway')]).toEqual([1, false]);
});

test('a note that only looks like a log can be kept by a person, and not by an agent', async () => {
  const home = scratchFolder();
  const agent = startAgent('--home', home);
  const refusals = [
    await agent.call('notes', { action: 'add', content: LEVELS, anyway: true }),
    await agent.facts('add', { content: FOODS, anyway: true }),
  ];
  expect(refusals.map(({ code }) => code)).toEqual(['refused', 'screened']);
  expect(JSON.stringify(refusals)).not.toContain('anyway');

  expect((await runCommand(['--home', home, 'notes', 'add', LEVELS])).stderr).toContain('add --anyway');
  await runJson(['--home', home, 'notes', 'add', LEVELS, '--anyway']);
  expect(readFileSync(join(home, 'memories', 'MEMORY.md'), 'utf8')).toContain(LEVELS);
});

test('an import says what was refused on a guess, and --anyway adds just that', async () => {
  const db = newStore();
  const input = `- Likes tea\n- ${FOODS}\n- ${SECRET}\n`;
  expect((await runCommand([...db, 'import', '-'], { input })).stdout).toMatch(/on a guess: 1\..*--anyway/);
  expect(await runJson([...db, 'import', '-', '--anyway'], { input })).toMatchObject({
    added: 1,
    skipped: 1,
    refused: 1,
  });
});

test('keywords are screened together, and those without room are named, in a merge too', async () => {
  const { facts } = startAgent(...newStore());
  const words = (from: number, count: number) => Array.from({ length: count }, (_, at) => `w${from + at}`);
  await facts('add', { content: 'The router is upstairs', keywords: ['password'] });
  await facts('add', { content: 'The router stands upstairs', keywords: ['Qwerty123!'] });
  expect(await facts('merge', { fact_id: 1, from: [2] })).toMatchObject({ code: 'screened' });
  expect((await facts('list')).facts).toHaveLength(2);

  const long = 'x'.repeat(41);
  expect(await facts('update', { fact_id: 1, keywords: [long, ...words(1, 13)] })).toMatchObject({
    keywords_dropped: [long, 'w13'],
  });
  await facts('update', { fact_id: 2, keywords: words(20, 2) });
  expect(await facts('merge', { fact_id: 1, from: [2] })).toMatchObject({ keywords_dropped: ['w20', 'w21'] });
});
