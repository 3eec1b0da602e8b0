import { execSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { ProfileSetup } from '../../shared/setup.ts';
import { State } from '../platform/state.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome, writeFiles } from '../testing/hermes.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { setupOverview } from './overview.ts';
import { canMerge } from './plugin-state.ts';
import { readProfiles } from './profile.ts';
import { findProgram } from './program.ts';
import { withholdsFacts } from './reach.ts';
import { installCopy, standInHermes } from './testing/stand-in.ts';

const setupOf = (root: string): ProfileSetup | undefined =>
  setupOverview(root, readProfiles(root), new State()).profiles[0];

beforeEach(() => void vi.stubEnv('PALIMPSEST_HERMES', standInHermes().program));
afterEach(() => void vi.unstubAllEnvs());

const ON = HOLOGRAPHIC_CONFIG;
const INSTALL = 'hermes -p default plugins install holographic';
const UPDATE = 'hermes -p default plugins update holographic';
const SELECT = 'hermes -p default config set memory.provider holographic';

test.each([
  [ON, null, null, 'missing', INSTALL],
  ['memory: {provider: none}', null, null, 'not_selected', INSTALL],
  ['memory: {provider: honcho}', null, null, 'other_provider', INSTALL],
  ['memory: {provider: honcho}', 'catalog', '0.17.9', 'other_provider', SELECT],
  [ON, 'interim', '0.1.1', 'interim', UPDATE],
  [ON, 'catalog', '0.13.0', 'catalog', UPDATE],
  [ON, 'catalog', '0.26.6', 'catalog', undefined],
  [ON, 'custom', '0.2.0', 'custom', undefined],
  [
    `${ON}plugins: {disabled: [holographic]}`,
    'catalog',
    '0.17.9',
    'disabled',
    'hermes -p default plugins enable holographic',
  ],
  ['memory: [', null, null, 'bad_config', undefined],
] as const)('%j with a %s copy %s is %s', (config, copy, version, state, command) => {
  const root = scratchHome({ 'config.yaml': config });
  if (copy) installCopy(root, copy, version);
  expect(setupOf(root)?.plugin).toEqual({ state, copy, version });
  expect(setupOf(root)?.step?.command).toBe(command && `HERMES_HOME=${root} ${command}`);
});

test('a bundled copy shadows an installed one, and ignores the scope', () => {
  vi.stubEnv('PALIMPSEST_HERMES', standInHermes({ bundled: true }).program);
  const root = scratchHome({ 'config.yaml': `${ON}plugins: {hermes-memory-store: {scope: chat}}` });
  installCopy(root, 'catalog', '0.26.6');
  expect(setupOf(root)).toMatchObject({
    plugin: { state: 'bundled', version: '0.1.0' },
    step: { command: `HERMES_HOME=${root} hermes update` },
    warnings: [expect.stringMatching(/ignores scope/)],
  });
});

test("an update is offered by Hermes's own catalog", () => {
  const root = scratchHome();
  installCopy(root, 'catalog', '0.17.9');
  writeFiles(root, { 'hermes-agent/plugin-catalog/holographic.yaml': 'version: "0.17.10"' });
  expect(setupOf(root)?.step?.command).toContain(UPDATE);
  writeFiles(root, {
    'cache/plugin-catalog.json': '{"entries": [{"name": "holographic", "version": "0.17.9"}]}',
  });
  expect(setupOf(root)?.step).toBeNull();
});

test('with no Hermes there is still a next step', () => {
  vi.stubEnv('PALIMPSEST_HERMES', '/no/such/hermes');
  expect(setupOf(scratchHome({}))).toMatchObject({
    plugin: { state: 'no_hermes' },
    step: { command: expect.stringContaining(INSTALL) },
  });
});

test('with no Hermes, a plugin that is not seen is not called missing', () => {
  expect(setupOf(scratchHome())?.unverified).toBe(false);
  vi.stubEnv('PALIMPSEST_HERMES', '/no/such/hermes');
  expect(setupOf(scratchHome())?.unverified).toBe(true);
});

test('a command names the home, quoted, unless a terminal would find it anyway', () => {
  const root = join(scratchFolder(), "Nora's home");
  writeFiles(root, { 'config.yaml': ON });
  const command = setupOf(root)?.step?.command.replace(INSTALL, 'printenv HERMES_HOME') ?? '';
  expect(execSync(command, { encoding: 'utf8' })).toBe(`${root}\n`);
  vi.stubEnv('HERMES_HOME', root);
  expect(setupOf(root)?.step?.command).toBe(INSTALL);
});

test.each([
  ['catalog', '0.11.4', false],
  ['catalog', '0.13.0', true],
  ['interim', '0.1.1', false],
] as const)('whether the %s copy %s withholds facts: %s', (copy, version, withholds) => {
  const root = scratchHome();
  installCopy(root, copy, version);
  expect(withholdsFacts(readProfiles(root), true)).toBe(withholds);
});

test("notices Hermes's own failed attempt, and that it may not try again", () => {
  const root = scratchHome({
    'config.yaml': `${ON}security: {allow_lazy_installs: no}`,
    'cache/left-core-holographic.failed': '1',
  });
  expect(setupOf(root)).toMatchObject({ mark: 'failed', profile: { lazyInstalls: false } });
});

test('warns of a shared file', () => {
  const root = scratchHome({
    'profiles/work/config.yaml':
      'plugins: {hermes-memory-store: {db_path: $HERMES_HOME/../../memory_store.db}}',
  });
  expect(setupOf(root)?.warnings).toEqual([expect.stringMatching(/^Shares .* with "work"/)]);
});

test('finds the launcher with no PATH, and its code through a link', () => {
  const user = scratchFolder();
  mkdirSync(join(user, '.local/bin'), { recursive: true });
  symlinkSync(standInHermes({ bundled: true }).program, join(user, '.local/bin/hermes'));
  for (const [name, value] of Object.entries({ PALIMPSEST_HERMES: '', PATH: '', HOME: user }))
    vi.stubEnv(name, value);
  const root = scratchHome();
  expect(findProgram(root)).toBe(join(user, '.local/bin/hermes'));
  expect(setupOf(root)?.plugin.state).toBe('bundled');
});

test('merging needs a release known to be 0.19 or later', () => {
  const versions = [null, '0.2.0', '0.18.12', '0.19.0', '1.0.0'];
  expect(versions.filter((version) => canMerge({ state: 'catalog', copy: 'catalog', version }))).toEqual([
    '0.19.0',
    '1.0.0',
  ]);
});
