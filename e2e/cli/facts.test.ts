import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { wordsIn } from '../../electron/sources/facts/store/testing/bytes.ts';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { scratchHome, writeFiles } from '../../electron/testing/hermes.ts';
import { agentAdds, livedStore } from '../../electron/testing/lived-store.ts';
import { copyReferenceStore, lacksReferenceData, referencePath } from '../../electron/testing/needs.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { type Answer, idsOf } from '../support/tools.ts';

const run = (db: string, ...args: string[]) => runCommand(['--db', db, ...args]);
const json = (db: string, ...args: string[]) => runJson<Answer>(['--db', db, ...args]);

test('a fact is added, changed, corrected, ended, reverted and forgotten', async () => {
  const db = join(scratchFolder(), 'new', 'store.db');
  expect(await json(db, 'add', 'Billing uses Redis', '--valid-from', '2025-02-01')).toEqual({
    fact_id: 1,
    status: 'added',
  });
  expect(await json(db, 'change', '1', 'Billing uses Valkye', '--valid-from', '2025-09-01')).toEqual({
    fact_id: 1,
    status: 'changed',
    version: 2,
    previous_until: '2025-09-01',
  });
  expect((await run(db, 'correct', '#1', 'Billing uses Valkey')).stdout).toBe(
    'Corrected fact #1, now at version 3.\n',
  );
  expect(await json(db, 'search', 'billing', '--as-of', '2025-08-31')).toMatchObject({
    results: [{ fact_id: 1, content: 'Billing uses Redis', score: expect.any(Number) }],
    undetermined: [],
  });
  expect(await json(db, 'end', '1', '--valid-to', '2025-10-01')).toMatchObject({
    status: 'ended',
    exact: true,
  });
  expect(await json(db, 'list')).toMatchObject({ facts: [], undetermined: [] });
  expect(await json(db, 'revert', '1')).toEqual({ fact_id: 1, status: 'reverted', current_version: 3 });
  const { stdout } = await run(db, 'history', '1');
  expect(stdout).toMatch(
    /v1 +Billing uses Redis\n +changed .* since 2025-02-01, ended 2025-09-01 .* via cli\n/,
  );
  expect(stdout).toMatch(/Valkye\n +corrected .* never held/);

  const unconfirmed = await run(db, 'forget', '1');
  expect(unconfirmed).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/#1 v2 +Billing uses Valkye[\s\S]*--yes/),
  });
  expect(await run(db, 'forget', '1', '99', '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('99'),
  });
  expect(wordsIn(db, 'Valkey')).toEqual(['Valkey']);
  const receipt = await json(db, 'forget', '1', '--yes');
  expect(receipt).toMatchObject({ forgotten: true, fact_ids: [1], versions: 3, scrub: 'done' });
  expect(receipt.files[0]).toEqual({ path: db, state: 'clean' });
  expect(wordsIn(db, 'Redis', 'Valkye', 'Valkey', 'Billing')).toEqual([]);
  expect(await json(db, 'history', '1')).toMatchObject({ forgotten: true, versions: [] });
});

test('the two clocks differ over a correction, and reads move no counter', async () => {
  const db = await livedStore(scratchFolder());
  const before = readFileSync(db);
  const nora = async (clock: string): Promise<Answer> =>
    (await json(db, 'list', clock, '2025-06-01')).facts.find(({ fact_id }: Answer) => fact_id === 2);
  expect(await nora('--as-of')).toMatchObject({ version: 2, content: 'Nora keeps bees' });
  expect(await nora('--believed-on')).toMatchObject({ version: 1, content: 'Nora keeps wasps' });
  expect((await run(db, 'list', '--as-of', '2025-06-01')).stdout).toMatch(
    /6 facts held on 2025-06-01.\n\nUndetermined[\s\S]*#7 /,
  );
  expect(idsOf((await json(db, 'search', 'C++')).results)).toEqual([8]);
  expect(idsOf((await json(db, 'search', 'office', '--ended')).results)).toEqual([3]);
  expect(readFileSync(db).equals(before)).toBe(true);
});

