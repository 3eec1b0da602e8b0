import type { Locator, Page } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { change, forget, update } from '../../electron/sources/facts/store/index.ts';
import { outside } from '../../electron/sources/facts/store/testing/stores.ts';
import { agentAdds, agentWrites, livedStore } from '../../electron/testing/lived-store.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factPanel, factRows, openFact, travelTo } from '../support/window.ts';

const textOf = (page: Page): Locator => page.getByRole('dialog').locator('textarea');

const versionsOf = (db: string, factId: number): unknown[] =>
  outside(db, (sql) =>
    sql.prepare('SELECT content, status FROM fact_versions WHERE fact_id = ? ORDER BY seq').raw().all(factId),
  );

async function draft(page: Page, fact: string, text: string): Promise<Locator> {
  await button(await openFact(page, fact), 'Edit').click();
  await textOf(page).fill(text);
  return page.getByRole('dialog');
}

test('asks whether it changed or was wrong, and a change leaves the past alone', async ({
  launch,
  folder,
}) => {
  const page = await launch({ db: await livedStore(folder) });
  const dialog = await draft(page, 'Billing', 'Billing uses Dragonfly');
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('Choose one');
  await page.keyboard.press('Space');
  await expect(dialog.getByRole('radio', { name: 'It changed' })).toBeChecked();
  await dialog.getByLabel('True since').fill('2025-08-01');
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('2025-09-01');

  await dialog.getByLabel('True since').fill('2025-11-01');
  await expectAccessible(page);
  await screenshots(page, 'editor');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(factRows(page, 'Billing')).toContainText('Dragonfly');
  await travelTo(page, '2025-10-01');
  await expect(factRows(page, 'Billing')).toContainText('Valkey');
});

test('a correction rewrites the past, and Undo and Revert take edits back', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  const dialog = await draft(page, 'Billing', 'Billing uses KeyDB');
  await dialog.getByText('It was wrong').click();
  await dialog.getByLabel('Tags').fill('money');
  await button(dialog, 'Save').click();
  await expect(factPanel(page)).toContainText('money');
  await travelTo(page, '2025-10-01');
  await expect(factRows(page, 'Billing')).toContainText('KeyDB');
  await button(page, 'Back to today').click();

  await page.keyboard.press('ControlOrMeta+z');
  await expect(factRows(page, 'Billing')).toContainText('Valkey');
  await expect(factPanel(page)).not.toContainText('money');

  await page.keyboard.press('r');
  await expect(dialog.getByRole('insertion')).toHaveText('Redis');
  await screenshots(page, 'revert');
  await page.keyboard.press('Enter');
  await expect(factRows(page, 'Billing')).toContainText('Redis');
  expect(versionsOf(db, 1)).toEqual([
    ['Billing uses Redis', 'current'],
    ['Billing uses Valkey', 'corrected'],
  ]);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByText('Undone: reverting fact #1')).toBeVisible();
  await expect(factRows(page, 'Billing')).toContainText('Valkey');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByText('There is nothing to undo here')).toBeVisible();
});

test('adds, rates, ends and resumes, with the screen checking as you type', async ({ launch, folder }) => {
  const page = await launch({ db: await livedStore(folder) });
  const dialog = page.getByRole('dialog');
  await button(page, 'Add fact').click();
  await textOf(page).fill('The router password is hunter2-x9');
  await expect(dialog.getByRole('alert')).toContainText('This cannot be saved');
  await expect(button(dialog, 'Add')).toBeDisabled();
  await screenshots(page, 'editor-screened');
  await textOf(page).fill('Billing uses Redis');
  await button(dialog, 'Add').click();
  await expect(dialog).toContainText('Fact #1 said this before');

  await textOf(page).fill('The router is in the attic');
  await button(dialog, 'Add').click();
  await expect(factPanel(page)).toContainText('The router is in the attic');
  await button(factPanel(page), 'Helpful').click();
  await expect(factRows(page, 'attic')).toContainText('0.55');
  await button(factPanel(page), 'Unhelpful').click();
  await expect(factRows(page, 'attic')).toContainText('0.45');

  await button(factPanel(page), 'End').click();
  await button(dialog, 'End').click();
  await expect(factRows(page, 'attic')).toHaveCount(0);
  await expect(factPanel(page)).toContainText('until some time before');
  await button(factPanel(page), 'Resume').click();
  await button(dialog, 'Resume').click();
  await expect(factRows(page, 'attic')).toBeVisible();
});

