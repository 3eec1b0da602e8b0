import { expect, test } from 'vitest';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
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

test('review says when nothing awaits, and fails on a missing file', async () => {
  const db = scratchStoreFile();
  expect(await runCommand(['--db', db, 'review'])).toMatchObject({
    code: 0,
    stdout: 'Nothing awaits review.\n',
  });
  expect(await runCommand(['--db', `${db}.absent`, 'review'])).toMatchObject({ code: 1, stdout: '' });
});
