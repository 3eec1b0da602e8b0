// biome-ignore-all lint/suspicious/noTemplateCurlyInString: config.yaml has variables of its own
import { symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Profile } from '../../shared/hermes.ts';
import { scratchHome } from '../testing/hermes.ts';
import { readProfile, readProfiles } from './profile.ts';
import { listStores, parseIdentity, profilesOfStore, storePath } from './store-paths.ts';

const read = (config: string | Uint8Array, files = {}, env = {}): Profile =>
  readProfile(scratchHome({ 'config.yaml': config, ...files }), 'default', env);
const settings = (...lines: string[]): string =>
  `plugins:\n  hermes-memory-store:\n${lines.map((line) => `    ${line}\n`).join('')}`;

describe('settings', () => {
  test('a folder with no config has the defaults', () => {
    const root = scratchHome({});
    expect(readProfile(root, 'default')).toMatchObject({
      provider: null,
      timezone: 'UTC',
      problem: null,
      lazyInstalls: true,
      settings: { dbPath: join(root, 'memory_store.db'), scope: 'profile', minTrust: 0.3, cronWrites: true },
      notes: { memoryCharLimit: 2200, userCharLimit: 1375 },
    });
  });

  test.each(['Holographic', 'holographic.'])('the provider %s is pointed out as misspelt', (name) => {
    expect(read(`memory: {provider: ${name}}`)).toMatchObject({
      provider: name,
      warnings: [expect.stringContaining('misspelt')],
    });
  });

  test.each([
    ['quoted and capitalised', settings('scope: "Chat"', "auto_extract: 'true'", 'default_trust: "0.7"')],
    [
      'YAML 1.1',
      settings('scope: chat  # each', 'auto_extract: on', 'default_trust: .7', 'recall_source: off'),
    ],
    ['flow', '---\nplugins: {hermes-memory-store: {scope: chat, auto_extract: 1, default_trust: 0.7}}'],
    [
      'BOM and CRLF',
      `\uFEFF${settings('scope: chat', 'auto_extract: yes', 'default_trust: 0.7').replaceAll('\n', '\r\n')}`,
    ],
    ['CR alone', settings('scope: chat', 'auto_extract: yes', 'default_trust: 0.7').replaceAll('\n', '\r')],
    [
      'merged',
      `base: &b {scope: chat, default_trust: 0.1}\n${settings('<<: *b', 'auto_extract: yes', 'default_trust: 0.7')}`,
    ],
    [
      'a repeated key',
      settings('scope: user') + settings('scope: chat', 'auto_extract: yes', 'default_trust: 0.7'),
    ],
    [
      'beside a list that is not indented',
      `tools: [a,\nb]\n${settings('scope: chat', 'auto_extract: yes', 'default_trust: 0.7')}`,
    ],
    [
      'beside a quote that is not indented',
      `a:\n  b: "one\ntwo"\n${settings('scope: chat', 'auto_extract: yes', 'default_trust: 0.7')}`,
    ],
  ])('reads %s', (_, config) => {
    expect(read(config)).toMatchObject({
      problem: null,
      settings: { scope: 'chat', autoExtract: true, defaultTrust: 0.7, recallSource: 'off' },
    });
  });

  test('variables come from .env before the environment', () => {
    const profile = read(
      settings('db_path: ${BASE}/${env:NAME}.db'),
      { '.env': 'export BASE="/dotenv"\n' },
      { BASE: '/env', NAME: 'm' },
    );
    expect(profile.settings.dbPath).toBe('/dotenv/m.db');
    expect(read(settings('db_path: ~/no-such.db')).settings.dbPath).toBe(join(homedir(), 'no-such.db'));
  });

  test("$HERMES_HOME is the profile's home, whatever ours is", () => {
    const root = scratchHome({ 'profiles/work/config.yaml': settings('db_path: ${HERMES_HOME}/m.db') });
    expect(readProfile(root, 'work').settings.dbPath).toBe(join(root, 'profiles/work/m.db'));
  });

  test("an administrator's settings win", () => {
    const managed = scratchHome({ 'config.yaml': settings('scope: user') });
    const profile = read(settings('scope: chat', 'hrr_dim: 64'), {}, { HERMES_MANAGED_DIR: managed });
    expect(profile.settings).toMatchObject({ scope: 'user', hrrDim: 64 });
  });

  test('timezones, and settings that only deserve a warning', () => {
    expect(read('timezone: Asia/Tokyo').timezone).toBe('Asia/Tokyo');
    expect(read('timezone: Asia/Tokyo', {}, { HERMES_TIMEZONE: 'Europe/Paris' }).timezone).toBe(
      'Europe/Paris',
    );
    expect(read(`timezone: Mars\n${settings('db_path: m.db')}`)).toMatchObject({
      timezone: 'UTC',
      problem: null,
      warnings: [expect.stringMatching(/IANA/), expect.stringMatching(/relative/)],
    });
  });

  test.each<[string | Uint8Array, RegExp]>([
    ['key: sk-secret\nmemory:\n\tprovider: x', /not valid YAML at line 3/],
    ['- sk-secret', /"name: value" lines/],
    ['a: *missing', /alias/],
    ['plugins: [sk-secret]', /plugins must hold/],
    [Buffer.from('a: b', 'utf16le'), /not UTF-8/],
    [`# ${'x'.repeat(2 ** 20)}`, /at most 1 MiB/],
    [settings('scope: sk-secret'), /scope must be one of profile, user, chat, thread/],
    [settings('default_trust: 0,7'), /default_trust must be a number/],
    [settings('db_path: ${UNSET}/m.db'), /UNSET/],
  ])('broken config %# gives its cause, no value and no store to write', (config, cause) => {
    const profile = read(config);
    expect(profile.problem?.message).toMatch(cause);
    expect(profile.problem?.message).not.toContain('sk-secret');
    expect(() => storePath(profile)).toThrow(cause);
  });
});