test('text for people masks secrets until asked, and cannot steer the terminal', async () => {
  const db = scratchStoreFile();
  await agentAdds(
    db,
    'The router password is "Tulip47x"',
    'The router is \u001b[2Jblue\n#99 forged \u202erow',
  );
  const shown = await Promise.all(
    [
      ['list'],
      ['search', 'router'],
      ['history', '1'],
      ['quarantine'],
      ['forget', '1', '2'],
      ['--json', 'quarantine'],
    ].map((args) => run(db, ...args)),
  );
  for (const { stdout, stderr } of shown) {
    expect(stdout + stderr).toContain('••••••••');
    expect(stdout + stderr).not.toMatch(/Tulip47x|^#99/m);
  }
  expect(shown[0]?.stdout).toContain(
    '[quarantined: invisible] The router is <U+001B>[2Jblue ⏎ #99 forged <U+202E>row',
  );
  expect((await run(db, 'quarantine', '--reveal')).stdout).toContain('Tulip47x');
  expect(JSON.parse(shown[5]?.stdout ?? '').items).toMatchObject([
    { fact_id: 1, reasons: ['credential'], withheld: true, dangerous: true },
    { fact_id: 2, reasons: ['invisible'], withheld: true, dangerous: true },
  ]);
});

test('a refusal exits with 1 and its cause, and wrong usage with 2', async () => {
  const db = scratchStoreFile();
  await agentAdds(db, 'Nora keeps bees', 'Tom keeps goats');
  const cases: [number, RegExp, ...string[]][] = [
    [1, /Not stored: It holds a password/, 'add', 'wifi password: Tulip47'],
    [1, /Fact 1 already has that text/, 'correct', '2', 'Nora keeps bees'],
    [1, /future/, 'list', '--as-of', '2999-01-01'],
    [1, /nothing to revert/, 'revert', '1'],
    [1, /limit of 4,000/, 'search', 'x'.repeat(4_001)],
    [2, /number of a fact/, 'history', 'one'],
    [2, /real day/, 'end', '1', '--valid-to', '2025-02-30'],
    [2, /before 1900/, 'end', '1', '--valid-to', '0026-10-01'],
    [2, /cannot be used with/, 'list', '--as-of', '2025-01-01', '--believed-on', '2025-01-01'],
    [2, /give a text/, 'correct', '1'],
  ];
  for (const [code, cause, ...args] of cases) {
    expect(await run(db, ...args), args[0]).toEqual({
      code,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  }
});

test('a read makes no file: a path that was given is missing, and an unused profile is empty', async () => {
  const home = scratchHome();
  const db = join(home, 'memory_store.db');
  expect(await run(db, 'list')).toMatchObject({ code: 1, stderr: expect.stringContaining('does not exist') });
  expect(await runJson(['--home', home, 'list'])).toMatchObject({ facts: [], undetermined: [] });
  expect(await runCommand(['--home', join(home, 'typo'), 'list'])).toMatchObject({ code: 1 });
  expect(existsSync(db)).toBe(false);
});

test('forget names every profile that shares the store', async () => {
  const db = scratchStoreFile();
  await agentAdds(db, 'Nora keeps bees');
  const config = `plugins:\n  hermes-memory-store:\n    db_path: ${db}\n`;
  const home = scratchHome({ 'profiles/work/config.yaml': config, 'profiles/home/config.yaml': config });
  const { stdout } = await runCommand(['--home', home, '--profile', 'work', 'forget', '1', '--yes']);
  expect(stdout).toContain('shared by the profiles work, home');
});

test('a command loads only the dictionaries and modules that it needs', async () => {
  const folder = scratchFolder();
  const spy = `const fs = require('node:fs'), read = fs.readFileSync;
    fs.readFileSync = (path, ...rest) => (console.error(String(path)), read(path, ...rest));
    process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')));`;
  writeFiles(folder, { 'spy.cjs': spy });
  const db = scratchStoreFile();
  await agentAdds(db, 'The order service uses the new database');
  async function loadedBy(...args: string[]): Promise<string[]> {
    const env = { NODE_OPTIONS: `--require "${join(folder, 'spy.cjs')}"` };
    const { code, stderr } = await runCommand(['--db', db, ...args], { env });
    expect(code).toBe(0);
    return [...new Set(stderr.match(/(?<=dictionaries.)\w+|opencc|redis|modelcontextprotocol/g))];
  }
  expect(await loadedBy('search', 'which database is used by the service')).toEqual(['en']);
  for (const args of [['list'], ['history', '1'], ['quarantine'], ['end', '1'], ['forget', '1', '--yes']]) {
    expect(await loadedBy(...args), args[0]).toEqual([]);
  }
});

describe.skipIf(lacksReferenceData())("on the plugin's own stores", () => {
  test.each(['history', 'lived-in'])(
    'list --as-of agrees with the plugin on every day of %s',
    async (name) => {
      const db = copyReferenceStore(`${name}.db`);
      const pairs = (rows: Answer[]): number[][] => rows.map(({ fact_id, version }) => [fact_id, version]);
      for (const line of readFileSync(referencePath('stores', `${name}.as-of.jsonl`), 'utf8')
        .trim()
        .split('\n')) {
        const expected = JSON.parse(line);
        const { as_of: day, facts, undetermined } = await json(db, 'list', '--as-of', expected.day);
        expect({ day, holds: pairs(facts), undetermined: pairs(undetermined) }).toEqual(expected);
      }
    },
  );

  test('the old provider withholds nothing, and cannot end a fact', async () => {
    const db = copyReferenceStore('bundled.db');
    const { items } = await json(db, 'quarantine');
    expect(idsOf(items)).toEqual([15, 21, 29, 35, 41, 47, 52, 57]);
    expect(items.every(({ withheld, dangerous }: Answer) => dangerous && !withheld)).toBe(true);
    expect(await run(db, 'end', '1')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('keeps no history'),
    });
  });
});
