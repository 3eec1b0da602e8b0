import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { plantShop } from '../../electron/engine/subject/testing/shop.ts';
import { notesText, writeFiles } from '../../electron/testing/hermes.ts';
import { lacksModels, testModels } from '../../electron/testing/needs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { filesHolding } from '../support/files-holding.ts';
import { expect, test } from '../support/fixtures.ts';
import { saveAs } from '../support/save-as.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, confirmForget, openView } from '../support/window.ts';

test('a customer is found, exported, forgotten and watched for', async ({
  launch,
  home,
  folder,
  host,
  app,
}) => {
  await plantShop(home);
  const page = await launch({ env: { HOME: folder } });
  await openView(page, 'Forget');
  await page.getByText('Person or topic').click();
  await screenshots(page, 'subject-empty');
  await button(page, 'Pick an author').click();
  await page.getByRole('menuitem', { name: 'Hannah Weiss' }).click();
  await expect(button(page, 'Stop searching for Hanni')).toBeVisible();
  const sameTurns = page.getByRole('region', { name: 'Written by the same turns' });
  await expect(sameTurns.getByRole('checkbox')).not.toBeChecked();
  await expectAccessible(page);
  await screenshots(page, 'subject-found');
  await sameTurns.getByText('Fact #2').click();
  await page.getByRole('region', { name: 'Turns that name them' }).scrollIntoViewIfNeeded();
  await screenshots(page, 'subject-turns');

  await button(page, 'Export…').click();
  await expect(page.getByRole('dialog')).toContainText('She is allergic to walnuts');
  await expect(page.getByRole('dialog')).not.toContainText('Tom Baker');
  await screenshots(page, 'subject-export');
  const exported = readFileSync(await saveAs({ page, host, app }, join(folder, 'data.txt')), 'utf8');
  expect([exported.includes('allergic to walnuts'), exported.includes('Tom Baker')]).toEqual([true, false]);

  await button(page, 'Forget…').click();
  await expect(button(page, 'Stop searching for DE4471902835')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'subject-confirm');
  const receipt = await confirmForget(page);
  await expect(receipt).toContainText('These wordings were found nowhere');
  await screenshots(page, 'subject-receipt');
  await button(receipt, 'Done').click();
  await expect(page.getByRole('main')).not.toContainText('Hannah Weiss');
  expect(filesHolding(home, 'walnuts')).toEqual([]);

  writeFiles(home, { 'memories/USER.md': 'Is friends with Hannah Weiss' });
  await expect(page.getByText('Forgotten text has come back.')).toBeVisible();
  await page.getByRole('radiogroup', { name: 'Part of forget' }).getByText('Forgotten').click();
  await screenshots(page, 'subject-watches');
  await button(page, 'Stop watching').click();
  await expect(page.getByText('Forgotten text has come back.')).toBeHidden();
});

test('with models, a topic in other words is suggested, and the receipt lists what is still close', async ({
  launch,
  home,
}) => {
  test.skip(lacksModels());
  writeFiles(home, {
    'memories/USER.md': notesText(
      'Picks up medication at the corner shop',
      'Takes sertraline 50 mg every morning',
    ),
  });
  const page = await launch({ env: { PALIMPSEST_MODELS: testModels } });
  await openView(page, 'Forget');
  await page.getByText('Person or topic').click();
  await page.getByLabel('Name or topic').fill('medication');
  await page.keyboard.press('Enter');
  const close = page.getByRole('region', { name: 'Close in meaning' });
  await expect(close).toContainText('sertraline', { timeout: 40_000 });
  await expect(close.getByRole('checkbox', { checked: true })).toHaveCount(0);
  await screenshots(page, 'subject-close');

  await button(page, 'Forget…').click();
  const receipt = await confirmForget(page);
  const stillClose = receipt.getByRole('region', { name: 'Still close in meaning' });
  await expect(stillClose).toContainText('sertraline', { timeout: 40_000 });
  await screenshots(page, 'subject-still-close');
  expect(filesHolding(home, 'medication')).toEqual([]);
});
