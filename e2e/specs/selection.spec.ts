import type { Page } from '@playwright/test';
import { correct } from '../../electron/sources/facts/store/index.ts';
import { runJson } from '../../electron/testing/command.ts';
import { agentWrites, livedStore } from '../../electron/testing/lived-store.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import type { Answer } from '../support/tools.ts';
import { factPanel, factRows, factTable, openFact, searchBox, travelTo } from '../support/window.ts';

const tick = (page: Page, text: string) => factRows(page, text).locator('[data-column=select]').click();
const bar = (page: Page) => page.getByRole('region', { name: 'Selected entries' });
const trusts = async (db: string) =>
  Object.fromEntries(
    (await runJson<Answer>(['--db', db, 'list'])).facts.map(
      (fact: { fact_id: number; trust_score: number }) => [fact.fact_id, fact.trust_score],
    ),
  );

test('keys and the header’s box act on what is in sight', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const before = await trusts(db);
  const page = await launch({ db });
  await tick(page, 'keeps bees');
  await tick(page, 'early meetings');
  await searchBox(page).fill('Billing');
  await expect(bar(page)).toContainText('2 selected, 2 hidden');
  await openFact(page, 'Billing');
  await screenshots(page, 'selection-out-of-sight');
  await page.keyboard.press('-');
  await expect.poll(() => trusts(db)).toEqual({ ...before, 1: expect.closeTo(before[1] - 0.1) });

  const all = factTable(page).getByRole('columnheader').first().locator('label');
  await all.click();
  await expect(bar(page)).toContainText('3 selected');
  await all.click();
  await expect(bar(page)).toContainText('2 selected');
  await searchBox(page).fill('');
  await expect(bar(page).getByRole('status')).toHaveText('2 selected');
});

test('a range does not start from a row of an earlier search', async ({ launch, folder }) => {
  const page = await launch({ db: await livedStore(folder) });
  await searchBox(page).fill('Billing');
  await expect(factRows(page)).toHaveCount(1);
  await tick(page, 'Billing');
  await searchBox(page).fill('');
  await expect(factRows(page)).toHaveCount(8);
  await factRows(page, 'lighthouse').click({ modifiers: ['Shift'] });
  await expect(bar(page).getByRole('status')).toHaveText('2 selected');
});

test('a fact ticked on a past day is edited as it is today', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const before = await trusts(db);
  const page = await launch({ db });
  await travelTo(page, '2025-06-01');
  await tick(page, 'Billing uses Redis');
  await expect(bar(page)).toBeVisible();
  await page.keyboard.press('+');
  await expect.poll(async () => (await trusts(db))[1]).toBeCloseTo(before[1] + 0.05);
});

test('an undetermined match is counted, and keys reach it', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  await agentWrites(db, (tx) => correct(tx, { factId: 7, content: 'Nora dislikes late meetings' }));
  const page = await launch({ db });
  await travelTo(page, '2025-06-01');
  await searchBox(page).fill('dislikes');
  await expect(page.getByText('0 found, 1 undetermined')).toBeVisible();
  await expect(page.getByText('No match is certain')).toBeVisible();
  await expect(page.getByRole('grid', { name: 'Undetermined entries' })).toContainText('late meetings');
  await page.keyboard.press('Enter');
  await expect(factPanel(page)).toContainText('late meetings');
  await screenshots(page, 'selection-undetermined');

  await searchBox(page).fill('Nora');
  await expect(page.getByText('1 found, 1 undetermined')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(factTable(page)).toBeFocused();
  await expect(factPanel(page)).toContainText('keeps bees');
  await page.keyboard.press('j');
  await expect(page.getByRole('grid', { name: 'Undetermined entries' })).toBeFocused();
  await expect(factPanel(page)).toContainText('late meetings');
  await page.keyboard.press('k');
  await expect(factPanel(page)).toContainText('keeps bees');
});
