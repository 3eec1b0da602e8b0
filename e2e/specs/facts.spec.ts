import { add } from '../../electron/sources/facts/store/index.ts';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { agentAdds, agentWrites, livedStore } from '../../electron/testing/lived-store.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factPanel, factRows, factTable, openFact, openView, searchBox } from '../support/window.ts';

test('searches as you type, whatever is typed', async ({ launch, folder }) => {
  const page = await launch({ db: await livedStore(folder) });
  await expect(factRows(page)).toHaveCount(8);
  await expect(searchBox(page)).toBeFocused();

  for (const query of ['C++', "don't", '09:30']) {
    await searchBox(page).fill(query);
    await expect(factTable(page)).toHaveAttribute('aria-busy', 'false');
    await expect(factRows(page).first()).toContainText('build-07');
  }
  await searchBox(page).fill('绿茶');
  await expect(factRows(page).locator('mark')).toHaveText('绿茶');
  await searchBox(page).fill('lighthouse');
  await expect(factRows(page).locator('mark', { hasText: 'lighthouse' })).toBeInViewport({ ratio: 1 });

  await searchBox(page).fill('"zzqx* NEAR( \\');
  await expect(page.getByText('Nothing matches')).toBeVisible();
  await searchBox(page).fill('x'.repeat(4001));
  await expect(page.getByRole('alert')).toContainText('over the limit of 4,000 characters');
  await page.keyboard.press('Escape');
  await expect(factRows(page)).toHaveCount(8);
});

test('sorts and filters', async ({ launch, folder }) => {
  const page = await launch({ db: await livedStore(folder) });
  const trust = factTable(page).getByRole('columnheader', { name: 'Trust' });
  await button(trust, 'Trust').click();
  await expect(trust).toHaveAttribute('aria-sort', 'descending');
  await button(trust, 'Trust').click();
  await button(trust, 'Trust').click();
  await expect(trust).not.toHaveAttribute('aria-sort');
  await button(trust, 'Trust').click();
  await button(trust, 'Trust').click();
  await expect(trust).toHaveAttribute('aria-sort', 'ascending');
  await expect(factRows(page).first()).toContainText('build-07');

  const filter = async (menu: string, choice: string): Promise<void> => {
    await page.getByRole('button', { name: menu, exact: true, expanded: false }).first().click();
    await page.getByRole('menu').getByText(choice, { exact: true }).click();
    if (menu === 'Category' || menu === 'Source') await page.keyboard.press('Escape');
    await expect(page.getByRole('menu')).toBeHidden();
  };
  await filter('Source', 'Slack');
  await expect(factRows(page)).toHaveCount(3);
  await filter('Category', 'Project');
  await expect(factRows(page)).toHaveCount(2);
  await button(page, 'Clear filters').click();
  await filter('Trust', 'Below 0.30');
  await expect(factRows(page)).toHaveText([/build-07/]);
  await button(page, 'Clear filters').click();
  await filter('Ended', 'Ended only');
  await expect(factRows(page)).toHaveText([/The office is in Ghent.*Ended/]);
  await expect(page.getByRole('status').getByText('1 found')).toBeVisible();
  await page.keyboard.press('i');
  await expect(factRows(page)).toHaveCount(8);
});

test('keeps a selection through the agent’s writes, and acts on it in bulk', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  await openFact(page, 'Nora keeps bees');
  await page.keyboard.press('x');
  await factRows(page, 'early meetings').locator('[data-column=select]').click();

  await agentAdds(db, 'Nora is learning Czech');
  await expect(factRows(page).first()).toContainText('learning Czech');
  await expect(factTable(page).getByRole('row', { selected: true })).toHaveText([
    /early meetings/,
    /keeps bees/,
  ]);
  await expect(factPanel(page)).toContainText('Nora keeps bees');
  await expectAccessible(page);
  await screenshots(page, 'facts-selected');

  const bar = page.getByRole('region', { name: 'Selected entries' });
  await button(bar, 'Label').click();
  await page.getByRole('menuitem', { name: 'Add a tag' }).click();
  await page.getByRole('textbox', { name: 'Tag' }).fill('personal');
  await page.keyboard.press('Enter');
  await expect(factPanel(page)).toContainText('personal');

  await button(bar, 'End…').click();
  await button(page.getByRole('dialog', { name: 'End 2 facts' }), 'End').click();
  await expect(factRows(page, 'Nora')).toHaveCount(1);
  await expect(bar).toBeHidden();
  await button(page, 'Undo').click();
  await expect(factRows(page, 'Nora')).toHaveCount(3);
});

test('draws only the rows in sight of a long list, and selects beyond them', async ({ launch }) => {
  const db = scratchStoreFile();
  await agentWrites(db, (tx) => {
    for (let shelf = 1; shelf <= 1500; shelf++) add(tx, { content: `shelf ${shelf} is full` });
  });
  const page = await launch({ db });
  await expect(factTable(page)).toHaveAttribute('aria-rowcount', '1501');
  await page.keyboard.press('ArrowDown');
  await expect(factPanel(page)).toContainText('shelf 1500 is full');

  await page.keyboard.press('Shift+End');
  await expect(factPanel(page)).toContainText('shelf 1 is full');
  await expect(factRows(page, 'shelf 1 is full')).toBeInViewport();
  await expect(page.getByText('1,500 selected')).toBeVisible();
  expect(await factRows(page).count()).toBeLessThan(50);

  await searchBox(page).fill('777');
  await expect(factRows(page).first()).toContainText('shelf 777 is full');
});

test('a fact opened from another view scrolls into sight, however far down it is', async ({ launch }) => {
  const db = scratchStoreFile();
  await agentWrites(db, (tx) => {
    add(tx, { content: 'The cellar password is quillfen-x91' });
    for (let shelf = 1; shelf <= 400; shelf++) add(tx, { content: `shelf ${shelf} is full` });
  });
  const page = await launch({ db });
  await openView(page, 'Quarantine');
  await button(page, 'Show fact #1').click();
  await expect(factRows(page, 'The cellar password')).toBeInViewport();
});
