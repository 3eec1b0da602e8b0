import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchHome } from '../testing/hermes.ts';
import { findRoot, listProfiles, selectedProfile } from './homes.ts';

test.each<[NodeJS.ProcessEnv, NodeJS.Platform, string]>([
  [{}, 'linux', join(homedir(), '.hermes')],
  [{ HERMES_HOME: '  ' }, 'darwin', join(homedir(), '.hermes')],
  [{ HERMES_DATA_DIR_SUFFIX: '-dev' }, 'linux', join(homedir(), '.hermes-dev')],
  [{ LOCALAPPDATA: '/local' }, 'win32', '/local/hermes'],
  [{ HERMES_HOME: '%DATA%/h', DATA: '/d' }, 'win32', '/d/h'],
  [{ HERMES_HOME: '~/agent' }, 'linux', join(homedir(), 'agent')],
  [{ HERMES_HOME: '$DATA/h/', DATA: '/d' }, 'linux', '/d/h'],
  [{ HERMES_HOME: '/opt/data/profiles/work' }, 'linux', '/opt/data'],
])('the root for %j on %s', (env, platform, root) => {
  expect(findRoot({}, env, platform)).toBe(root);
});

test('--home wins over HERMES_HOME', () => {
  expect(findRoot({ home: '/a' }, { HERMES_HOME: '/b' })).toBe('/a');
});

test('lists profiles, without deleted, empty or misnamed folders', () => {
  const root = scratchHome({
    'profiles/work/config.yaml': '',
    'profiles/facts-only/memory_store.db': '',
    'profiles/gone/config.yaml': '',
    'profiles/.deleted/gone': '',
    'profiles/logs-only/logs/agent.log': '',
    'profiles/Bad Name/config.yaml': '',
    'profiles/default/config.yaml': '',
  });
  expect(listProfiles(root)).toEqual(['default', 'facts-only', 'work']);
  expect(listProfiles(scratchHome({}))).toEqual(['default']);
});

test('selects by option, then by home, then by active_profile', () => {
  const home = scratchHome({ 'profiles/a/.env': '', 'profiles/b/.env': '', active_profile: '\uFEFFb\r\n' });
  expect(selectedProfile({ home })).toBe('b');
  expect(selectedProfile({ home: join(home, 'profiles/a') })).toBe('a');
  expect(selectedProfile({ home: join(home, 'profiles/a'), profile: 'default' })).toBe('default');
  expect(selectedProfile({ home: scratchHome({}) })).toBe('default');
});

test('an unknown profile is an error, never the default one', () => {
  const home = scratchHome({ 'profiles/a/.env': '', active_profile: 'left' });
  expect(() => selectedProfile({ home })).toThrow(/active_profile names a profile that does not exist/);
  expect(() => selectedProfile({ home, profile: '..' })).toThrow(/Its profiles: default, a/);
});
