import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../../electron/sources/facts/store/testing/bytes.ts';
import { outside, scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { agentAdds, livedStore } from '../../electron/testing/lived-store.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import {
  button,
  confirmForget,
  factPanel,
  factRows,
  openFact,
  openView,
  searchBox,
} from '../support/window.ts';

test('with nothing to open it offers the sample, and the palette reaches everything', async ({ launch }) => {
  const page = await launch();
  await expect(page.getByRole('heading', { name: 'Welcome to Palimpsest' })).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'welcome');
  await button(page, 'Explore a sample memory').click();
  await expect(page.getByText('Everything here is invented')).toBeVisible();
  await expect(factRows(page).first()).toBeVisible();
  await screenshots(page, 'sample');
  await openFact(page, 'The order service stores');
  await screenshots(page, 'sample-fact');

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Back to today');
  await expectAccessible(page);
  await screenshots(page, 'shortcuts');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  const command = async (typed: string, item: string): Promise<void> => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('dialog').getByLabel('Command', { exact: true }).pressSequentially(typed);
    await expect(page.getByRole('menuitem', { name: item }).first()).toHaveAttribute('data-focused');
    await page.keyboard.press('Enter');
  };
  await page.keyboard.press('ControlOrMeta+k');
  await expectAccessible(page);
  await screenshots(page, 'palette');
  await page.keyboard.press('Escape');
  await command('quaran', 'Quarantine');
  await expect(page.getByRole('heading', { name: 'Quarantine', exact: true })).toBeVisible();
  await screenshots(page, 'sample-quarantine');
  await command('notes', 'Notes');
  await expect(page.getByRole('option').filter({ hasText: 'wholesale price' })).toBeVisible();
  await command('set-up', 'Set-up');
  await expect(page.getByText('Not part of the sample')).toBeVisible();
  await command('Turin', 'Search the memory for');
  await expect(searchBox(page)).toHaveValue('Turin');
  await expect(factRows(page).first()).toContainText('Turin');

  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Command' }).fill('ripgrep');
  const fact = page.getByRole('menuitem', { name: 'searched with ripgrep' });
  await expect(fact).toBeVisible();
  await screenshots(page, 'palette-facts');
  await fact.click();
  await expect(factPanel(page)).toContainText('searched with ripgrep');
});

test('opens the agent’s memory as soon as the agent makes one', async ({ launch, home }) => {
  writeFiles(home, { 'config.yaml': HOLOGRAPHIC_CONFIG });
  const page = await launch();
  await expect(page.getByRole('heading', { name: 'Welcome to Palimpsest' })).toBeVisible();
  await agentAdds(scratchStoreFile({ path: join(home, 'memory_store.db') }), 'Nora is learning Czech');
  await expect(factRows(page)).toHaveText([/learning Czech/]);
});

test('names what is wrong with a file, leaves it alone, and opens another', async ({
  launch,
  folder,
  host,
  app,
}) => {
  const foreign = join(folder, 'recipes.db');
  outside(foreign, (db) => db.exec('CREATE TABLE recipes (name TEXT)'));
  const damaged = scratchStoreFile();
  truncateSync(damaged, 10_000);
  const before = [foreign, damaged].map(fingerprint);

  let page = await launch({ db: foreign });
  await expect(page.getByRole('alert')).toContainText('This is not a memory file');
  page = await launch({ db: damaged });
  await expect(page.getByRole('alert')).toContainText('This file is damaged');
  await expectAccessible(page);
  await screenshots(page, 'bad-file');
  expect([foreign, damaged].map(fingerprint)).toEqual(before);

  const db = await livedStore(folder);
  if (host === 'electron') {
    await app.electron().evaluate(({ dialog }, path) => {
      dialog.showOpenDialog = async (_window, { defaultPath }) => ({
        canceled: false,
        filePaths: defaultPath ? [path] : [],
      });
    }, db);
  }
  await button(page, 'Open another file…').click();
  if (host === 'chromium') {
    await page.getByLabel('Path').fill(db);
    await page.keyboard.press('Enter');
  }
  await expect(factRows(page)).toHaveCount(8);
});

test('opens a file that is dropped on the desktop window', async ({ launch, folder, host }) => {
  const files = [await livedStore(folder)];
  const page = await launch();
  await expect(page.getByRole('heading', { name: 'Welcome to Palimpsest' })).toBeVisible();
  const input = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    if (type === 'drop') await expect(page.getByText('Drop a memory file to open it')).toBeVisible();
    await input.send('Input.dispatchDragEvent', {
      type,
      x: 700,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  if (host === 'electron') await expect(factRows(page)).toHaveCount(8);
  else await expect(button(page, 'Open by path')).toBeVisible();
});

test('a file that is too new is read, and nothing offers to write it', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  outside(db, (sql) => sql.exec("UPDATE meta SET value = '9' WHERE key = 'history_schema'"));
  const page = await launch({ db });
  await expect(page.getByText('Read-only.', { exact: true })).toBeVisible();
  const panel = await openFact(page, 'Billing');
  for (const action of ['Edit', 'End', 'Forget']) await expect(button(panel, action)).toBeDisabled();
  await expect(button(page, 'Add fact')).toBeDisabled();
  await screenshots(page, 'read-only');
});

test('a file with no history is edited and forgotten as far as it allows', async ({ launch }) => {
  const db = scratchStoreFile({ generation: 'bundled' });
  await agentAdds(db, 'Billing uses Redis', 'The router password is Tr0ub4dor-x91');
  const page = await launch({ db });
  await expect(page.getByText('This file keeps no history')).toBeVisible();
  const panel = await openFact(page, 'Billing');
  await expect(page.getByRole('slider')).toHaveCount(0);
  await expect(button(panel, 'End')).toHaveCount(0);
  await screenshots(page, 'no-history');
  await page.keyboard.press('e');
  await page.getByRole('dialog').locator('textarea').fill('Billing uses Valkey');
  await button(page, 'Save').click();
  await expect(factRows(page, 'Valkey')).toBeVisible();

  await openView(page, 'Quarantine');
  await expect(page.getByText('No fact is withheld here')).toBeVisible();
  await button(page.getByRole('article'), 'Forget').click();
  await button(await confirmForget(page), 'Done').click();
  await expect(page.getByText('Nothing is in quarantine')).toBeVisible();
});

test('the sample keeps the agent’s own notes and conversations out of sight', async ({ launch, home }) => {
  writeFiles(home, { 'memories/MEMORY.md': 'Rows on Sundays' });
  const page = await launch();
  await expect(factRows(page)).toHaveText([/Rows on Sundays/]);
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('sample');
  await page.getByRole('menuitem', { name: /sample memory/ }).click();
  await expect(factRows(page, 'The order service stores')).toBeVisible();
  await openView(page, 'Notes');
  await expect(page.getByRole('option').filter({ hasText: 'wholesale price' })).toBeVisible();
  await expect(page.getByText('Rows on Sundays')).toBeHidden();
  await page.getByRole('button', { name: /^Review/ }).hover();
  await screenshots(page, 'sample-notes');
  await page.keyboard.press('g');
  await page.keyboard.press('t');
  await expect(page.getByText('Only the sample is searched')).toBeVisible();
});
