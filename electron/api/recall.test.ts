import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { installCopy, standInHermes } from '../hermes/testing/stand-in.ts';
import { type AddInput, add } from '../sources/facts/store/index.ts';
import { scratchStoreFile } from '../sources/facts/store/testing/stores.ts';
import { runCommand, runJson } from '../testing/command.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome } from '../testing/hermes.ts';
import { agentWrites } from '../testing/lived-store.ts';
import { openClient } from './testing/client.ts';

afterEach(() => vi.unstubAllEnvs());

const FACTS: AddInput[] = [
  { content: 'The ferry leaves at 08:15 from the north pier' },
  { content: 'The ferry booking password is Heron47' },
  { content: 'The ferry is cancelled in storms', trust: 0.2 },
  { content: 'Server build-07 hosts the wiki' },
  { content: 'Marina plays the cello', entities: ['Marina'], trust: 0.6 },
  { content: 'Marina owes the bank money', entities: ['Marina'], trust: 0.9 },
  { content: 'She is afraid of dogs', entities: ['Marina'], trust: 0.8 },
  { content: 'Room 12 has a kettle' },
];
const withSettings = (settings: string): string =>
  `${HOLOGRAPHIC_CONFIG}plugins:\n  hermes-memory-store: {${settings}}\n`;

async function setUp(config = HOLOGRAPHIC_CONFIG, version: string | null = '0.33.0') {
  const home = scratchHome({ 'config.yaml': config, 'memories/USER.md': 'Speaks Dutch' });
  if (version) installCopy(home, 'catalog', version);
  const store = scratchStoreFile({ path: join(home, 'memory_store.db') });
  await agentWrites(store, (tx) => FACTS.map((fact) => add(tx, fact)));
  const { call } = openClient({ home });
  const predict = (message = 'When does the ferry leave?') =>
    call('recall.predict', { store, profile: 'default', message });
  const ids = async (message: string) => (await predict(message)).facts.map(({ factId }) => factId);
  return { home, predict, ids };
}

test('the catalog plugin’s choice is estimated by its rules, and not by our own gate', async () => {
  const { predict, ids } = await setUp();
  expect(await predict()).toMatchObject({
    ranking: 'catalog',
    exact: false,
    block: expect.stringMatching(
      /instructions\)\n- #1 \[0\.5\] The ferry leaves at 08:15 from the north pier$/,
    ),
    notes: [{ content: 'Speaks Dutch', unsent: null }],
  });
  expect(await ids('Thanks!')).toEqual([]);
  expect(await ids('What is the ferry booking password?')).not.toContain(2);
  // An identifier is needed, and is enough. A small number is neither.
  expect(await ids('Does the ferry leave before build-07 is restarted?')).toEqual([4]);
  expect(await ids('Does the ferry leave before build-08 is restarted?')).toEqual([]);
  expect(await ids('Buy 12 eggs')).toEqual([]);
  // A name brings its two most trusted facts, whatever is asked.
  expect(await ids('Write a long funny poem about autumn leaves for Marina')).toEqual([6, 7]);
});

test('the estimate follows the plugin’s release and settings', async () => {
  const old = await setUp(HOLOGRAPHIC_CONFIG, '0.11.0');
  expect(await old.ids('What is the ferry booking password?')).toContain(2);
  expect(await old.ids('Buy 12 eggs')).toEqual([8]);
  const tuned = await setUp(withSettings('min_trust_threshold: 0.1, embeddings: on'));
  expect(await tuned.ids('Is the ferry cancelled?')).toContain(3);
  expect((await tuned.predict()).basis).toContain('embeddings');
  expect(await (await setUp(withSettings('prefetch_max_tokens: 20'))).ids('ferry')).toEqual([]);
});

test.each([
  ['', 'none', 'No memory provider'],
  ['memory: {provider: honcho}', 'unknown', 'honcho'],
  ['memory: [', 'unknown', 'not valid YAML'],
  [`${HOLOGRAPHIC_CONFIG}plugins: {disabled: [holographic]}`, 'none', 'turned off'],
  [withSettings('scope: chat'), 'none', 'does not read this file'],
])('with the config %j it predicts no facts, and says why', async (config, ranking, why) => {
  const { predict } = await setUp(config);
  expect(await predict()).toMatchObject({ ranking, facts: [], basis: expect.stringContaining(why) });
});

test('a provider that cannot be seen is told from one that is not installed', async () => {
  const { predict } = await setUp(HOLOGRAPHIC_CONFIG, null);
  expect(await predict()).toMatchObject({
    exact: false,
    basis: expect.stringContaining('Hermes was not found'),
    facts: [{ factId: 1 }],
  });
  vi.stubEnv('PALIMPSEST_HERMES', standInHermes({ bundled: true }).program);
  // Its code is not the one that was compared with.
  expect(await predict()).toMatchObject({
    ranking: 'bundled',
    exact: false,
    facts: [{ factId: 2 }, { factId: 1 }],
  });
});

test('the command masks secrets for people, needs no chat without scopes, and refuses an empty message', async () => {
  const { home } = await setUp(withSettings('scope: chat'), null);
  const env = { PALIMPSEST_HERMES: standInHermes({ bundled: true }).program };
  const { stdout } = await runCommand(['--home', home, 'recall', '-'], { env, input: 'booking?' });
  expect(stdout).toMatch(
    /#2 {2}The ferry booking password is •+\n\n1 note goes.*\n {2}USER.md {2}Speaks Dutch/,
  );
  expect(await runCommand(['--home', home, 'recall', ' '], { env })).toMatchObject({ code: 1 });
  const bare = scratchHome({ 'config.yaml': '', 'memories/USER.md': 'Speaks Dutch' });
  expect(await runJson(['--home', bare, 'recall', 'Hi'])).toMatchObject({
    ranking: 'none',
    facts: [],
    notes: [{ content: 'Speaks Dutch' }],
  });
});
