import { once } from 'node:events';
import {
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { change, forget, merge, Store } from '../../electron/sources/facts/store/index.ts';
import { expectSound } from '../../electron/sources/facts/store/testing/invariants.ts';
import {
  addFacts,
  outside,
  scratchStore,
  scratchStoreFile,
} from '../../electron/sources/facts/store/testing/stores.ts';
import { runCommand, runJson, startCommand } from '../../electron/testing/command.ts';
import { FUZZ_SCALE } from '../../electron/testing/fuzz-scale.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { LIMITS } from '../../shared/limits.ts';

const SECRET = 'Tr0ub4dor-77';

function fileWith(name: string, text: string): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

const newPath = (name = 'new.db'): string => join(scratchFolder(), name);

const exported = async (db: string, format: string, ...flags: string[]): Promise<string> =>
  (await runCommand(['--db', db, 'export', '--format', format, ...flags])).stdout;

it('keeps an unknown category as a tag, and names a column that it leaves out', async () => {
  const db = newPath();
  const file = fileWith('a.csv', 'Date,Fact,Category,Tags\n2025-03-01,Omar rows,Hobby,sport\n');
  expect(await runJson(['--db', db, 'import', file])).toMatchObject({
    added: 1,
    notices: [
      expect.stringContaining('left out ("Date")'),
      expect.stringContaining('head it valid_from'),
      expect.stringContaining('kept as a tag'),
    ],
  });
  expect(await exported(db, 'csv')).toContain('Omar rows,general,"sport, Hobby"');
});

it('previews without making a store, then imports, and prints no text of the file', async () => {
  const db = newPath();
  const file = fileWith(
    'a.csv',
    `content;category\nLikes tea;user_pref\nLikes tea\nThe wifi password is ${SECRET}\n`,
  );
  expect((await runCommand(['--db', db, 'import', file, '--dry-run'])).stdout.split('\n')).toEqual([
    'Read as: CSV table.',
    '  Line 4 refused: It holds a password, PIN or token.',
    '  Line 3 skipped: It repeats line 2.',
    'Would add 1, skip 1 and refuse 1. Nothing was written.',
    '',
  ]);
  expect(existsSync(db)).toBe(false);
  const report = await runJson(['--db', db, 'import', file]);
  expect(report).toMatchObject({
    added: 1,
    skipped: 1,
    refused: 1,
    left_out: [{ place: 'Line 3' }, { place: 'Line 4' }],
  });
  expect(JSON.stringify(report)).not.toMatch(new RegExp(`tea|${SECRET}`));
  expect(await exported(db, 'csv')).toBe('content,category,tags,valid_from\nLikes tea,user_pref,,\n');
});

it('reads stdin, and names the option that settles a date', async () => {
  const args = ['--db', newPath(), 'import', '-'];
  const input = 'content,valid_from\ntea,01/02/2025';
  expect(await runCommand(args, { input })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--date-order'),
  });
  expect(await runJson([...args, '--date-order', 'day-first'], { input })).toMatchObject({ added: 1 });
});

