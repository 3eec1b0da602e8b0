import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { notesText, skillText, writeFiles } from '../../electron/testing/hermes.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factRows, openView } from '../support/window.ts';

test('corrects a value everywhere, and installs and removes the guard', async ({ launch, home }) => {
  writeFiles(home, {
    'config.yaml': '# mine\nmodel: small\n',
    'memories/MEMORY.md': notesText('Backups go to Atlas each night', 'The dog is called Atlas'),
    'skills/ship/SKILL.md': skillText('ship', 'Ship it.', 'Build.\nCopy the archive to Atlas.'),
  });
  const read = (path: string): string => readFileSync(join(home, path), 'utf8');
  const page = await launch();
  const dialog = page.getByRole('dialog');
  await button(page, 'Correct everywhere').click();
  await dialog.getByLabel('Old value').fill('Atlas');
  await dialog.getByLabel('New value').fill('Borealis');
  await dialog.getByRole('listitem').filter({ hasText: 'dog' }).getByText('Note in').click();
  await screenshots(page, 'replace');
  await expectAccessible(page);
  await button(page, 'Replace in 1 note and 1 skill').click();
  await expect(factRows(page, 'Backups go to Borealis')).toBeVisible();
  expect(read('memories/MEMORY.md')).toContain('The dog is called Atlas');

  await openView(page, 'Set-up');
  await button(page, 'Add the guard…').click();
  await dialog.getByRole('button', { name: 'Install' }).click();
  // This starts the host itself as the guard's process, and has it answer.
  await expect(page.getByText('Hermes has not used it yet')).toBeVisible({ timeout: 25_000 });
  expect(read('config.yaml')).toBe('# mine\nmodel: small\nplugins:\n  enabled: [palimpsest-guard]\n');
  await page.getByText('Use Palimpsest’s recall').click();
  await expect(page.getByRole('switch', { name: /Use Palimpsest’s recall/ })).toBeChecked();
  await screenshots(page, 'guard-recall');
  await expectAccessible(page);
  await openView(page, 'Recall');
  await expect(page.getByText('The guard gives the agent Palimpsest’s own choice')).toBeVisible();
  await openView(page, 'Set-up');
  writeFileSync(join(home, 'plugins/palimpsest-guard/status.json'), '{"failed_at": 1, "reason": "timeout"}');
  await expect(page.getByText('did not answer in time. Requests go out unfiltered.')).toBeVisible();
  await expect(button(page, 'Repair the guard…')).toBeVisible();
  await screenshots(page, 'guard');
  await button(page, 'Remove the guard…').click();
  await dialog.getByRole('button', { name: 'Remove' }).click();
  await expect(button(page, 'Add the guard…')).toBeVisible();
  expect(read('config.yaml')).not.toContain('palimpsest');
});
