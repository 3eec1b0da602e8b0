import { chmodSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { add, readEntities } from '../../electron/sources/facts/store/index.ts';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { agentAdds, agentWrites } from '../../electron/testing/lived-store.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factPanel, openFact, openView } from '../support/window.ts';

const SECRET = 'Quillfen47x';

/** Invented. */
const FACTS: [string, ...string[]][] = [
  ['Nora Vance dislikes early meetings'],
  ['Nora Vance keeps bees on the roof of the old library'],
  [
    `Nora Vance said that ${'the changelog is read aloud and the migration is rehearsed on a copy, '.repeat(8)}always`,
  ],
  ['Nora Vance 每天早上喜欢喝一杯绿茶，下午不喝咖啡', '绿茶'],
  ['تفضل ليلى الاجتماعات في الصباح الباكر', 'ليلى'],
  ['The rota is kept by Nonny', 'Nonny'],
  ['Project Marrowgate aka Lantern ships in spring'],
  [`The router password is "${SECRET}"`],
];

async function namedStore(): Promise<string> {
  const db = scratchStoreFile();
  await agentWrites(db, (tx) => FACTS.map(([content, ...entities]) => add(tx, { content, entities })));
  return db;
}

const names = (page: Page): Locator => page.getByRole('listbox', { name: 'Names' }).getByRole('option');
const itsFacts = (page: Page): Locator => page.getByRole('list', { name: 'Its facts' }).getByRole('button');
const heading = (page: Page, name: string): Locator => page.getByRole('heading', { name, exact: true });

test('lists names with their facts, masks a secret one, and follows the agent', async ({ launch }) => {
  const db = await namedStore();
  const page = await launch({ db });
  await button(await openFact(page, 'Marrowgate'), 'Project Marrowgate').click();
  await expect(heading(page, 'Project Marrowgate')).toBeVisible();
  await expect(itsFacts(page)).toHaveCount(1);

  await names(page).filter({ hasText: '••••••••' }).click();
  await expect(itsFacts(page)).toContainText('Withheld');
  expect(await page.content()).not.toContain(SECRET);

  await page.keyboard.press('/');
  await page.keyboard.type('lant');
  await expect(names(page)).toHaveText([/Project Marrowgate.*Lantern/]);
  await page.keyboard.type('zz');
  await expect(heading(page, 'Nothing matches')).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(heading(page, 'Nora Vance')).toBeVisible();

  await agentAdds(db, 'Nora Vance cycles to work');
  await expect(itsFacts(page)).toHaveCount(5);
  await expectAccessible(page);
  await screenshots(page, 'entities');
  await itsFacts(page).filter({ hasText: 'cycles' }).click();
  await expect(factPanel(page)).toContainText('Nora Vance cycles to work');
});

test('joins, renames and deletes a name by keyboard, and keeps its facts', async ({ launch }) => {
  const db = await namedStore();
  const page = await launch({ db });
  await openView(page, 'Names');
  await expect(heading(page, 'Nora Vance')).toBeVisible();
  const dialog = page.getByRole('dialog');

  await page.keyboard.press('a');
  await dialog.getByLabel('Alias').fill('nonny');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('cannot be undone');
  await expect(page.locator('[role=option]', { hasText: /^Nonny/ })).toHaveCount(1);
  await expectAccessible(page);
  await screenshots(page, 'entities-join');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('button', { name: 'Join them' })).toBeDisabled();
  await page.keyboard.type('join');
  await page.keyboard.press('Enter');
  await expect(itsFacts(page)).toHaveCount(5);

  await page.keyboard.press('e');
  await dialog.getByLabel('Name').fill('Project Marrowgate');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('That name is taken');
  await dialog.getByLabel('Name').fill('Eleanor Vance');
  await page.keyboard.press('Enter');
  await expect(heading(page, 'Eleanor Vance')).toBeVisible();
  await expect(names(page).first()).toContainText('nonny · Nora Vance');
  await screenshots(page, 'entities-aliases');

  await page.getByRole('button', { name: 'Remove the alias nonny' }).click();
  await expect(names(page).first()).not.toContainText('nonny');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(names(page).first()).toContainText('nonny');

  await page.keyboard.press('Backspace');
  await expect(button(dialog, 'Delete the name')).toBeDisabled();
  await page.keyboard.type('delete');
  await screenshots(page, 'entities-delete');
  await page.keyboard.press('Enter');
  await expect(names(page)).toHaveCount(4);
  const left = await agentWrites(db, (tx) => ({
    names: readEntities(tx.store).map(({ name }) => name),
    facts: tx.sql.value('SELECT count(*) FROM facts'),
  }));
  expect(left).toEqual({ names: ['绿茶', 'ليلى', 'Project Marrowgate', SECRET], facts: FACTS.length });
});

test('explains an empty list, and offers no edit of a read-only file', async ({ launch }) => {
  let page = await launch({ db: scratchStoreFile() });
  await openView(page, 'Names');
  await expect(heading(page, 'No names yet')).toBeVisible();

  const db = await namedStore();
  chmodSync(db, 0o400);
  page = await launch({ db });
  await openView(page, 'Names');
  await expect(page.getByRole('button', { name: /^Rename/ })).toBeDisabled();
});
