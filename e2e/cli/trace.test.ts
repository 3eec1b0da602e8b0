import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { CLAIM, PLANTED, plantHome, writeStore } from '../../electron/engine/trace/testing/planted.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { scratchHome } from '../../electron/testing/hermes.ts';
import { lacksRedis, startRedis } from '../../electron/testing/redis.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';

interface Traced {
  places: { path: string; kind: string; state: string }[];
}

const root = scratchHome();
beforeAll(() => plantHome(root));

const found = ({ places }: Traced): string[] =>
  places
    .filter(({ state }) => state === 'found')
    .map(({ path }) => path)
    .sort();

it('lists each place with its kind and state, and prints no memory text', async () => {
  const traced = await runJson<Traced>(['--home', root, 'trace', '-'], { input: `\ufeff${CLAIM}\r\n` });
  expect(found(traced)).toEqual(
    Object.keys(PLANTED)
      .map((name) => join(root, name))
      .sort(),
  );
  expect(traced.places).toContainEqual({
    path: join(root, 'memories/USER.md'),
    kind: 'notes',
    state: 'clean',
  });
  expect(traced.places[0]).toMatchObject({ kind: 'store', fact_ids: [2] });
  expect(JSON.stringify(traced)).not.toMatch(/quillfen/i);
});

it('tells people what to do, and what is beyond its reach', async () => {
  const { code, stdout } = await runCommand(
    ['--home', root, 'trace', 'no such text', '--word', 'quillfen'],
    {},
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^Found in 18 places:.*sessions delete 20260930_081500_a1b2c3 {2}# .*Clean, .*model provider/s,
  );
  expect(stdout).not.toMatch(/quillfen/i);
});

it('needs no Hermes for one file, and calls a missing one unchecked', async () => {
  const db = await writeStore(join(scratchFolder(), 'one.db'), [CLAIM]);
  expect((await runJson<Traced>(['--db', db, 'trace', CLAIM])).places).toMatchObject([
    { path: db, state: 'found' },
  ]);
  expect((await runJson<Traced>(['--db', `${db}x`, 'trace', CLAIM])).places).toMatchObject([
    { state: 'unchecked' },
  ]);
});

it.each([
  [[], 2, /missing required argument/],
  [['  '], 1, /Give a text/],
  [['x'.repeat(4001)], 1, /limit of 4,000/],
  [[CLAIM, '--profile', 'nobody'], 1, /no profile named/],
])('refuses bad input (%#)', async (args, code, stderr) => {
  expect(await runCommand(['--home', root, 'trace', ...args])).toMatchObject({
    code,
    stderr: expect.stringMatching(stderr),
  });
});

it('forgets in the selected chat only, and mentions the others that say the same', async () => {
  const home = scratchHome({ 'config.yaml': 'plugins:\n  hermes-memory-store:\n    scope: chat\n' });
  await writeStore(join(home, 'holographic-chats/telegram-1.db'), [CLAIM]);
  const other = await writeStore(join(home, 'holographic-chats/telegram-2.db'), [CLAIM]);
  const receipt = await runJson(['--home', home, '--chat', 'telegram:1', 'forget', '1', '--yes']);
  expect(receipt.other_stores).toEqual([{ path: other, fact_ids: [1] }]);
  expect(found(await runJson<Traced>(['--home', home, 'trace', CLAIM]))).toEqual([other]);
});

describe.skipIf(lacksRedis())('with --redis', () => {
  it('searches it, and calls it unchecked when it is down', async () => {
    const redis = await startRedis();
    const last = async (): Promise<unknown> =>
      (await runJson<Traced>(['--home', root, 'trace', CLAIM, '--redis', redis.url])).places.at(-1);
    try {
      await redis.send('RPUSH', 'chat:history:c1', JSON.stringify({ role: 'user', content: CLAIM }));
      expect(await last()).toMatchObject({ kind: 'redis', state: 'found' });
    } finally {
      await redis.stop();
    }
    expect(await last()).toMatchObject({ kind: 'redis', state: 'unchecked' });
  });
});
