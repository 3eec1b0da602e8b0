import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { countStore } from '../../electron/engine/store-summaries.ts';
import { installCopy } from '../../electron/hermes/testing/stand-in.ts';
import { writeStateDb } from '../../electron/hermes/testing/state-db.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { factRows, openView } from '../support/window.ts';

const chat = (home: string, key: string): string => join(home, 'holographic-chats', `${key}.db`);

function writeProfile(folder: string, settings = '{}'): void {
  writeFiles(folder, { 'config.yaml': `${HOLOGRAPHIC_CONFIG}plugins: {hermes-memory-store: ${settings}}` });
  installCopy(folder, 'catalog', '0.17.9');
}

/** `default` keeps a store for each chat, and has one left from before. `work` keeps one for all. */
async function writeProfiles(home: string): Promise<void> {
  writeProfile(home, '{scope: chat}');
  writeProfile(join(home, 'profiles/work'));
  await writeStore(join(home, 'memory_store.db'), ['Tea was once served at four']);
  await writeStore(chat(home, 'telegram-1'), ['Nora likes green tea', '诺拉每天早上喝绿茶']);
  await writeStore(chat(home, 'telegram-2'), ['The hike starts at dawn']);
  await writeStore(chat(home, 'telegram-3'), ['نورا تحب الشاي الأخضر (tea) في الصباح']);
  await writeStore(join(home, 'profiles/work/memory_store.db'), ['The office tea is ordered monthly']);
  writeFiles(home, { 'holographic-chats/slack-9.db': 'not a database, '.repeat(100) });
  const names = ['Family', '周末徒步小组', 'مجموعة الأصدقاء القدامى من أيام الجامعة في الإسكندرية والقاهرة'];
  const sessions = names.map((name, index) => ({
    id: name,
    source: 'telegram',
    chat_id: `${index + 1}`,
    display_name: name,
  }));
  writeStateDb(home, sessions, []);
  for (const key of ['slack-9', 'telegram-1', 'telegram-3']) utimesSync(chat(home, key), 1e9, 1e9);
}

test('a scoped profile opens its latest chat, and a write goes to the chosen one', async ({
  launch,
  home,
}) => {
  await writeProfiles(home);
  const page = await launch();
  await expect(factRows(page, 'The hike starts at dawn')).toBeVisible();

  await page.getByRole('button', { name: /switch profile or chat/ }).press('Enter');
  const item = (name: RegExp): Locator => page.getByRole('menuitemradio', { name });
  await expect(item(/周末徒步小组/)).toBeChecked();
  await expect(item(/Family/)).toHaveText(/2$/);
  await expect(item(/slack/)).toContainText('not a memory file');
  await expect(page.getByText('Unused under the present scope')).toHaveCount(1);
  await expectAccessible(page);
  await screenshots(page, 'switcher');

  await page.keyboard.type('fam');
  await expect(page.getByRole('menuitemradio')).toHaveAttribute('data-focused');
  await page.keyboard.press('Enter');
  await expect(factRows(page, 'Nora likes green tea')).toBeVisible();
  await page.getByRole('button', { name: 'Add fact' }).click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Fact' }).fill('Leon visits on Sundays');
  await page.getByRole('dialog').locator('[type=submit]').click();
  await expect(factRows(page, 'Leon visits on Sundays')).toBeVisible();
  const stores = [chat(home, 'telegram-1'), chat(home, 'telegram-2'), join(home, 'memory_store.db')];
  expect(stores.map((store) => countStore(store).facts)).toEqual([3, 1, 1]);

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('Switch to profile work');
  await page.getByText('Switch to profile work', { exact: true }).click();
  await expect(factRows(page, 'The office tea')).toBeVisible();
});

test('one search covers every store, and names any that it could not read', async ({ launch, home }) => {
  await writeProfiles(home);
  const page = await launch();
  await page.getByRole('button', { name: /switch profile or chat/ }).click();
  await page.getByRole('menuitem', { name: 'Search everywhere' }).click();
  await expect(page.getByRole('searchbox', { name: 'Search every profile' })).toBeFocused();
  await page.keyboard.type('tea');
  const hits = page.getByRole('option');
  await expect(hits).toHaveCount(4);
  await expect(hits.filter({ hasText: 'Nora likes' })).toContainText(/default › .Family. · telegram/);
  await expect(page.getByText('1 place could not be searched.')).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'switcher-search');

  await page.keyboard.type(' office');
  await expect(hits.first()).toContainText('office');
  await expect(hits.first()).toHaveAttribute('data-focused');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText('The office tea');
  await expect(page.getByRole('button', { name: /^work All chats/ })).toBeVisible();
  await page.keyboard.type('ga');
  await expect(page.getByRole('searchbox', { name: 'Search every profile' })).toHaveValue('tea office');
  await expect(hits.first()).toContainText('office');
});

test('profiles that share a file are warned of it', async ({ launch, home, folder }) => {
  const shared = join(folder, 'shared.db');
  for (const profile of [home, join(home, 'profiles/work')]) writeProfile(profile, `{db_path: ${shared}}`);
  await writeStore(shared, ['Known to both']);
  const page = await launch();
  await expect(page.getByRole('navigation')).toContainText('Shared with work');
  await expectAccessible(page);
  await screenshots(page, 'switcher-shared');
  await openView(page, 'Set-up');
  await expect(page.getByRole('region', { name: 'Profile work' })).toContainText(
    `Shares ${shared} with "default"`,
  );
});
