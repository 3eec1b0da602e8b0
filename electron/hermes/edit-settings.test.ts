// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config.yaml has variables of its own
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SettingsChange } from '../../shared/setup.ts';
import { scratchHome } from '../testing/hermes.ts';
import { editSettings } from './edit-settings.ts';
import { readProfile } from './profile.ts';

const configOf = (root: string): string => readFileSync(join(root, 'config.yaml'), 'utf8');

function edit(root: string, change: SettingsChange = { scope: 'chat' }): string {
  editSettings(readProfile(root, 'default'), change);
  return configOf(root);
}

const STORE = 'plugins:\n  hermes-memory-store:';

test.each([
  ['', `${STORE}\n    scope: chat\n`],
  ['# only words', `# only words\n${STORE}\n    scope: chat\n`],
  ['key:   "${KEY}"   # mine', `key:   "\${KEY}"   # mine\n${STORE}\n    scope: chat\n`],
  [`${STORE}\n    scope: 'user'  # why\nz: 1\n`, `${STORE}\n    scope: chat  # why\nz: 1\n`],
  [`${STORE}\n    scope: # none\n`, `${STORE}\n    scope: chat # none\n`],
  [`${STORE}\n    scope:\n`, `${STORE}\n    scope: chat\n`],
  [`${STORE}\n    scope: mistyped\n`, `${STORE}\n    scope: chat\n`],
  [`${STORE} # later\nz: 1\n`, `${STORE} # later\n    scope: chat\nz: 1\n`],
  [`${STORE} {}\n`, `${STORE} {scope: chat}\n`],
  ['plugins: {enabled: [a]}\n', 'plugins: {hermes-memory-store: {scope: chat}, enabled: [a]}\n'],
  [
    `${STORE}\n      db_path: \${D}/m.db # here\n\n# Models\nmodel: x\n`,
    `${STORE}\n      db_path: \${D}/m.db # here\n      scope: chat\n\n# Models\nmodel: x\n`,
  ],
  [
    '\uFEFFplugins:\r\n  enabled:\r\n  - a\r\nz: 1\r\n',
    '\uFEFFplugins:\r\n  enabled:\r\n  - a\r\n  hermes-memory-store:\r\n    scope: chat\r\nz: 1\r\n',
  ],
  [`b: &b {scope: user}\n${STORE} *b\n`, `b: &b {scope: user}\n${STORE} {<<: *b , scope: chat}\n`],
])('changes nothing else in %j', (before, after) => {
  expect(edit(scratchHome({ 'config.yaml': before }))).toBe(after);
});

test.each([
  ['a variable', `${STORE}\n    scope: \${SCOPE}\n`, /comes from \$\{SCOPE\}/],
  ['a value that others alias', `${STORE}\n    scope: &s user\nother: *s\n`, /without changing other/],
  ['a section that is a list', 'plugins: [a]\n', /without changing other/],
  ['broken YAML', 'a: [\n', /not valid YAML/],
])('refuses %s, and saves no part of the change', (_, config, cause) => {
  const root = scratchHome({ 'config.yaml': config });
  expect(() => edit(root, { cronWrites: false, scope: 'chat' })).toThrow(cause);
  expect(configOf(root)).toBe(config);
});

test('leaves a config that a package manager writes', () => {
  expect(() => edit(scratchHome({ '.managed': '' }))).toThrow(/package manager/);
});

test('keeps a link and the mode', () => {
  const root = scratchHome({ 'dotfiles.yaml': 'a: 1\n' });
  chmodSync(join(root, 'dotfiles.yaml'), 0o640);
  symlinkSync('dotfiles.yaml', join(root, 'config.yaml'));
  edit(root, { autoExtract: true, cronWrites: false, recallIndicator: false });
  expect(readProfile(root, 'default').settings).toMatchObject({
    autoExtract: true,
    cronWrites: false,
    recallIndicator: false,
  });
  expect(lstatSync(join(root, 'config.yaml')).isSymbolicLink()).toBe(true);
  expect(statSync(join(root, 'config.yaml')).mode & 0o777).toBe(0o640);
});
