import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { change, forget, readRecords, Store } from '../../electron/sources/facts/store/index.ts';
import { addFacts, outside, scratchStore } from '../../electron/sources/facts/store/testing/stores.ts';
import { LIMITS } from '../../shared/limits.ts';
import { expectAccessible } from '../support/accessible.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { saveAs } from '../support/save-as.ts';
import { screenshots } from '../support/screenshots.ts';

const SECRET = 'Tr0ub4dor-77';

interface Files {
  write(name: string, text: string): string;
  /** Answers the file dialog, native or the browser's, that pressing Enter opens. */
  choose(page: Page, path: string): Promise<void>;
  /** Presses Enter, and gives the path of the file that is then saved or downloaded. */
  save(page: Page, name: string): Promise<string>;
}

const test = base.extend<{ files: Files }>({
  files: ({ folder, host, app }, use) =>
    use({
      write(name, text) {
        writeFileSync(join(folder, name), text);
        return join(folder, name);
      },
      async choose(page, path) {
        // Asked for first, since the browser takes a moment to start reporting its file dialogs.
        const chooser = host === 'chromium' ? page.waitForEvent('filechooser') : undefined;
        await expect(page.getByRole('button', { name: 'Choose a file' })).toBeFocused();
        if (host === 'electron') {
          await app.electron().evaluate(({ dialog }, chosen) => {
            dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
          }, path);
        }
        await page.keyboard.press('Enter');
        await (await chooser)?.setFiles(path);
      },
      save: (page, name) => saveAs({ page, host, app }, join(folder, name)),
    }),
});

async function storeWith(...texts: string[]): Promise<string> {
  const store = scratchStore();
  await addFacts(store, ...texts, 'Locker word was quillfen');
  await store.write((tx) => forget(tx, [texts.length + 1]));
  store.close();
  return store.path;
}

const countIn = (db: string): unknown =>
  outside(db, (open) => open.prepare('SELECT count(*) FROM facts').pluck().get());

async function openDialog(page: Page, key: string, name: string): Promise<Locator> {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  const dialog = page.getByRole('dialog', { name });
  await expect(async () => {
    await page.keyboard.press(`ControlOrMeta+${key}`);
    await expect(dialog).toBeVisible({ timeout: 1_000 });
  }).toPass();
  return dialog;
}

test('previews a spreadsheet, asks about its dates and imports it, by keyboard', async ({
  launch,
  files,
}) => {
  const db = await storeWith('Likes tea');
  const file = files.write(
    'family notes.csv',
    [
      'Content;Category;Valid from;Checked',
      'Nora Vance keeps bees on a rented allotment;Project;01/02/2025;yes',
      '林晓梅不吃香菜，点菜时要提前说明。;Preference',
      'נורה מעדיפה פגישות אחרי עשר בבוקר;Preference',
      `The handover covers ${'the boiler, the meter and the spare keys, '.repeat(12)}and no more`,
      'Likes tea',
      'locker word was QUILLFEN',
      `The wifi password is ${SECRET}`,
      'The badge is ![status](https://example.invalid/badge.png)',
      'Omar rows;but only when the river is calm',
    ].join('\n'),
  );
  const page = await launch({ db });
  const dialog = await openDialog(page, 'i', 'Import');
  await expectAccessible(page);
  await screenshots(page, 'import-choose');
  await files.choose(page, file);

  await expect(dialog).toContainText('the date 01/02/2025 is ambiguous');
  await expect(dialog.getByRole('button', { name: 'Day first' })).toBeFocused();
  await screenshots(page, 'import-dates');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('list', { name: 'New' })).toContainText('Project · since 1 Feb 2025');
  await expectAccessible(page);
  await screenshots(page, 'import-preview');

  await dialog.getByRole('radio', { name: 'New 4' }).press('ArrowRight');
  await expect(dialog.getByRole('list', { name: 'Skipped' })).toContainText(
    /Fact 1 already says it.*It was forgotten here/,
  );
  await page.keyboard.press('ArrowRight');
  await expect(dialog.getByRole('list', { name: 'Refused' })).toContainText(
    /••••••••.*It holds a password.*It embeds an image/,
  );
  await expect(dialog).not.toContainText(SECRET);
  await expectAccessible(page);
  await screenshots(page, 'import-refused');
  expect(countIn(db)).toBe(1);

  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText('Imported 4 facts.')).toBeVisible();
  await expect(page.getByText('林晓梅不吃香菜')).toBeVisible();
  expect(countIn(db)).toBe(5);
});

test('includes what was refused on a guess, when asked', async ({ launch, files }) => {
  const db = await storeWith();
  const page = await launch({ db });
  const dialog = await openDialog(page, 'i', 'Import');
  const list = `- Likes tea\n- The build is tagged blue_Zk4T9qW2mX7pL3rDv8Nb5Hc1\n- The password is ${SECRET}\n`;
  await dialog.getByLabel('Or its path').fill(files.write('a.md', list));
  await page.keyboard.press('Enter');
  await dialog.getByRole('radio', { name: 'New 1' }).press('ArrowRight');
  await expect(dialog.getByRole('list', { name: 'Refused' })).toContainText('This is a guess');
  await screenshots(page, 'import-anyway');
  await dialog.getByRole('button', { name: 'Include anyway' }).click();
  await dialog.getByRole('button', { name: 'Import 2 facts' }).click();
  await expect(page.getByText('Imported 2 facts.')).toBeVisible();
  expect(countIn(db)).toBe(2);
});

