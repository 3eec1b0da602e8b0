import { expect, type Locator, type Page } from '@playwright/test';

export const factTable = (page: Page): Locator => page.getByRole('grid', { name: 'Memory', exact: true });

/** The table's rows in sight, without its header. */
export const factRows = (page: Page, text?: string): Locator =>
  factTable(page).locator('[role=row][aria-selected]', text ? { hasText: text } : {});

export const factPanel = (page: Page): Locator =>
  page.getByRole('complementary', { name: 'Fact', exact: true });

export const searchBox = (page: Page): Locator => page.getByRole('searchbox', { name: 'Search memory' });

export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole('button', { name, exact: true });

export async function openFact(page: Page, text: string): Promise<Locator> {
  await factRows(page, text).and(page.locator('[id*="fact:"]')).click();
  await expect(factPanel(page)).toHaveAttribute('aria-busy', 'false');
  await expect(button(factPanel(page), 'Forget')).toBeVisible();
  return factPanel(page);
}

export const openView = (page: Page, title: string): Promise<void> =>
  page
    .getByRole('navigation')
    .getByRole('button', { name: new RegExp(`^${title}`) })
    .click();

export async function travelTo(page: Page, day: string): Promise<void> {
  await page.getByLabel('Day', { exact: true }).fill(day);
  await expect(factTable(page)).toHaveAttribute('aria-busy', 'false');
}

/** Passes the guard of an open forget dialog. Returns the receipt. */
export async function confirmForget(page: Page): Promise<Locator> {
  // Confirming during the search erases nothing if it then finds copies.
  await expect(page.getByRole('region', { name: 'Elsewhere' })).toHaveAttribute('aria-busy', 'false');
  await page.getByLabel('Type “forget” to confirm').fill('forget');
  await button(page, 'Forget for good').click();
  const receipt = page.getByRole('dialog', { name: 'Receipt' });
  await expect(receipt).toBeVisible();
  return receipt;
}
