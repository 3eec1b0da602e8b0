import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installCopy } from '../../electron/hermes/testing/stand-in.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome } from '../../electron/testing/hermes.ts';

const options = { env: { PALIMPSEST_HERMES: '/no/such/hermes' } };

test('status gives each profile its plugin, next step and stores', async () => {
  const home = scratchHome({
    'config.yaml': HOLOGRAPHIC_CONFIG,
    'profiles/broken/config.yaml': 'memory: [',
    'profiles/work/config.yaml': `${HOLOGRAPHIC_CONFIG}plugins: {hermes-memory-store: {scope: chat}}`,
    'profiles/work/holographic-chats/telegram-2.db': 'not a database, '.repeat(100),
  });
  installCopy(join(home, 'profiles/work'), 'catalog', '0.17.9');
  const chat = join(home, 'profiles/work/holographic-chats/telegram-1.db');
  await writeStore(chat, ['Nora likes tea', 'Leon likes coffee']);

  const install = `HERMES_HOME=${home} hermes -p default plugins install holographic`;
  expect((await runJson(['status', '--home', home], options)).profiles).toMatchObject([
    {
      name: 'default',
      provider: 'holographic',
      plugin: { state: 'missing', version: null, unverified: true, command: install },
      stores: [{ path: join(home, 'memory_store.db'), state: 'missing', facts: null }],
    },
    { name: 'broken', plugin: { state: 'bad_config', command: null }, stores: [] },
    {
      name: 'work',
      plugin: { state: 'catalog', version: '0.17.9', command: null },
      stores: [
        { path: chat, state: 'ok', facts: 2 },
        { state: 'foreign', facts: null },
      ],
    },
  ]);
  const { stdout } = await runCommand(['status', '--home', home], options);
  expect(stdout).toContain(`If none: ${install}`);
  expect(stdout).toContain(`${chat} (2 facts)`);
  expect(await runJson(['status', '--home', home, '--profile', 'work'], options)).toMatchObject({
    profiles: [{ name: 'work' }],
  });
  expect(await runJson(['status', '--db', chat], options)).toMatchObject({
    profiles: [{ stores: [{ path: chat, facts: 2 }] }],
  });
});

test('status names the profiles when given an unknown one', async () => {
  const outcome = await runCommand(['status', '--home', scratchHome(), '--profile', 'nope'], options);
  expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining('Its profiles: default') });
});

test('status marks the profile that other commands use, and says when that one has gone', async () => {
  const files = { 'config.yaml': HOLOGRAPHIC_CONFIG, 'profiles/work/config.yaml': HOLOGRAPHIC_CONFIG };
  const args = (active: string) => ['status', '--home', scratchHome({ ...files, active_profile: active })];
  expect((await runJson(args('work'), options)).profiles).toMatchObject([
    { selected: false },
    { selected: true },
  ]);
  expect((await runCommand(args('work'), options)).stdout).toContain('work (selected): Hermes was not found');
  expect(await runCommand(args('gone'), options)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/active_profile names a profile that does not exist/),
  });
});
