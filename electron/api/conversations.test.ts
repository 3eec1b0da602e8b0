import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import type { CallName, Input, Result } from '../../shared/contract/index.ts';
import { fromReply } from '../../shared/failure.ts';
import { Engine } from '../engine/engine.ts';
import { createRedisSession } from '../engine/redis-session.ts';
import { redactMessages } from '../sources/conversations/editor.ts';
import { encodeElement } from '../sources/conversations/elements.ts';
import { searchConversations } from '../sources/conversations/search.ts';
import { hologramAppend, pairs, wrapped } from '../sources/conversations/testing/samples.ts';
import { lacksRedis, startRedis, type TestRedis } from '../testing/redis.ts';
import { createApi } from './api.ts';

const OURS = 'palimpsest:chat:support:c-1';
const THEIRS = 'chat:history:h-1';

describe.skipIf(lacksRedis())('conversations', () => {
  let redis: TestRedis;
  let engine: Engine;

  const call = async <Name extends CallName>(name: Name, input: Input<Name>): Promise<Result<Name>> =>
    fromReply(await createApi(engine)(name, input)) as Result<Name>;
  const read = (key: string, query?: string) =>
    call('conversations.read', { key, window: 8, last: 500, query });
  const stored = (key: string): Promise<string[]> => redis.send('LRANGE', key, '0', '-1');
  const seed = (count: number): Promise<unknown> =>
    redis.send('RPUSH', OURS, ...pairs(1, count).map((message) => encodeElement(message, null)));
  const say = (role: 'user' | 'system', content: unknown, window?: number): Promise<void> =>
    hologramAppend(redis.send, THEIRS, role, content, window);

  /** Previews now; the result commits. */
  async function previewRedact(
    key: string,
    index: number,
    wholeTurn = false,
  ): Promise<() => Promise<unknown>> {
    const id = (await read(key)).messages[index]?.id ?? '';
    const { token, messages } = await call('conversations.previewRedact', { key, id, wholeTurn });
    return () => call('conversations.redact', { key, ids: messages.map((message) => message.id), token });
  }

  beforeAll(async () => {
    redis = await startRedis({ password: 'hunter2-secret' });
  });
  beforeEach(async () => {
    await redis.send('FLUSHALL');
    engine = new Engine({});
    await call('conversations.connect', { url: redis.url.replace('//', '//:hunter2-secret@') });
  });
  afterEach(() => engine.close());
  afterAll(() => redis.stop());

  it('keeps a window size for each layout, across a restart', async () => {
    await call('conversations.setWindow', { layout: 'hologram', window: 30 });
    await call('conversations.setWindow', { layout: 'palimpsest', window: 3 });
    const restarted = new Engine({});
    onTestFinished(() => restarted.close());
    expect(fromReply(await createApi(restarted)('conversations.status', {}))).toMatchObject({
      windows: { hologram: 30, palimpsest: 3 },
    });
  });

  it('redacts the second of twenty pairs: 8 visible, 12 stored only, order and TTL kept', async () => {
    await seed(20);
    await redis.send('EXPIRE', OURS, '5000');
    const expiry = await redis.send('PEXPIRETIME', OURS);
    await (await previewRedact(OURS, 3, true))();

    const { messages, edge } = await read(OURS);
    const expected = pairs(1, 20).map((message, index) => ({
      role: message.role,
      text: index === 2 || index === 3 ? '[redacted]' : message.text,
      visible: index >= 24,
    }));
    expect(messages).toMatchObject(expected);
    expect(edge).toBe(24);
    expect(await redis.send('PEXPIRETIME', OURS)).toBe(expiry);
  });

  it("reads Hologram's roles, templates, tool summaries, blocks and damage", async () => {
    await say('user', wrapped('Two\nlines. Question: why?'));
    await say('system', '[Tool calls]\nlook({"a":1}) → ok');
    await say('system', [{ type: 'text', text: 'Blocks' }, { type: 'image_url' }]);
    await say('user', wrapped('¿Qué?', 'Pregunta: '));
    await say('user', wrapped('Quoi ?', 'Question : '));
    await say('user', 'No template');
    await redis.send('RPUSH', THEIRS, '{"role":"assistant","content":"Old"}', '{"role":"user"}', 'oops');

    const { messages, ...about } = await read(THEIRS);
    expect(messages.map(({ role, kind, text }) => [role, kind, text])).toEqual([
      ['user', 'message', 'Two\nlines. Question: why?'],
      ['assistant', 'tools', '[Tool calls]\nlook({"a":1}) → ok'],
      ['assistant', 'message', 'Blocks\n[image_url]'],
      ['user', 'message', '¿Qué?'],
      ['user', 'message', 'Quoi ?'],
      ['user', 'message', 'No template'],
      ['assistant', 'message', 'Old'],
      ['user', 'unreadable', '{"role":"user"}'],
      ['assistant', 'unreadable', 'oops'],
    ]);
    expect(about).toMatchObject({ layout: 'hologram', edge: 1, count: 9, lastActive: expect.any(String) });
    expect(messages.every(({ visible }) => visible)).toBe(true);
  });

  it('lists and searches both layouts, and leaves other data alone', async () => {
    await seed(2);
    await say('user', wrapped('My  STRASSE is here'));
    await redis.send('RPUSH', 'doc:index:1', 'straße');
    await redis.send('SET', 'chat:history:not-a-list', 'straße');
    const keys = async (query?: string) =>
      (await call('conversations.list', { query })).conversations.map(({ key, matches }) => [key, matches]);

    expect(await keys()).toEqual([
      [THEIRS, 0],
      [OURS, 0],
    ]);
    expect(await keys('my straße')).toEqual([[THEIRS, 1]]);
    expect(await keys('support')).toEqual([[OURS, 0]]);
    expect((await read(OURS, 'ANSWER')).messages.map(({ index }) => index)).toEqual([1, 3]);
    for (const name of ['conversations.previewDelete', 'conversations.previewRedact'] as const) {
      await expect(call(name, { key: 'doc:index:1', id: '0', wholeTurn: true })).rejects.toMatchObject({
        code: 'invalid',
      });
    }
  });

  it('follows a message that trimming has moved, and tells it from its twin', async () => {
    for (const text of ['a', 'b', 'yes', 'c', 'yes', 'd']) await say('system', text, 6);
    const commit = await previewRedact(THEIRS, 2);
    for (const text of ['e', 'f']) await say('system', text, 7);
    await commit();
    const expected = ['b', '[redacted]', 'c', 'yes', 'd', 'e', 'f'];
    expect(await stored(THEIRS)).toEqual(
      expected.map((content) => JSON.stringify({ role: 'system', content })),
    );
  });

  it('does not take a later repeat, moved into its place, for the message', async () => {
    for (const text of ['a', 'b', 'yes']) await say('system', text, 3);
    const commit = await previewRedact(THEIRS, 2);
    await say('system', 'yes', 3);
    await commit();
    expect((await read(THEIRS)).messages.map(({ text }) => text)).toEqual(['b', '[redacted]', 'yes']);
  });

  it('loses nothing of a writer that appends while it redacts', async () => {
    await seed(10);
    const commits = await Promise.all([0, 5, 10].map((index) => previewRedact(OURS, index)));
    const write = async (): Promise<void> => {
      for (const message of pairs(11, 200)) await redis.send('RPUSH', OURS, encodeElement(message, null));
    };
    await Promise.all([write(), ...commits.map((commit) => commit())]);
    const expected = pairs(1, 200).map(({ text }, index) =>
      [0, 5, 10].includes(index) ? '[redacted]' : text,
    );
    expect((await read(OURS)).messages.map(({ text }) => text)).toEqual(expected);
  });

  it('redacts nothing if one of the messages has changed', async () => {
    await seed(2);
    const commit = await previewRedact(OURS, 0, true);
    await redis.send('LSET', OURS, '1', '{"role":"assistant","content":"other"}');
    const before = await stored(OURS);
    await expect(commit()).rejects.toMatchObject({ code: 'stale' });
    expect(await stored(OURS)).toEqual(before);
  });

  it('needs the token of a preview of the very same thing', async () => {
    await seed(2);
    const [first = '', second = ''] = (await read(OURS)).messages.map(({ id }) => id);
    const { token } = await call('conversations.previewRedact', { key: OURS, id: first, wholeTurn: false });
    const unconfirmed = { code: 'unconfirmed' };
    await expect(call('conversations.redact', { key: OURS, ids: [second], token })).rejects.toMatchObject(
      unconfirmed,
    );
    await expect(call('conversations.delete', { key: OURS, token })).rejects.toMatchObject(unconfirmed);
    expect((await read(OURS)).messages).toMatchObject(pairs(1, 2));
  });

  it('deletes a conversation only as it was previewed', async () => {
    await seed(1);
    await say('user', 'one');
    const early = await call('conversations.previewDelete', { key: THEIRS });
    await say('system', 'two');
    await expect(call('conversations.delete', { key: THEIRS, ...early })).rejects.toMatchObject({
      code: 'stale',
    });
    await call('conversations.delete', {
      key: THEIRS,
      ...(await call('conversations.previewDelete', { key: THEIRS })),
    });
    expect(await redis.send('KEYS', '*')).toEqual([OURS]);
  });

  it('lets another handler find a text, also outside `content`, and redact it', async () => {
    await redis.send('RPUSH', THEIRS, '{"role":"user","content":"hi","extra":"quillfen"}');
    const live = engine.keep(createRedisSession).required();
    const search = () => searchConversations(live, (_content, raw) => raw.includes('quillfen'));
    const [match] = await search();
    expect(await redactMessages(live, THEIRS, match?.messages.map(({ id }) => id) ?? [])).toBe(1);
    expect(await search()).toEqual([]);
  });

  it('remembers the address, never the password, and does not connect unasked', async () => {
    await engine.close();
    engine = new Engine({});
    expect(await call('conversations.status', {})).toMatchObject({
      connected: null,
      last: { address: redis.url },
    });
    const files = readdirSync(engine.state.folder).map((file) =>
      readFileSync(join(engine.state.folder, file), 'latin1'),
    );
    expect(files.join()).not.toContain('hunter2');
    await expect(call('conversations.list', {})).rejects.toThrow(/No Redis is connected/);
  });

  it('reports a Redis that went away between preview and commit, and recovers', async () => {
    const server = await startRedis({ persistent: true });
    onTestFinished(() => server.stop());
    await hologramAppend(server.send, THEIRS, 'user', 'secret');
    await call('conversations.connect', { url: server.url });
    const commit = await previewRedact(THEIRS, 0);
    await server.stop();
    await expect(commit()).rejects.toMatchObject({ code: 'unreachable' });
    await expect(call('conversations.list', {})).rejects.toMatchObject({ code: 'unreachable' });
    await server.start();
    expect(await commit()).toEqual({ redacted: 1 });
  });
});
