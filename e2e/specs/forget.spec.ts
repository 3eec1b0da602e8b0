import Sqlite from 'better-sqlite3';
import { change } from '../../electron/sources/facts/store/index.ts';
import { wordsIn } from '../../electron/sources/facts/store/testing/bytes.ts';
import { agentWrites, livedStore } from '../../electron/testing/lived-store.ts';
import { expectAccessible } from '../support/accessible.ts';
import { filesHolding } from '../support/files-holding.ts';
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
  travelTo,
} from '../support/window.ts';

test('by keyboard alone, a forgotten word leaves every file of the store and of the app', async ({
  launch,
  app,
  folder,
  dataFolder,
}) => {
  const db = await livedStore(folder);
  await agentWrites(db, (tx) => change(tx, { factId: 9, content: 'Project Marrowgate meets in the annex' }));
  expect(filesHolding(folder, 'quillfen')).toEqual([db]);
  expect(dataFolder.startsWith(folder)).toBe(true);

  let page = await launch({ db });
  await expect(searchBox(page)).toBeFocused();
  await page.keyboard.type('Marrowgate');
  await page.keyboard.press('Enter');
  await expect(factPanel(page)).toContainText('quillfen');
  await page.keyboard.press('Backspace');
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('listitem')).toHaveText([/in the annex/, /in the quillfen room/]);
  await expect(dialog).toContainText(/no other fact mentions.*Project Marrowgate/);
  await expect(dialog).toContainText('This cannot be undone');
  await page.keyboard.type('yes');
  await page.keyboard.press('Enter');
  await expect(button(dialog, 'Forget for good')).toBeDisabled();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('forget');
  await expectAccessible(page);
  await screenshots(page, 'forget-preview');
  await page.keyboard.press('Enter');

  await expect(dialog).toContainText('Gone from the file');
  await expect(dialog).toContainText('1 place clean');
  await expect(page.locator('body')).not.toContainText('quillfen');
  expect(wordsIn(db, 'quillfen', 'marrowgate')).toEqual([]);
  await expectAccessible(page);
  await screenshots(page, 'forget-receipt');
  await page.keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  await page.keyboard.type('gx');
  await expect(page.getByRole('row', { name: '#9' })).toContainText('2 wordings');
  await expectAccessible(page);
  await screenshots(page, 'forgotten');

  await app.quit();
  expect([...filesHolding(folder, 'quillfen'), ...filesHolding(folder, 'arrowgate')]).toEqual([]);
  page = await launch({ db });
  await travelTo(page, '2025-10-01');
  await searchBox(page).fill('quillfen');
  await expect(page.getByText('Nothing matches')).toBeVisible();
});

test('a preview that went stale erases nothing and is shown afresh', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  await button(await openFact(page, 'Billing'), 'Forget').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('to confirm').fill('forget');
  await agentWrites(db, (tx) => change(tx, { factId: 1, content: 'Billing uses Dragonfly' }));
  await button(dialog, 'Forget for good').click();
  await expect(dialog).toContainText('Nothing was erased');
  await expect(dialog.getByRole('listitem').first()).toContainText('Dragonfly');
  await expect(dialog.getByLabel('to confirm')).toHaveValue('');
  expect(wordsIn(db, 'Valkey')).toEqual(['Valkey']);

  await button(dialog, 'End instead').click();
  await expect(page.getByRole('dialog', { name: 'End fact #1' })).toBeVisible();
});

test('beside a long read, the scrub is pending until it is really done', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  for (const text of ['quillfen', 'Billing'])
    await factRows(page, text).click({ modifiers: ['ControlOrMeta'] });
  const reader = new Sqlite(db).exec('BEGIN; SELECT * FROM facts');
  try {
    await button(page, 'Forget…').click();
    const receipt = await confirmForget(page);
    await expect(receipt).toContainText('Removed 2 facts, 3 versions');
    await expect(receipt).toContainText('Scrub pending');
    await expect(receipt).not.toContainText('Gone');
    await button(receipt, 'Done').click();
    await expect(page.getByText('Scrub pending')).toBeVisible();
  } finally {
    reader.close();
  }
  await expect(page.getByText('Scrub pending')).toBeHidden({ timeout: 60_000 });
  expect(wordsIn(db, 'quillfen', 'Valkey')).toEqual([]);
  await openView(page, 'Forget');
  await page.getByRole('radiogroup').getByText('Forgotten').click();
  await expect(page.getByRole('img', { name: 'Erased' })).toHaveCount(2);
});
