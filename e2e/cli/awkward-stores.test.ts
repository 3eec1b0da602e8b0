import { chmodSync, copyFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { outside, scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { builtCommand, runCommand, runJson } from '../../electron/testing/command.ts';
import { writeFiles } from '../../electron/testing/hermes.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { startAgent } from '../support/tools.ts';

const TEXT = 'I prefer the marrowgate ferry';

test('what was forgotten on a store without tombstones is known on every way in', async () => {
  const home = scratchFolder();
  writeFiles(home, {
    'config.yaml':
      'memory:\n  provider: holographic\nplugins:\n  hermes-memory-store:\n    auto_extract: true\n',
  });
  scratchStoreFile({ generation: 'bundled', path: join(home, 'memory_store.db') });
  const run = (args: string[], input?: string) => runJson(['--home', home, ...args], { input });
  await run(['add', TEXT]);
  const { stdout: archive } = await runCommand(['--home', home, 'export', '--format', 'json']);
  await run(['forget', '1', '--yes']);

  for (const input of [archive, `- ${TEXT.toUpperCase()}\n`, `content,category\n${TEXT},general\n`]) {
    expect(await run(['import', '-'], input)).toMatchObject({
      added: 0,
      left_out: [{ reason: 'It was forgotten here.' }],
    });
  }
  const agent = startAgent('--home', home);
  expect(await agent.call('observe', { text: TEXT })).toMatchObject({ skipped: ['forgotten'] });
  const job = startAgent('--home', home, '--context', 'cron');
  expect(await job.facts('add', { content: TEXT })).toMatchObject({ status: 'forgotten' });
  expect(await agent.facts('add', { content: TEXT })).toHaveProperty('forgotten_before');
});

test('--chat never exports a store that other chats share', async () => {
  const shared = scratchStoreFile();
  const own = scratchStoreFile({ path: join(scratchFolder(), 'telegram-42.db') });
  const exportOf = (...where: string[]) =>
    runCommand([...where, '--chat', 'telegram:42', 'export', '--format', 'md']);
  const refusal = { code: 1, stdout: '', stderr: expect.stringContaining('other chats’ facts') };
  expect(await exportOf('--db', shared)).toEqual(refusal);
  expect(await exportOf('--home', dirname(shared))).toEqual(refusal);
  expect(await exportOf('--db', own)).toMatchObject({ code: 0, stderr: '' });
  const { stderr } = await runCommand(['--db', shared, '--chat', 'telegram:42', 'list']);
  expect(stderr).toContain('every chat');
});

describe.skipIf(process.platform === 'win32')('in a read-only folder', () => {
  // Root may write anything, unless it gives up its capabilities.
  const powerless = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : [];
  const command = [...powerless, ...builtCommand];

  function protect(folder: string): void {
    for (const name of readdirSync(folder)) chmodSync(join(folder, name), 0o400);
    chmodSync(folder, 0o500);
    onTestFinished(() => chmodSync(folder, 0o700));
  }

  test('a closed store in WAL mode is listed, and not written', async () => {
    const db = scratchStoreFile();
    await runJson(['--db', db, 'add', TEXT]);
    protect(dirname(db));
    expect((await runCommand(['--db', db, 'list'], { command })).stdout).toContain(TEXT);
    expect((await runCommand(['--db', db, 'search', 'ferry'], { command })).stdout).toContain(TEXT);
    expect((await runCommand(['--db', db, 'add', 'Likes tea'], { command })).stderr).toContain('read-only');
    expect(readdirSync(dirname(db))).toEqual(['memory_store.db']);
  });

  test('an interrupted write is named as the cause, and is rolled back once that is allowed', async () => {
    const source = scratchStoreFile({ journal: 'delete' });
    await runJson(['--db', source, 'add', TEXT]);
    const db = join(scratchFolder(), 'memory_store.db');
    outside(source, (open) => {
      // With so small a cache, pages reach the file before the commit, as they do before a crash.
      open.exec('PRAGMA cache_size = 1; BEGIN; CREATE TABLE filler AS SELECT zeroblob(1000000)');
      for (const suffix of ['', '-journal']) copyFileSync(source + suffix, db + suffix);
      open.exec('ROLLBACK');
    });
    protect(dirname(db));
    expect((await runCommand(['--db', db, 'list'], { command })).stderr).toMatch(/interrupted.*-journal/);

    for (const path of [dirname(db), db, `${db}-journal`]) chmodSync(path, 0o700);
    expect((await runCommand(['--db', db, 'list'], { command })).stdout).toContain(TEXT);
  });
});