it('refuses what it cannot import with the cause, and makes no store', async () => {
  const db = newPath();
  const huge = fileWith('huge.json', '{');
  truncateSync(huge, LIMITS.archiveBytes + 1);
  for (const [file, cause] of [
    [newPath('none.csv'), 'does not exist'],
    [scratchFolder(), 'is a folder'],
    [scratchStoreFile(), 'is a database'],
    [huge, 'the limit for an archive is 500 MB'],
  ] as const) {
    expect(await runCommand(['--db', db, 'import', file])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  expect((await runCommand(['--db', db, 'export', '--format', 'csv'])).code).toBe(1);
  expect((await runCommand(['--db', db, 'export', '--format', 'pdf'])).code).toBe(2);
  expect(existsSync(db)).toBe(false);
});

it('masks secrets unless asked, and saves a private file but never over the store', async () => {
  const store = scratchStore();
  await addFacts(store, `The wifi password is ${SECRET}`);
  store.close();
  const args = ['--db', store.path, 'export', '--format', 'csv', '--output'];
  const output = newPath('out.csv');
  expect((await runCommand([...args, output])).stderr).toContain('--reveal-secrets');
  expect(readFileSync(output, 'utf8')).toMatch(/^\ufeffcontent.*\nThe wifi password is •+,/);
  if (process.platform !== 'win32') expect(statSync(output).mode & 0o777).toBe(0o600);
  linkSync(store.path, `${output}.link`);
  for (const path of [store.path, `${store.path}-wal`, `${output}.link`])
    expect((await runCommand([...args, path])).code).toBe(1);
  expect(await exported(store.path, 'md', '--reveal-secrets')).toContain(SECRET);
});

it('does not restore merged facts for a plugin that would then refuse its store', async () => {
  const from = scratchStore();
  await addFacts(from, 'Likes tea', 'Is fond of tea');
  await from.write((tx) => merge(tx, { factId: 1, from: [2] }));
  from.close();
  const home = scratchFolder();
  mkdirSync(join(home, 'plugins', 'holographic'), { recursive: true });
  writeFileSync(join(home, 'plugins', 'holographic', 'plugin.yaml'), 'version: 0.13.0\n');
  writeFileSync(join(home, 'config.yaml'), 'memory:\n  provider: holographic\n');
  const archive = fileWith('a.json', await exported(from.path, 'json'));
  expect(await runCommand(['--home', home, 'import', archive])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('plugin 0.13.0 would refuse'),
  });
});

describe.each(['wal', 'delete'] as const)('killed at random points in %s mode', (journal) => {
  const texts = Array.from({ length: 1_500 }, (_, n) => `Nora Vance keeps jar ${n}`);
  const count = (db: string): number =>
    outside(db, (open) => Number(open.prepare('SELECT count(*) FROM facts').pluck().get()));

  /** Kills the import some time after it has written, a few times over, and then lets it finish. */
  async function importThroughKills(file: string): Promise<string> {
    const db = scratchStoreFile({ journal });
    const counts: number[] = [];
    for (const delay of fc.sample(fc.noBias(fc.nat(60)), { seed: 3, numRuns: 2 * FUZZ_SCALE })) {
      const before = count(db);
      const child = startCommand(['--db', db, 'import', file]);
      const closed = once(child, 'close');
      while (child.exitCode === null && count(db) === before) await sleep(10);
      await sleep(delay);
      child.kill('SIGKILL');
      await closed;
      const store = Store.open(db);
      expectSound(store);
      store.close();
      counts.push(count(db));
    }
    const report = await runJson<{ added: number }>(['--db', db, 'import', file]);
    expect(report).toMatchObject({
      added: count(db) - Number(counts.at(-1)),
      skipped: counts.at(-1),
      refused: 0,
    });
    expect(counts[0]).toBeGreaterThan(0);
    expect(counts[0]).toBeLessThan(count(db));
    return db;
  }

  it('adds each fact once', { timeout: 120_000 * FUZZ_SCALE }, async () => {
    const db = await importThroughKills(fileWith('a.txt', texts.join('\n')));
    expect(outside(db, (open) => open.prepare('SELECT content FROM fact_versions').pluck().all())).toEqual(
      texts,
    );
  });

  it('still restores an archive exactly', { timeout: 120_000 * FUZZ_SCALE }, async () => {
    const from = scratchStore();
    await addFacts(from, ...texts);
    await from.write((tx) => [
      change(tx, { factId: 700, content: 'Omar Reid has the jar' }),
      merge(tx, { factId: 1_499, from: [1] }),
      forget(tx, [2]),
    ]);
    from.close();
    const archive = await exported(from.path, 'json');
    expect(await exported(await importThroughKills(fileWith('a.json', archive)), 'json')).toBe(archive);
  });
});
