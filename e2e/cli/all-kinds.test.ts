import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { notesText, scratchHome, skillText } from '../../electron/testing/hermes.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import type { Answer } from '../support/tools.ts';

function open(config = '') {
  const home = scratchHome({
    'config.yaml': config,
    'memories/MEMORY.md': notesText(
      'Standup is at 9:30',
      'Standup is at 10:00',
      'The wifi password is Tulip47x',
    ),
    'skills/report/SKILL.md': skillText('report', 'Draft the report.', 'Group the invoices by customer.'),
  });
  return {
    home,
    json: (...args: string[]) => runJson<Answer>(['--home', home, ...args]),
    run: (...args: string[]) => runCommand(['--home', home, ...args]),
  };
}

const kindsOf = (rows: Answer[]): string[] => rows.map(({ kind }) => kind);

it('gives scripts only facts, unless they ask for all', async () => {
  const t = open();
  expect(await t.json('list')).toMatchObject({ facts: [], total: 0 });
  expect(kindsOf((await t.json('list', '--all')).facts)).toEqual(['note', 'note', 'note', 'skill']);
  expect((await t.json('review', '--all')).items).toMatchObject([
    { kind: 'conflict', fact_ids: [], refs: { length: 2 } },
  ]);
  expect((await t.json('quarantine', '--all')).items).toMatchObject([
    { kind: 'note', content: 'The wifi password is ••••••••' },
  ]);
  expect(existsSync(join(t.home, 'memory_store.db'))).toBe(false);

  await t.json('add', 'Invoices go out on Fridays');
  expect(kindsOf((await t.json('search', 'invoice')).results)).toEqual(['fact']);
  expect(kindsOf((await t.json('search', 'invoice', '--all')).results).sort()).toEqual(['fact', 'skill']);
  expect([(await t.json('review')).items, (await t.json('quarantine')).items]).toEqual([[], []]);
});

it('shows people every kind, with secrets masked', async () => {
  const t = open('memory:\n  provider: honcho\n');
  const { stdout, stderr } = await t.run('list');
  expect(stdout).toMatch(
    /note:\w+ +MEMORY.md +Standup is at 9:30.*report +Draft the report.*3 notes and 1 skill\./s,
  );
  expect(stdout).not.toContain('Tulip47x');
  expect(stderr).toContain('"honcho"');
  expect((await t.run('review')).stdout).toMatch(/Conflicts \(1\).*9:30.*10:00/s);
  expect((await t.run('tidy')).stdout).toContain('Awaiting review in the notes:\n  Conflicts: 1');
});

it('forgets by ref, and only with --yes', async () => {
  const t = open();
  const [{ ref }] = (await t.json('search', 'wifi', '--all')).results;
  expect(await t.json('history', ref)).toMatchObject({ kind: 'note', versions: [{ quarantined: true }] });
  expect(await t.run('forget', ref)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('The note in MEMORY.md'),
  });
  expect(await t.json('forget', ref, '--yes')).toMatchObject({ refs: [ref], files: [{ state: 'clean' }] });
  expect(readFileSync(join(t.home, 'memories', 'MEMORY.md'), 'utf8')).not.toContain('wifi');
  expect(await t.run('forget', ref, '--yes')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no such note'),
  });
});

it.each(['json', 'csv', 'md'])(
  'exports every kind as %s, and imports only the facts of that',
  async (format) => {
    const t = open();
    expect((await t.run('export', '--all', '--format', format)).stdout).toContain('Group the invoices');
    await t.json('add', 'Nora rows');
    expect((await t.run('export', '--format', format)).stdout).not.toContain('Standup');
    const { stdout } = await t.run('export', '--all', '--format', format);
    expect(stdout).toMatch(/Nora rows.*Standup is at 9:30.*Group the invoices/s);
    expect(stdout.includes('Tulip47x')).toBe(format === 'json');
    const file = join(t.home, `all.${format}`);
    writeFileSync(file, stdout);
    const report = await runJson<Answer>(['--db', join(scratchFolder(), 'new.db'), 'import', file]);
    expect(report).toMatchObject({ added: 1, refused: 0 });
    expect(report.notices.join()).toContain('left out');
  },
);
