import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { installCopy } from '../../electron/hermes/testing/stand-in.ts';
import { factStoreCall, writeStateDb } from '../../electron/hermes/testing/state-db.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { agentAdds, livedStore } from '../../electron/testing/lived-store.ts';
import { copyReferenceStore, lacksReferenceData } from '../../electron/testing/needs.ts';
import { filesHolding } from '../support/files-holding.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import {
  button,
  confirmForget,
  factPanel,
  factRows,
  factTable,
  openFact,
  searchBox,
} from '../support/window.ts';

const SESSION = '20260920_101500_ab12cd';
const ORDERS = 'The order service uses Postgres';
const LOCKER = 'The spare key is under the quillfen stone';

/** An invented agent that has been at work for a while. */
async function usedHome(home: string): Promise<void> {
  writeFiles(home, {
    'config.yaml': HOLOGRAPHIC_CONFIG,
    'memories/MEMORY.md': [ORDERS, LOCKER, '周五下午不发布新版本'].join('\n§\n'),
  });
  installCopy(home, 'catalog', '0.17.9');
  const doubtful = ['Nora lives in Ghent', 'Nora lives in Lisbon', 'Can you run it again?'];
  await writeStore(join(home, 'memory_store.db'), [ORDERS, LOCKER, ...doubtful], SESSION);
  const turns = [
    { role: 'user', content: 'We keep the orders in Postgres' },
    { role: 'assistant', tool_calls: factStoreCall({ action: 'add', content: ORDERS }) },
  ].map((turn) => ({ ...turn, session_id: SESSION, timestamp: Date.now() / 1000 }));
  writeStateDb(home, [{ id: SESSION, source: 'telegram', title: 'Orders' }], turns);
}

async function tabTo(page: Page, control: Locator, key: 'Tab' | 'Shift+Tab'): Promise<void> {
  await expect(control).toBeAttached();
  const focused = control.and(page.locator(':focus'));
  for (let presses = 0; presses < 10 && (await focused.count()) === 0; presses++)
    await page.keyboard.press(key);
  await expect(control).toBeFocused();
}

async function find(page: Page, words: string, fact: string): Promise<void> {
  await page.keyboard.type(words);
  await page.keyboard.press('Enter');
  await expect(factPanel(page)).toContainText(fact);
  await expect(factTable(page)).toBeFocused();
}