describe('stores', () => {
  test.each([
    ['profile', 'telegram:42', '9', 'memory_store.db'],
    [
      'user',
      'matrix:@nora:example.org',
      undefined,
      'holographic-users/matrix-_nora_example.org-4ba30eb18f.db',
    ],
    ['chat', 'telegram:-100777', '9', 'holographic-chats/telegram--100777.db'],
    ['thread', 'telegram:-100777', '9', 'holographic-chats/telegram--100777-t9.db'],
    ['thread', ': 7 ', undefined, 'holographic-chats/unknown-7.db'],
  ])('scope %s with %s', (scope, chat, thread, file) => {
    const profile = read(settings(`scope: ${scope}`));
    expect(storePath(profile, parseIdentity(chat, thread))).toBe(join(profile.home, file));
  });

  test('ids are replaced by code point, cut, and cannot leave the folder', () => {
    const profile = read(settings('scope: chat'));
    const file = (chat: string): string =>
      storePath(profile, { platform: 'x', chat }).replace(profile.home, '');
    expect(file('😀')).toMatch(/^\/holographic-chats\/x-_-[0-9a-f]{10}\.db$/);
    expect(file('a'.repeat(80))).toMatch(/\/x-a{58}-[0-9a-f]{10}\.db$/);
    expect(file('/../../b')).toMatch(/^\/holographic-chats\/x-_\.\._\.\._b-/);
    expect(() => storePath(profile)).toThrow(/--chat PLATFORM:ID/);
    expect(() => parseIdentity('42')).toThrow(/PLATFORM:ID/);
  });

  test('lists those of an earlier scope as not in use', () => {
    const files = [
      'memory_store.db',
      'holographic-users/t-1.db',
      'holographic-chats/t-1.db',
      'holographic-chats/t-1.db-wal',
      'holographic-chats/t-1-t9.db',
    ];
    const profile = read(settings('scope: chat'), Object.fromEntries(files.map((file) => [file, ''])));
    expect(listStores(profile).map(({ kind, inUse }) => [kind, inUse])).toEqual([
      ['profile', false],
      ['user', false],
      ['thread', false],
      ['chat', true],
    ]);
  });

  test('profiles share a file through a link, even before it is made', () => {
    const root = scratchHome({ 'profiles/work/.env': '', 'profiles/other/.env': '' });
    symlinkSync('../../memory_store.db', join(root, 'profiles/work/memory_store.db'));
    const sharing = profilesOfStore(readProfiles(root), join(root, 'memory_store.db'));
    expect(sharing.map(({ name }) => name)).toEqual(['default', 'work']);
  });
});
