import { renameSync } from 'node:fs';
import { filesHolding } from '../support/files-holding.ts';
import { expect, test } from '../support/fixtures.ts';
import { agentAdds, livedStore } from '../support/lived-store.ts';
import { copyReferenceStore, lacksReferenceData } from '../support/needs.ts';
import { screenshots } from '../support/screenshots.ts';
import {
  button,
  confirmForget,
  factPanel,
  factRows,
  factTable,
  openFact,
  searchBox,
} from '../support/window.ts';

test('by keyboard, in the plugin’s own file: correct, revert, travel, quarantine and forget', async ({
  launch,
  app,
  folder,
}) => {
  test.skip(lacksReferenceData());
  const db = copyReferenceStore('history.db', folder);
  const page = await launch({ db });
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const order = factRows(page, 'The order service uses');
  await expect(searchBox(page)).toBeFocused();
  await keyboard.type('order service MariaDB');
  await keyboard.press('Enter');
  await expect(factPanel(page)).toContainText('The order service uses MariaDB');

  await keyboard.press('c');
  await expect(dialog.locator('textarea')).toBeFocused();
  await keyboard.type(' 11');
  await keyboard.press('ControlOrMeta+Enter');
  await expect(dialog).toBeHidden();
  await expect(order).toContainText('MariaDB 11');
  await expect(button(factPanel(page), 'Show 1 corrected wording')).toBeVisible();
  await keyboard.press('r');
  await expect(button(dialog, 'Revert')).toBeFocused();
  await keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  await expect(order).not.toContainText('MariaDB 11');

  await keyboard.press('/');
  await keyboard.type('order service');
  await keyboard.press('Enter');
  await expect(factTable(page)).toBeFocused();
  await keyboard.press('d');
  await expect(page.getByLabel('Day', { exact: true })).toBeFocused();
  await page.getByLabel('Day', { exact: true }).fill('2026-09-10');
  await keyboard.press('Enter');
  await expect(order).toContainText('Postgres');
  await keyboard.press('t');
  await expect(order).toContainText('MariaDB');

  await agentAdds(db, 'The order service password is quillfen-x91');
  await expect(factRows(page, 'password')).toContainText('Withheld');
  await keyboard.type('gq');
  await expect(page.getByRole('article')).toContainText('The order service password is ••••••••');
  expect(filesHolding(folder, 'quillfen')).not.toEqual([]);
  await keyboard.press('Backspace');
  await button(await confirmForget(page), 'Done').press('Enter');
  await expect(page.getByText('Nothing is in quarantine')).toBeVisible();
  await app.quit();
  expect(filesHolding(folder, 'quillfen')).toEqual([]);
});

test('a draft outlives its file being taken away and put back', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  await button(await openFact(page, 'Billing'), 'Edit').click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('textarea').fill('Billing uses Dragonfly');
  await dialog.getByText('It changed').click();

  renameSync(db, `${db}.away`);
  await expect(page.getByText('There is no memory file here')).toBeVisible();
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toBeVisible();
  await screenshots(page, 'file-gone');

  renameSync(`${db}.away`, db);
  await expect(page.getByText('Nora keeps bees')).toBeAttached();
  await button(dialog, 'Save').click();
  await expect(factRows(page, 'Billing')).toContainText('Dragonfly');
});
