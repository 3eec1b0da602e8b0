import type { Page } from '@playwright/test';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, openFact } from '../support/window.ts';

/** From the sheet of shortcuts. */
async function keysInSight(page: Page): Promise<string[]> {
  await button(page, 'Keyboard shortcuts').click();
  const sheet = page.getByRole('dialog', { name: 'Keyboard shortcuts' });
  await expect(sheet).toBeVisible();
  const keys = await sheet.getByRole('definition').allTextContents();
  await page.keyboard.press('Escape');
  await expect(sheet).toBeHidden();
  return keys;
}

test('every view in the sidebar is accessible, and gives no key two meanings', async ({ launch }) => {
  test.slow();
  const page = await launch();
  await button(page, 'Explore a sample memory').click();
  await openFact(page, 'The order service stores');
  const entries = await page.getByRole('navigation').locator('[data-view]').all();
  expect(entries.length).toBeGreaterThan(5);

  for (const entry of entries) {
    const view = await entry.getAttribute('data-view');
    await test.step(`${view}`, async () => {
      await entry.click();
      await expect(entry).toHaveAttribute('aria-current', 'page');
      await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
      await expect(page.getByRole('status').filter({ hasText: /^[\w ]+…$/ })).toHaveCount(0);
      await expectAccessible(page);
      await screenshots(page, `view-${view}`);
      const keys = await keysInSight(page);
      expect(keys).toEqual([...new Set(keys)]);
    });
  }
});
