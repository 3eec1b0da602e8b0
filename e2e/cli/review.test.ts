import { expect, test } from 'vitest';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { notesText, scratchHome } from '../../electron/testing/hermes.ts';
import { agentAdds } from '../../electron/testing/lived-store.ts';

test('review lists items by kind, for scripts and for people, and masks secrets', async () => {
  const db = scratchStoreFile();
  await agentAdds(
    db,
    'Billing uses Postgres',
    'Billing uses MariaDB',
    'Nora likes tea',
    'Nora loves tea',
    'The password is Tr0ub4dor-x91, right?',
  );
  expect(await runJson(['--db', db, 'review'])).toMatchObject({
    items: [
      { kind: 'conflict', fact_ids: [1, 2], reason: 'value' },
      { kind: 'duplicate', fact_ids: [3, 4] },
      { kind: 'junk', fact_ids: [5] },
    ],
  });
  const { stdout } = await runCommand(['--db', db, 'review']);
  expect(stdout).toContain('Conflicts (1)\n- #1 Billing uses Postgres\n  #2 Billing uses MariaDB');
  expect(stdout).not.toContain('Tr0ub4dor');
});

test('the newer kinds are for people and for --all, with or without a store', async () => {
  const texts = [
    'Backups of the photo library run nightly with restic to the NAS in the cellar; Tom holds the key.',
    'The photo library is backed up by restic, nightly, to the cellar NAS. Restores are tested each spring.',
    'The passport appointment is booked for 2020-03-04 at 10:30.',
  ];
  const db = scratchStoreFile();
  await agentAdds(db, ...texts);
  expect(await runJson(['--db', db, 'review'])).toEqual({ items: [] });
  expect(await runJson(['--db', db, 'review', '--all'])).toMatchObject({
    items: [
      { kind: 'related', fact_ids: [1, 2], refs: ['fact:1', 'fact:2'] },
      { kind: 'passed', fact_ids: [3], reason: 'date' },
    ],
  });
  const home = scratchHome({ 'memories/MEMORY.md': notesText(...texts) });
  expect(await runJson(['--home', home, 'review', '--all'])).toMatchObject({
    items: [
      { fact_ids: [], refs: { length: 2 } },
      { fact_ids: [], refs: { length: 1 } },
    ],
  });
  expect((await runCommand(['--home', home, 'review'])).stdout).toMatch(
    /same thing \(1\).*May have passed \(1\)/s,
  );
});

test('review says when nothing awaits, and fails on a missing file', async () => {
  const db = scratchStoreFile();
  expect(await runCommand(['--db', db, 'review'])).toMatchObject({
    code: 0,
    stdout: 'Nothing awaits review.\n',
  });
  expect(await runCommand(['--db', `${db}.absent`, 'review'])).toMatchObject({ code: 1, stdout: '' });
});
