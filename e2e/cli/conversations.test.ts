import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { createConversationMemory } from '../../electron/sources/conversations/index.ts';
import { hologramAppend, pairs, wrapped } from '../../electron/sources/conversations/testing/samples.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { freePort, lacksRedis, startRedis, type TestRedis } from '../../electron/testing/redis.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';

/** Runs one `call` process, with a line for each set of arguments. */
async function callTool(
  calls: object[],
  env: NodeJS.ProcessEnv = {},
  context = 'primary',
): Promise<unknown[]> {
  const lines = calls.map((args) =>
    JSON.stringify({ tool: 'conversation', args: { agent: 'tool', connection_id: 'c-1', ...args } }),
  );
  const { code, stdout } = await runCommand(['call', '--context', context], {
    input: `${lines.join('\n')}\n`,
    env,
  });
  expect(code).toBe(0);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const appends = (count: number): object[] =>
  pairs(1, count).map((message) => ({ action: 'append', ...message }));

describe.skipIf(lacksRedis())('conversations in Redis', () => {
  let redis: TestRedis;

  beforeAll(async () => {
    redis = await startRedis();
    const memory = createConversationMemory({ backend: 'redis', redisUrl: redis.url });
    await memory.append({ agent: 'support', connectionId: 'nora' }, ...pairs(1, 20));
    for (const agent of ['sales', 'support'])
      await memory.append({ agent, connectionId: 'leon' }, ...pairs(1, 1));
    await memory.close();
    await hologramAppend(redis.send, 'chat:history:h-1', 'user', wrapped('Hello \u001b[2J'));
    await hologramAppend(redis.send, 'chat:history:h-1', 'system', 'Hi');
  });
  afterAll(() => redis.stop());

  it('lists both layouts', async () => {
    const { conversations } = await runJson(['conversations', 'list', '--redis', redis.url]);
    expect(conversations).toHaveLength(4);
    expect(conversations).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ id: 'h-1', layout: 'hologram', count: 2, expires: expect.any(String) }),
        expect.objectContaining({ id: 'nora', layout: 'palimpsest', agent: 'support', expires: null }),
      ]),
    );
  });

  it('shows which messages the model sees, with the settings of a pack', async () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'agent-pack.yaml'), `memory:\n  window: 3\n  redisUrl: \${CACHE}\n`);
    const { messages } = await runJson(['conversations', 'show', 'nora'], { cwd, env: { CACHE: redis.url } });
    expect(messages).toMatchObject(
      pairs(1, 20).map((message, index) => ({ ...message, visible: index >= 34 })),
    );
  });

  it('shows a Hologram conversation to people, unwrapped and harmless to the terminal', async () => {
    const { stdout } = await runCommand([
      'conversations',
      'show',
      'h-1',
      '--window',
      '1',
      '--redis',
      redis.url,
    ]);
    expect(stdout).toMatch(
      /Hologram layout.*user: Hello <U\+001B>\[2J\n---- above: trimmed.*assistant: Hi\n$/s,
    );
  });

  it('masks secrets for people unless asked, and marks an element that is no message', async () => {
    const url = `${redis.url}/2`;
    const memory = createConversationMemory({ backend: 'redis', redisUrl: url });
    const text = `${'So much to tell. '.repeat(100)}The wifi password is Tulip47`;
    await memory.append({ agent: 'a', connectionId: 'secret' }, { role: 'user', text });
    await memory.close();
    const show = async (...args: string[]) =>
      (await runCommand(['conversations', 'show', ...args], { env: { REDIS_URL: url } })).stdout;
    expect(await show('secret')).toMatch(/password is •+\n/);
    expect(await show('secret', '--reveal')).toContain('Tulip47');
    expect(await show('secret', '--json')).toContain('Tulip47');

    await redis.send('RPUSH', 'chat:history:torn', '{"role":');
    expect(await show('torn', '--redis', redis.url)).toContain('damaged: {"role":');
    await redis.send('DEL', 'chat:history:torn');
  });

  it('keeps what the tool appends for the next process, which a subagent may only read', async () => {
    const env = { AGENT_MEMORY_BACKEND: 'redis', REDIS_URL: `${redis.url}/1` };
    await callTool(appends(10), env);
    const calls = [{ action: 'clear' }, ...appends(1).slice(1), { action: 'window' }, { action: 'history' }];
    expect(await callTool(calls, env, 'subagent')).toMatchObject([
      { code: 'not_allowed' },
      { code: 'not_allowed' },
      { messages: pairs(3, 10) },
      { messages: pairs(1, 10) },
    ]);
  });

  it('asks which agent is meant, and says when there is no such conversation', async () => {
    const show = (...args: string[]) =>
      runCommand(['conversations', 'show', ...args], { env: { REDIS_URL: redis.url } });
    expect(await show('leon')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('palimpsest:chat:sales:leon'),
    });
    expect(await show('leon', '--agent', 'sales')).toMatchObject({ code: 0 });
    expect(await show('palimpsest:chat:sales:leon')).toMatchObject({ code: 0 });
    expect(await show('nobody')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no such conversation'),
    });
    expect(await show('nora', '--window', 'many')).toMatchObject({ code: 2 });
  });
});

it('fails on an unreachable Redis without printing its password, and on none being named', async () => {
  const url = `redis://:hunter2@127.0.0.1:${await freePort()}`;
  const { code, stdout, stderr } = await runCommand(['--json', 'conversations', 'list', '--redis', url]);
  expect([code, JSON.parse(stdout).code]).toEqual([1, 'unreachable']);
  expect(stdout + stderr).not.toContain('hunter2');
  expect(await runCommand(['conversations', 'list'], { cwd: scratchFolder() })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--redis URL'),
  });
});

it.each([['--url=redis://:hunter2@127.0.0.1', 'list'], ['redis://:hunter2@127.0.0.1']])(
  'does not repeat the password in the wrong usage %s',
  async (...args) => {
    const { code, stderr } = await runCommand(['conversations', ...args]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/unknown (option '--url|command 'redis)…'/)]);
  },
);

it("takes a chat's number as its id, and the library's names for arguments", async () => {
  const answers = await callTool([
    { action: 'append', connection_id: 42, role: 'user', content: 'Hello' },
    { action: 'history', connection_id: null, connectionId: '42' },
  ]);
  expect(answers[1]).toEqual({ messages: [{ role: 'user', text: 'Hello' }] });
});

it('gives the tool an in-process memory by default', async () => {
  const calls = [
    ...appends(2),
    { action: 'append', text: 'no role' },
    { action: 'window' },
    { action: 'clear' },
    { action: 'history' },
  ];
  expect((await callTool(calls, { AGENT_MEMORY_WINDOW: '1' })).slice(3)).toMatchObject([
    { status: 'appended' },
    { code: 'invalid' },
    { messages: pairs(2, 2) },
    { status: 'cleared' },
    { messages: [] },
  ]);
});

it('answers every call of the tool with an error while its Redis is unreachable', async () => {
  const env = { AGENT_MEMORY_BACKEND: 'redis', REDIS_URL: `redis://127.0.0.1:${await freePort()}` };
  const answers = await callTool([...appends(1), { action: 'window' }], env);
  expect(answers).toMatchObject(Array(3).fill({ code: 'unreachable' }));
});
