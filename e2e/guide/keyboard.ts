import { expect, type Locator, type Page } from '@playwright/test';
import { button } from '../support/window.ts';

/** More than a person would bear. */
const MOST_TABS = 40;

const hasFocus = (control: Locator): Promise<boolean> =>
  control.evaluate((element) => element.matches(':focus-within'));

export async function tabTo(control: Locator): Promise<void> {
  await expect(control).toBeEnabled();
  for (let tabs = 0; tabs < MOST_TABS && !(await hasFocus(control)); tabs++)
    await control.page().keyboard.press('Tab');
  expect(await hasFocus(control), `Tab reaches ${control}`).toBe(true);
}

export async function press(control: Locator, key = 'Enter'): Promise<void> {
  await tabTo(control);
  await control.page().keyboard.press(key);
}

/** Leaves the field that has the focus, if one has, and types a view's keys. */
export async function goTo(page: Page, keys: string, title: string): Promise<void> {
  await expect(page.getByRole('dialog')).toBeHidden();
  const field = page.locator('textarea:focus, input:focus:not([type=checkbox], [type=radio], [type=range])');
  for (let tries = 0; tries < 2 && (await field.count()) > 0; tries++) await page.keyboard.press('Escape');
  await page.keyboard.type(keys);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
}

export async function replaceText(page: Page, text: string): Promise<void> {
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(text);
}

/** Passes the guard of an open forget dialog. Returns the receipt. */
export async function typeForget(page: Page): Promise<Locator> {
  await expect(page.getByRole('region', { name: 'Elsewhere' })).toHaveAttribute('aria-busy', 'false');
  await tabTo(page.getByLabel('Type “forget” to confirm'));
  await page.keyboard.type('forget');
  await press(button(page, 'Forget for good'));
  const receipt = page.getByRole('dialog', { name: 'Receipt' });
  await expect(receipt).toBeVisible();
  return receipt;
}
