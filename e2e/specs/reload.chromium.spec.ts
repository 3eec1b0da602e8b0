import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { livedStore } from '../../electron/testing/lived-store.ts';
import { expect, test } from '../support/fixtures.ts';
import { tapSocket } from '../support/socket.ts';
import { factPanel, factRows, openFact, openView, searchBox, travelTo } from '../support/window.ts';

const title = (page: Page) => page.getByRole('heading', { level: 1 });

function noteIn(home: string, note: string): void {
  mkdirSync(join(home, 'memories'), { recursive: true });
  writeFileSync(join(home, 'config.yaml'), 'memory: {}\n');
  writeFileSync(join(home, 'memories/MEMORY.md'), note);
}

test('a reload keeps the search, day and open fact, with no text in the browser’s keeping', async ({
  launch,
  folder,
}) => {
  const page = await launch({ db: await livedStore(folder) });
  const { calls } = await tapSocket(page);
  await travelTo(page, '2025-06-01');
  await searchBox(page).fill('Redis');
  await openFact(page, 'Billing uses Redis');
  await expect.poll(() => calls.some((call) => /tabs\.keep .*Redis/.test(call))).toBe(true);
  await page.waitForFunction('history.state.place.ref');
  await page.reload();
  await expect(searchBox(page)).toHaveValue('Redis');
  await expect(page.getByLabel('Day', { exact: true })).toHaveValue('2025-06-01');
  await expect(factPanel(page)).toContainText('Billing uses');
  expect(
    await page.evaluate('JSON.stringify([location.href, history.state, localStorage, sessionStorage])'),
  ).not.toMatch(/Redis|Billing/);
});

test('a reload keeps the profile, and Back and Forward follow views and profiles', async ({
  launch,
  home,
}) => {
  noteIn(home, 'Keeps bees');
  noteIn(join(home, 'profiles/work'), 'Ships on Fridays');
  const page = await launch();
  await expect(factRows(page)).toHaveText([/Keeps bees/]);
  await page.keyboard.press('Escape');
  await page.keyboard.type('gp');
  await page
    .getByRole('group', { name: 'work' })
    .getByText(/Notes and skills|no facts/)
    .click();
  await expect(factRows(page)).toHaveText([/Fridays/]);
  await openView(page, 'Quarantine');
  await page.reload();
  await expect(title(page)).toHaveText('Quarantine');
  await page.goBack();
  await expect(factRows(page)).toHaveText([/Fridays/]);
  await page.goBack();
  await expect(factRows(page)).toHaveText([/Keeps bees/]);
  await page.goForward();
  await expect(factRows(page)).toHaveText([/Fridays/]);
});

test('a draft asks before the page is left', async ({ launch, folder }) => {
  const page = await launch({ db: await livedStore(folder) });
  await page.getByRole('button', { name: /^Add fact/ }).click();
  await page.keyboard.type('Nora rows');
  const asked = page.waitForEvent('dialog');
  await page.evaluate('setTimeout(() => location.reload())');
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
  await expect(page.getByRole('dialog').locator('textarea')).toHaveValue('Nora rows');
});
