import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../electron/testing/hermes.ts';
import { livedStore } from '../../electron/testing/lived-store.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factRows, openView } from '../support/window.ts';

const FOODS =
  'Shop: apple, banana, bean, butter, cake, cheese, cherry, corn, egg, garlic, lemon, milk, onion';
const LEVELS = 'DEBUG is for developers\nINFO is the default\nERROR pages whoever is on call';

test('a fact is saved against a guess by its button alone, and never against a certainty', async ({
  launch,
  folder,
}) => {
  const page = await launch({ db: await livedStore(folder) });
  await button(page, 'Add fact').click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('textarea').fill('The wifi password is Heron99');
  await expect(dialog).toContainText('This cannot be saved');
  await expect(button(dialog, 'Save anyway')).toHaveCount(0);

  await dialog.locator('textarea').fill(FOODS);
  await expect(button(dialog, 'Save anyway')).toBeVisible();
  await expect(button(dialog, 'Add')).toBeDisabled();
  await dialog.getByLabel('Keywords').fill('x'.repeat(41));
  await expect(dialog).toContainText('A fact keeps 12 keywords');
  await screenshots(page, 'save-anyway');
  await dialog.getByLabel('Keywords').fill('groceries');
  await button(dialog, 'Save anyway').click();
  await expect(factRows(page, 'Shop:')).toBeVisible();
});

test('a note that only looks like a log is saved anyway', async ({ launch, home }) => {
  writeFiles(home, { 'config.yaml': '', 'memories/MEMORY.md': 'Likes tea' });
  const page = await launch();
  await openView(page, 'Notes');
  await button(page, 'Add note').click();
  await page.getByRole('dialog').locator('textarea').fill(LEVELS);
  await expect(button(page, 'Save anyway')).toBeVisible();
  await screenshots(page, 'note-anyway');
  await button(page, 'Save anyway').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(readFileSync(join(home, 'memories/MEMORY.md'), 'utf8')).toContain(LEVELS);
});
