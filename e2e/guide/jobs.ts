// The jobs of docs/guide.md, by the keys that it names.

import { expect, type Locator, type Page } from '@playwright/test';
import { expectAccessible } from '../support/accessible.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factRows, factTable } from '../support/window.ts';
import type { Story } from './homes.ts';
import { goTo, press, replaceText, tabTo, typeForget } from './keyboard.ts';

export interface Walk extends Story {
  page: Page;
  name: string;
}

const panelOf = (page: Page): Locator => page.getByRole('complementary', { name: /^(Fact|Note|Skill)$/ });

async function look({ page, name }: Walk, view: string): Promise<void> {
  await expectAccessible(page);
  await screenshots(page, `guide-${view}-${name}`);
}

async function expectOutOfReach(receipt: Locator): Promise<void> {
  await expect(receipt).toContainText(/In a new chat\s*No.*In an old chat, resumed\s*No/);
}

async function find(page: Page, words: string, text: string): Promise<void> {
  await goTo(page, 'gm', 'Memory');
  await page.keyboard.type(`/${words}`);
  await expect(factTable(page)).toHaveAttribute('aria-busy', 'false');
  await expect(factRows(page).first()).toContainText(text);
  await page.keyboard.press('Enter');
  await expect(panelOf(page)).toContainText(text);
  await expect(button(panelOf(page), 'Forget')).toBeVisible();
}

export async function seeWhatItKnows(walk: Walk): Promise<void> {
  const { page, fix } = walk;
  await find(page, fix.words, fix.wrong);
  await look(walk, 'found');
  await page.keyboard.type('d');
  await expect(page.getByLabel('Day', { exact: true })).toBeFocused();
  await page.keyboard.type('01012020');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Held on 1 Jan 2020')).toBeVisible();
  await look(walk, 'past');
  await page.keyboard.type('t');
  await expect(factRows(page).first()).toContainText(fix.wrong);
}

export async function findWhy(walk: Walk): Promise<void> {
  const { page, why } = walk;
  await goTo(page, 'gv', 'Chats');
  await page.keyboard.type(`/${why.words}`);
  await expect(page.getByRole('region', { name: 'Chat' }).locator('mark').first()).toBeVisible();
  await page.keyboard.press('Enter');
  const cause = page.getByRole('listitem').filter({ hasText: why.cause }).last();
  await tabTo(cause.getByRole('button').first());
  await look(walk, 'why');

  await goTo(page, 'gc', 'Recall');
  await expect(page.getByLabel('Message to the agent')).toBeFocused();
  await page.keyboard.type(walk.fix.words);
  await expect(page.getByRole('main')).toContainText(walk.fix.wrong);
  await look(walk, 'recall');
}

export async function fixIt(walk: Walk): Promise<void> {
  const { page, fix, spread } = walk;
  const dialog = page.getByRole('dialog');
  await find(page, fix.words, fix.wrong);
  await page.keyboard.press('e');
  await expect(dialog.locator('textarea')).toBeFocused();
  await replaceText(page, fix.right);
  const changed = dialog.getByRole('radio', { name: /It changed/ });
  if (await changed.count()) await press(changed, 'Space');
  await look(walk, 'edit');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(dialog).toBeHidden();
  await expect(panelOf(page)).toContainText(fix.right);
  await look(walk, 'edited');

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('Correct everywhere');
  await page.keyboard.press('Enter');
  await tabTo(dialog.getByLabel('Old value'));
  await replaceText(page, spread.old);
  await tabTo(dialog.getByLabel('New value'));
  await page.keyboard.type(spread.new);
  await expect(dialog.locator('ins').first()).toHaveText(spread.new);
  await look(walk, 'replace');
  await press(dialog.getByRole('button', { name: /^Replace in/ }));
  await find(page, spread.new, spread.new);
}

export async function forgetIt(walk: Walk): Promise<void> {
  const { page, forget } = walk;
  await find(page, forget, forget);
  await page.keyboard.press('Backspace');
  await expect(page.getByRole('region', { name: 'Elsewhere' })).toHaveAttribute('aria-busy', 'false');
  await press(page.getByRole('checkbox', { name: /^Tick all/ }), 'Space');
  await look(walk, 'forget');
  const receipt = await typeForget(page);
  await expectOutOfReach(receipt);
  await look(walk, 'receipt');
  await press(button(receipt, 'Done'));
  await expect(factRows(page, forget)).toHaveCount(0);
}

export async function forgetAPerson(walk: Walk): Promise<void> {
  const { page, person } = walk;
  await goTo(page, 'gu', 'Forget');
  await expect(page.getByLabel('Name or topic')).toBeFocused();
  await page.keyboard.type(person);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Names them' })).toContainText(person);
  await look(walk, 'person');
  await page.keyboard.press('e');
  await expect(page.getByRole('dialog')).toContainText(person);
  await look(walk, 'export');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Backspace');
  const receipt = await typeForget(page);
  await expectOutOfReach(receipt);
  await look(walk, 'person-receipt');
  await press(button(receipt, 'Done'));
}

export async function weeklyCheck(walk: Walk): Promise<void> {
  const { page } = walk;
  const items = page.getByRole('option');
  await goTo(page, 'gi', 'Review');
  await expect(items.first()).toBeVisible();
  await look(walk, 'inbox');
  const asked = items.filter({ hasText: (await items.first().textContent()) ?? '' });
  await expect(asked).toHaveCount(1);
  await page.keyboard.press('d');
  await expect(asked).toHaveCount(0);
  await expect(page.getByRole('alertdialog').last()).toContainText('Undo');
  await page.keyboard.press('ControlOrMeta+z');
  await expect(asked).toHaveCount(1);

  await goTo(page, 'gw', 'Review');
  await expect(page.getByRole('main')).toContainText(walk.spread.new);
  await look(walk, 'changes');
  await press(button(page, 'Mark as seen'));
  await expect(page.getByText('Nothing new')).toBeVisible();
  await goTo(page, 'gb', 'Review');
  await expect(button(page, 'Take back…')).toBeVisible();
  await look(walk, 'taught');

  await goTo(page, 'gq', 'Quarantine');
  await expect(page.getByRole('article').first()).toBeVisible();
  await look(walk, 'quarantine');
}

export async function addTheGuard(walk: Walk): Promise<void> {
  const { page } = walk;
  await goTo(page, 'gs', 'Set-up');
  await press(button(page, 'Add the guard…'));
  await expect(button(page, 'Install')).toBeEnabled();
  await look(walk, 'guard-consent');
  await press(button(page, 'Install'));
  await expect(page.getByText('Hermes has not used it yet')).toBeVisible();
}