test('a draft survives the agent’s writes, and both texts are shown when it got there first', async ({
  launch,
  folder,
}) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  const dialog = await draft(page, 'keeps bees', 'Nora keeps bees and hens');
  await dialog.getByText('It changed').click();
  await agentAdds(db, 'Nora is learning Czech');
  await expect(page.getByText('learning Czech')).toBeAttached();
  await expect(button(dialog, 'Save')).toBeEnabled();

  await agentWrites(db, (tx) => change(tx, { factId: 2, content: 'Nora keeps goats' }));
  await expect(dialog.getByRole('insertion')).toHaveText('goats');
  await expect(textOf(page)).toHaveValue('Nora keeps bees and hens');
  await expect(button(dialog, 'Save')).toBeDisabled();
  await screenshots(page, 'editor-conflict');
  await button(dialog, 'Keep my draft').click();
  await button(dialog, 'Save').click();
  await expect(factRows(page, 'Nora keeps bees and hens')).toBeVisible();
  expect(versionsOf(db, 2)).toContainEqual(['Nora keeps goats', 'changed']);

  await draft(page, 'Billing', 'Billing is outsourced');
  await agentWrites(db, (tx) => forget(tx, [1]));
  await expect(dialog).toContainText('This fact was forgotten while you had it open');
  await button(dialog, 'Keep my draft').click();
  await page.keyboard.press('Escape');
  await expect(dialog).toContainText('Your draft is not saved');
  await button(dialog, 'Add').click();
  await expect(factRows(page, 'Billing is outsourced')).toBeVisible();
});

test('a draft takes over the agent’s labels, and only a real clash is asked about', async ({
  launch,
  folder,
}) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  const dialog = await draft(page, 'Billing', 'Billing uses KeyDB');
  await dialog.getByText('It changed').click();
  await expect(dialog).toContainText('restarts its trust');
  await dialog.getByLabel('Tags').fill('billing, mine');
  await agentWrites(db, (tx) =>
    update(tx, { factId: 1, tags: 'billing, cache, theirs', keywords: ['store'] }),
  );
  await expect(dialog.getByLabel('Tags')).toHaveValue('billing, theirs, mine');
  await screenshots(page, 'editor-merged');

  await dialog.getByRole('button', { name: 'Category' }).click();
  await page.getByRole('option', { name: 'General' }).click();
  await agentWrites(db, (tx) => update(tx, { factId: 1, category: 'tool' }));
  await expect(dialog).toContainText('Its category is now Tool');
  await screenshots(page, 'editor-clash');
  await button(dialog, 'Keep my draft').click();
  await button(dialog, 'Save').click();
  await expect(factRows(page, 'KeyDB')).toBeVisible();
  expect(
    outside(db, (sql) => sql.prepare('SELECT category, tags FROM facts WHERE fact_id = 1').get()),
  ).toEqual({
    category: 'general',
    tags: expect.stringMatching(/^billing, theirs, mine\n.*store/),
  });
});

test('asks before a save that would do something else, and refuses a day that was mistyped', async ({
  launch,
  folder,
}) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  const dialog = await draft(page, 'early meetings', 'Nora dislikes early meetings');
  await expect(dialog).toContainText('earlier days stay undetermined');
  await dialog.getByText('It changed').click();
  await dialog.getByLabel('True since').fill('0026-10-01');
  await textOf(page).fill('Nora likes early meetings');
  await button(dialog, 'Save').click();
  await expect(dialog).toContainText('its year is 0026');

  await dialog.getByLabel('True since').fill('2025-10-01');
  await textOf(page).fill('Nora dislikes early meetings');
  await button(dialog, 'Save').click();
  await expect(dialog).toContainText('The text is the same');
  await screenshots(page, 'editor-same-text');
  await textOf(page).fill('Nora keeps bees');
  await button(dialog, 'Save').click();
  await expect(dialog).toContainText('Fact #2 already says that');
  expect(versionsOf(db, 7)).toEqual([['Nora dislikes early meetings', 'current']]);
  await button(dialog, 'End this fact').click();
  await expect(factRows(page, 'early meetings')).toHaveCount(0);
  await button(page, 'Undo').click();
  await expect(page.getByText('Undone: ending fact #7')).toBeVisible();

  await travelTo(page, '2025-06-15');
  const day = page.getByLabel('Day', { exact: true });
  await day.press('Enter');
  await day.focus();
  await page.keyboard.type('03022999');
  await page.keyboard.press('Enter');
  await expect(page.getByText('must not be in the future')).toBeVisible();
  await expect(day).toHaveValue('2025-06-15');
});

test('a locked file keeps the draft, and a retry applies it once', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  const dialog = await draft(page, 'early meetings', 'Nora dislikes all meetings');
  await dialog.getByText('It changed').click();
  const writer = new Sqlite(db).exec('BEGIN IMMEDIATE');
  try {
    await button(dialog, 'Save').click();
    await expect(dialog.getByRole('alert')).toContainText(/busy|lock/i);
  } finally {
    writer.close();
  }
  await expect(textOf(page)).toHaveValue('Nora dislikes all meetings');
  await button(dialog, 'Save').click();
  await expect(factRows(page, 'all meetings')).toBeVisible();
  expect(versionsOf(db, 7)).toHaveLength(2);
});
