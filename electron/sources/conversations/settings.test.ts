// biome-ignore-all lint/suspicious/noTemplateCurlyInString: agent packs use this syntax
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../../testing/scratch.ts';
import { parseAddress } from './address.ts';
import { type ConversationSettings, loadConversationSettings } from './index.ts';

const PACK = 'memory:\n  backend: redis\n  window: 12\n  redisUrl: redis://:${SECRET}@cache.test:7000/2\n';
const FROM_PACK = { backend: 'redis', window: 12, redisUrl: 'redis://:s3@cache.test:7000/2' };

function load(pack: string | Buffer, env = {}, file = 'agent-packs/agent-pack.yaml'): ConversationSettings {
  const cwd = scratchFolder();
  mkdirSync(dirname(join(cwd, file)), { recursive: true });
  writeFileSync(join(cwd, file), pack);
  return loadConversationSettings({ cwd, env: { SECRET: 's3', ...env } });
}

describe('settings', () => {
  it('default to memory, a window of 8 and no Redis at all', () => {
    expect(loadConversationSettings({ cwd: scratchFolder(), env: {} })).toEqual({
      backend: 'memory',
      window: 8,
    });
  });

  it('come from the pack, unless a variable that is not empty overrides them', () => {
    expect(load(PACK, { AGENT_MEMORY_WINDOW: '', REDIS_URL: ' ' })).toEqual(FROM_PACK);
    const env = {
      AGENT_MEMORY_BACKEND: 'memory',
      AGENT_MEMORY_WINDOW: '0',
      REDIS_URL: 'redis://other.test:1',
    };
    expect(load(PACK, env)).toEqual({ backend: 'memory', window: 0, redisUrl: 'redis://other.test:1' });
  });

  it('find the pack by AGENT_PACK_PATH, as a file or a folder, or in the working folder', () => {
    expect(load(PACK, { AGENT_PACK_PATH: 'a/b.yaml' }, 'a/b.yaml')).toEqual(FROM_PACK);
    expect(load(PACK, { AGENT_PACK_PATH: 'a' }, 'a/agent-pack.yml')).toEqual(FROM_PACK);
    expect(load('{"memory": {"window": "3"}}', {}, 'agent-pack.json').window).toBe(3);
    expect(() => load(PACK, { AGENT_PACK_PATH: 'nowhere' })).toThrow(/no agent pack at .*nowhere/);
  });

  it('replace a variable once, after parsing', () => {
    expect(load(PACK, { SECRET: '${OTHER}: #$&', OTHER: 'x' }).redisUrl).toContain(':${OTHER}: #$&@');
    expect(load('memory:\n  window: ${SIZE}', { SIZE: '5' }).window).toBe(5);
  });

  it('name an unset variable only where its value is needed', () => {
    expect(() => load(PACK, { SECRET: undefined })).toThrow(/memory.redisUrl .* needs the variable SECRET/);
    expect(() => load('memory:\n  backend: ${KIND}')).toThrow(/needs the variable KIND/);
    expect(load(PACK, { SECRET: undefined, AGENT_MEMORY_BACKEND: 'memory' }).redisUrl).toBeUndefined();
    expect(load('memory:\n  window: ${AGENT_MEMORY_WINDOW}').window).toBe(8);
  });

  it.each([
    ['a BOM and CRLF', `\ufeff${PACK.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${PACK}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${PACK}`, 'utf16le').swap16()],
    ['Latin-1 elsewhere', Buffer.from(`name: crème\n${PACK}`, 'latin1')],
    ['other spellings of its names', PACK.replace('memory', 'Memory').replace('redisUrl', 'redis_url')],
    ['a capital', PACK.replace('backend: redis', 'backend: Redis')],
  ])('read a pack with %s', (_, pack) => expect(load(pack)).toEqual(FROM_PACK));

  it.each([
    ['memory:\n  backend: reddis', /memory.backend in .* must be "memory" or "redis"/],
    ['memory:\n  window: -1', /whole number/],
    ['memory:\n  window: 2.5', /whole number/],
    ['memory:\n  window: [8]', /single value/],
    ['', /is empty/],
    ['memory:\n\twindow: 8', /line 2. Indent with spaces/],
    ['```yaml\nmemory:\n  window: 8\n```', /Remove the lines/],
    ['memory: redis', /must be a block/],
    ['memory:\n  redisUrl: "redis://:hunter2@h\n  window: 8', /^(?!.*hunter2).*not valid YAML at line \d/],
  ])('refuse %j', (pack, message) => expect(() => load(pack)).toThrow(message));
});

describe('an address', () => {
  it('is labelled without its credentials', () => {
    expect(parseAddress(' rediss://ann:p%40ss@[::1]:7000/4 ')).toEqual({
      ...{ host: '::1', port: 7000, tls: true, database: 4 },
      ...{ username: 'ann', password: 'p@ss', label: 'rediss://[::1]:7000/4' },
    });
    expect(parseAddress('hunter2@cache.test:7000')).toMatchObject({
      password: 'hunter2',
      label: 'redis://cache.test:7000',
    });
  });

  it.each([
    '',
    'http://h',
    'redis://',
    'redis://ann:123/hunter2@h',
    'redis://ann:1#hunter2@h',
    'redis://:hunter2%@h',
  ])('is refused without being quoted: %j', (url) =>
    expect(() => parseAddress(url)).toThrow(/^(?!.*hunter2)The Redis address must look like/),
  );
});