test('names a fault, and previews again a file that changed after its preview', async ({ launch, files }) => {
  const db = await storeWith();
  const page = await launch({ db });
  const dialog = await openDialog(page, 'i', 'Import');
  await dialog.getByLabel('Or its path').fill(files.write('a.csv', 'name\ntea'));
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('No column is headed "content"');
  files.write('a.csv', 'content\ntea');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('button', { name: 'Import 1 fact' })).toBeFocused();
  files.write('a.csv', 'content\ntea\nmilk');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('has changed since the preview');
  await expect(dialog.getByRole('button', { name: 'Import 2 facts' })).toBeVisible();
  expect(countIn(db)).toBe(0);
});

test('shows progress, stops when cancelled, and offers the rest', async ({ launch, files }) => {
  const total = 8_000;
  const db = await storeWith();
  const page = await launch({ db });
  const dialog = await openDialog(page, 'i', 'Import');
  await files.choose(
    page,
    files.write('jars.md', Array.from({ length: total }, (_, n) => `- Jar ${n} is full\n`).join('')),
  );
  await dialog.getByRole('button', { name: 'Import 8,000 facts' }).click();
  await expect(dialog.getByRole('progressbar', { name: 'Importing' })).toHaveAttribute(
    'aria-valuenow',
    /[1-9]/,
  );
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(dialog).toContainText('This is what is left.');
  const left = (total - Number(countIn(db))).toLocaleString('en');
  await expect(dialog.getByRole('button', { name: `Import ${left} facts` })).toBeVisible();
  await screenshots(page, 'import-stopped');
});

test('takes a dropped file, and in a browser says what to do with a large one', async ({ launch, host }) => {
  const page = await launch({ db: await storeWith('Likes tea') });
  await expect(page.getByText('Likes tea')).toBeVisible();
  const drop = (text: string): Promise<unknown> =>
    page.evaluate(`{
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([${text}], 'MEMORY.md'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }`);
  await drop(JSON.stringify('Likes tea\n§\nRows on Sundays'));
  const dialog = page.getByRole('dialog', { name: 'Import MEMORY.md' });
  await expect(dialog).toContainText(/Hermes notes.*Rows on Sundays/);
  if (host === 'electron') return;
  await dialog.getByRole('button', { name: 'Back' }).click();
  await drop(`'a'.repeat(${LIMITS.uploadBytes + 1})`);
  await expect(page.getByRole('alert')).toContainText('give its path');
});

test('exports with secrets masked until asked', async ({ launch, files }) => {
  const page = await launch({ db: await storeWith('=1+1', `The wifi password is ${SECRET}`) });
  const dialog = await openDialog(page, 'e', 'Export');
  await expect(dialog).toContainText('An archive is not masked');
  await expectAccessible(page);
  await screenshots(page, 'export-archive');
  await dialog.getByRole('radio', { name: 'Archive' }).press('ArrowDown');
  await expectAccessible(page);
  await screenshots(page, 'export-csv');
  expect(readFileSync(await files.save(page, 'out.csv'), 'utf8')).toBe(
    "\ufeffcontent,category,tags,valid_from\n'=1+1,general,,\nThe wifi password is ••••••••,general,,\n",
  );
  await expect(page.getByText(/Exported 2 facts to .*, 1 with a secret masked/)).toBeVisible();

  await page
    .getByRole('button', { name: /memory_store\.db/ })
    .first()
    .click();
  await page.getByRole('menuitem', { name: 'Export…' }).click();
  await dialog.getByText('Markdown').click();
  await dialog.getByText('Include secrets').click();
  expect(readFileSync(await files.save(page, 'out.md'), 'utf8')).toContain(
    `- The wifi password is ${SECRET}`,
  );
});

test('restores an exported archive on a machine that has no memory yet', async ({
  launch,
  files,
  home,
  host,
  app,
}) => {
  const from = Store.open(await storeWith('Nora lives in Ghent'));
  await from.write((tx) => change(tx, { factId: 1, content: 'Nora lives in Turin' }));
  const records = readRecords(from);
  from.close();
  let page = await launch({ db: from.path });
  await openDialog(page, 'e', 'Export');
  const archive = await files.save(page, 'backup.json');

  page = await launch();
  await expect(page.getByText('Welcome to Palimpsest')).toBeVisible();
  if (host === 'electron')
    await app
      .electron()
      .evaluate(({ Menu }) => Menu.getApplicationMenu()?.getMenuItemById('import')?.click());
  else await openDialog(page, 'i', 'Import');
  await expect(page.getByLabel('Into')).toHaveValue(join(home, 'memory_store.db'));
  await files.choose(page, archive);
  await expect(page.getByRole('dialog')).toContainText('2 versions and 1 tombstone');
  await screenshots(page, 'import-restore');
  await page.getByRole('button', { name: 'Restore 1 fact' }).click();
  await expect(page.getByRole('main').getByText('Nora lives in Turin')).toBeVisible();
  const into = Store.open(join(home, 'memory_store.db'));
  expect(readRecords(into)).toEqual(records);
  into.close();
});