async function forgetByKeys(page: Page): Promise<void> {
  await expect(page.getByLabel('Type “forget” to confirm')).toBeFocused();
  await expect(page.getByRole('region', { name: 'Elsewhere' })).toHaveAttribute('aria-busy', 'false');
  await page.keyboard.type('forget');
  await expect(button(page, 'Forget for good')).toBeEnabled();
  await page.keyboard.press('Enter');
  const receipt = page.getByRole('dialog', { name: 'Receipt' });
  await expect(receipt).toContainText('Gone from');
  await expect(button(receipt, 'Done')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(receipt).toBeHidden();
  await expect(factTable(page)).toBeFocused();
}

/** Gives each item in turn one key. */
async function clearInbox(page: Page, verdicts: string): Promise<void> {
  await page.keyboard.type('gi');
  const items = page.getByRole('listbox', { name: 'Awaiting review' }).getByRole('option');
  for (const [decided, key] of [...verdicts].entries()) {
    await expect(items).toHaveCount(verdicts.length - decided);
    await expect(items.first()).toBeFocused();
    await page.keyboard.press(key);
  }
  await expect(page.getByText('Nothing awaits review')).toBeVisible();
}

test('a first run beside an agent, by keys alone: find, fix, forget and clear the inbox', async ({
  launch,
  app,
  home,
}) => {
  await usedHome(home);
  const page = await launch();
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  await expect(searchBox(page)).toBeFocused();
  await find(page, 'orders', ORDERS);
  await keyboard.press('s');
  await expect(dialog).toContainText('We keep the orders in Postgres');
  await keyboard.press('Escape');
  await expect(factTable(page)).toBeFocused();

  await keyboard.press('e');
  await expect(dialog.locator('textarea')).toBeFocused();
  for (const _ of 'Postgres') await keyboard.press('Backspace');
  await keyboard.type('MariaDB');
  await keyboard.press('Enter');
  await expect(dialog.getByRole('radio', { name: 'It changed' })).toBeFocused();
  await keyboard.press('Space');
  await keyboard.press('Enter');
  await expect(button(dialog, 'Update note')).toBeFocused();
  await keyboard.press('Enter');
  await expect(factTable(page)).toBeFocused();
  await expect(factRows(page, 'order service')).toHaveText([/MariaDB/, /MariaDB/]);

  await keyboard.press('/');
  await find(page, 'spare key', LOCKER);
  await keyboard.press('Backspace');
  await tabTo(page, dialog.getByRole('checkbox', { name: /note/ }), 'Shift+Tab');
  await keyboard.press('Space');
  await screenshots(page, 'journey-forget');
  await tabTo(page, page.getByLabel('Type “forget” to confirm'), 'Tab');
  await forgetByKeys(page);
  await screenshots(page, 'journey-forgotten');

  await clearInbox(page, 'cde');
  await keyboard.type('gn');
  const notes = page.getByRole('option');
  await expect(notes).toHaveText([/MariaDB/, /周五/]);
  await keyboard.press('j');
  await expect(notes.last()).toBeFocused();
  await keyboard.type('/MariaDB');
  await expect(notes).toHaveCount(1);
  await keyboard.press('ArrowDown');
  await expect(notes).toBeFocused();

  await app.quit();
  expect(readFileSync(join(home, 'memories/MEMORY.md'), 'utf8')).toContain('uses MariaDB');
  expect(filesHolding(home, 'quillfen')).toEqual([]);
});

test('a first run with no agent, by keys alone: the same on the sample', async ({ launch }) => {
  const page = await launch();
  const { keyboard } = page;
  await expect(button(page, 'Explore a sample memory')).toBeFocused();
  await keyboard.press('Enter');
  await expect(searchBox(page)).toBeFocused();
  await find(page, 'ripgrep', 'searched with ripgrep');
  await keyboard.press('c');
  await expect(page.getByRole('dialog').locator('textarea')).toBeFocused();
  await keyboard.type(' and jq');
  await keyboard.press('Enter');
  await expect(factRows(page, 'ripgrep')).toContainText('and jq');
  await expect(factTable(page)).toBeFocused();

  await keyboard.press('/');
  await find(page, 'physiotherapy', 'on Wednesdays');
  await keyboard.press('Backspace');
  await forgetByKeys(page);
  await clearInbox(page, 'cceddeyyd');

  // A view that opens in a text field must not trap the keys.
  for (const [keys, title] of [
    ['gc', 'Recall'],
    ['gt', 'Forget'],
    ['gv', 'Chats'],
    ['ga', 'Search everywhere'],
    ['gm', 'Memory'],
  ] as const) {
    await keyboard.type(keys);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
    await expect(page.locator('main :focus')).toHaveCount(1);
    await keyboard.press('Escape');
  }
});

test('by keyboard, in the plugin’s own file: correct, revert, travel, quarantine and forget', async ({
  launch,
  app,
  folder,
}) => {
  test.skip(lacksReferenceData());
  const db = copyReferenceStore('history.db', folder);
  const page = await launch({ db });
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const order = factRows(page, 'The order service uses');
  await expect(searchBox(page)).toBeFocused();
  await keyboard.type('order service MariaDB');
  await keyboard.press('Enter');
  await expect(factPanel(page)).toContainText('The order service uses MariaDB');

  await keyboard.press('c');
  await expect(dialog.locator('textarea')).toBeFocused();
  await keyboard.type(' 11');
  await keyboard.press('ControlOrMeta+Enter');
  await expect(dialog).toBeHidden();
  await expect(order).toContainText('MariaDB 11');
  await expect(button(factPanel(page), 'Show 1 corrected wording')).toBeVisible();
  await keyboard.press('r');
  await expect(button(dialog, 'Revert')).toBeFocused();
  await keyboard.press('Enter');
  await expect(dialog).toBeHidden();
  await expect(order).not.toContainText('MariaDB 11');

  await keyboard.press('/');
  await keyboard.type('order service');
  await keyboard.press('Enter');
  await expect(factTable(page)).toBeFocused();
  await keyboard.press('d');
  await expect(page.getByLabel('Day', { exact: true })).toBeFocused();
  await page.getByLabel('Day', { exact: true }).fill('2026-09-10');
  await keyboard.press('Enter');
  await expect(order).toContainText('Postgres');
  await keyboard.press('t');
  await expect(order).toContainText('MariaDB');

  await agentAdds(db, 'The order service password is quillfen-x91');
  await expect(factRows(page, 'password')).toContainText('Withheld');
  await keyboard.type('gq');
  await expect(page.getByRole('article')).toContainText('The order service password is ••••••••');
  expect(filesHolding(folder, 'quillfen')).not.toEqual([]);
  await keyboard.press('Backspace');
  await button(await confirmForget(page), 'Done').press('Enter');
  await expect(page.getByText('Nothing is in quarantine')).toBeVisible();
  await app.quit();
  expect(filesHolding(folder, 'quillfen')).toEqual([]);
});

test('a draft outlives its file being taken away and put back', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  await button(await openFact(page, 'Billing'), 'Edit').click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('textarea').fill('Billing uses Dragonfly');
  await dialog.getByText('It changed').click();

  renameSync(db, `${db}.away`);
  await expect(page.getByText('There is no memory file here')).toBeVisible();
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toBeVisible();
  await screenshots(page, 'file-gone');

  renameSync(`${db}.away`, db);
  await expect(page.getByText('Nora keeps bees')).toBeAttached();
  await button(dialog, 'Save').click();
  await expect(factRows(page, 'Billing')).toContainText('Dragonfly');
});
