import { copyFileSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Locator, Page } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import yauzl from 'yauzl';
import { writeChats } from '../../electron/engine/trace/testing/chats.ts';
import {
  CLAIM,
  PLANTED,
  plantHome,
  SNAPSHOT,
  writeStore,
} from '../../electron/engine/trace/testing/planted.ts';
import { bytesOf, wordsIn } from '../../electron/sources/facts/store/testing/bytes.ts';
import { fillChats } from '../../electron/testing/chat-writer.ts';
import {
  HOLOGRAPHIC_CONFIG,
  OFFLINE,
  realHermes,
  skillText,
  writeFiles,
} from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, confirmForget, factRows, openFact, openView } from '../support/window.ts';

/** Read without the product's help. The planted JSON spells its q as an escape. */
async function holdsWord(path: string): Promise<boolean> {
  const parts = [path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : bytesOf(path)];
  if (path.endsWith('.zip')) {
    const zip = await yauzl.openPromise(path);
    for await (const entry of zip.eachEntry())
      parts.push(...(await (await zip.openReadStreamPromise(entry)).toArray()));
  }
  return /uillfen/i.test(Buffer.concat(parts).toString('latin1'));
}

const copies = (within: Page | Locator): Locator =>
  within.getByRole('region', { name: 'Copies that can be erased' }).getByRole('listitem');

const namesUnder = (receipt: Locator, fold: string): Promise<string[]> =>
  receipt.getByRole('group', { name: fold }).locator('li > code').allTextContents();

async function openForget(page: Page): Promise<Locator> {
  await button(await openFact(page, CLAIM), 'Forget').click();
  return page.getByRole('dialog');
}

/** A log that takes many seconds to read. */
function slowDown(home: string): void {
  writeFiles(home, { 'logs/huge.log': '' });
  truncateSync(join(home, 'logs/huge.log'), 1_000_000_000);
}

test('a word planted in each kind of place: the receipt agrees with the bytes', async ({
  launch,
  home,
  folder,
}) => {
  await plantHome(home);
  writeFiles(home, { 'backups/old.7z': 'junk' });
  const page = await launch({ env: { HOME: folder } });
  const dialog = await openForget(page);
  await expect(copies(dialog)).toHaveCount(13);
  await expect(dialog.getByRole('checkbox', { checked: true })).toHaveCount(0);
  await expect(copies(dialog).filter({ hasText: 'Likes tea' }).locator('del')).toContainText('quillfen');
  await expectAccessible(page);
  await screenshots(page, 'forget-copies');

  // Enter adds the word and confirms nothing, although the guard has been passed.
  await dialog.getByLabel('Type “forget” to confirm').fill('forget');
  await dialog.getByLabel('distinctive word').fill('quillfen');
  await page.keyboard.press('Enter');
  await expect(copies(dialog).filter({ hasText: 'The cat is called Quillfen' })).toHaveCount(2);
  await dialog.getByText('Tick all').click();
  await copies(dialog).filter({ hasText: 'telegram-42' }).getByText('Forget fact #1').click();
  await expect(dialog.getByRole('heading').first()).toHaveText('Forget fact #2, with 14 copies?');
  const cut = copies(dialog).filter({ hasText: 'Likes tea' });
  await button(cut, 'Mend what is left').click();
  await cut.getByLabel('The note will read').fill('Likes tea, and rows on Sundays.');
  await screenshots(page, 'forget-mend');
  await dialog.getByRole('button', { name: /for you to clear/ }).scrollIntoViewIfNeeded();
  await screenshots(page, 'forget-ticked');

  const receipt = await confirmForget(page);
  await expect(receipt).toContainText('Gone from the file. The text remains in 5 places.');
  await expect(receipt).toContainText('Erased 14 copies');
  await expect(receipt).toContainText('sessions delete 20261001_190200_d4e5f6');
  await expect(receipt).toContainText('model provider');
  await expectAccessible(page);
  await screenshots(page, 'trace-receipt');
  await receipt.getByRole('button', { name: /places clean/ }).click();
  const [remaining, clean] = [await namesUnder(receipt, 'remaining'), await namesUnder(receipt, 'clean')];
  expect([...remaining, ...clean]).toEqual(expect.arrayContaining(Object.keys(PLANTED)));
  for (const name of [...remaining, ...clean]) {
    expect([name, await holdsWord(join(home, name))]).toEqual([name, remaining.includes(name)]);
  }
  expect(remaining).toContain('holographic-chats/telegram-42.db');
  expect(await namesUnder(receipt, 'unchecked')).toEqual(['backups/old.7z']);
  expect(await page.content()).not.toMatch(/quillfen/i);
  expect(readFileSync(join(home, 'memories/MEMORY.md'), 'utf8')).toBe(
    'Likes tea, and rows on Sundays.\n§\nKeeps bees',
  );

  rmSync(join(home, 'logs'), { recursive: true });
  await button(receipt, 'Check again').click();
  await expect(receipt).toContainText('The text remains in 4 places.');
});

test('two profiles that share a file are both named', async ({ launch, home, folder }) => {
  const db = await writeStore(join(folder, 'shared.db'), [CLAIM]);
  const config = `plugins:\n  hermes-memory-store:\n    db_path: ${db}\n`;
  writeFiles(home, { 'profiles/work/config.yaml': config, 'profiles/home/config.yaml': config });
  const dialog = await openForget(await launch({ profile: 'work', env: { HOME: folder } }));
  await expect(dialog).toContainText('The profiles work and home all lose it');
  await expect(dialog).toContainText('These wordings were not found elsewhere');
});

test('a search can be skipped, and the receipt then calls the other places unchecked', async ({
  launch,
  home,
  folder,
}) => {
  await plantHome(home);
  slowDown(home);
  const page = await launch({ env: { HOME: folder } });
  const dialog = await openForget(page);
  await expect(dialog.getByRole('progressbar')).toContainText('Searching: Logs');
  await screenshots(page, 'forget-searching');
  await button(dialog, 'Skip').click();
  await expect(button(dialog, 'Search them')).toBeVisible();
  await expect(await confirmForget(page)).toContainText('Gone from the file. Other places are unchecked.');
  expect(readFileSync(join(home, 'memories/MEMORY.md'), 'utf8')).toContain(CLAIM);
});

test('confirming during the search erases nothing if it then finds copies', async ({
  launch,
  home,
  folder,
}) => {
  await plantHome(home);
  const page = await launch({ env: { HOME: folder } });
  // The search waits a while for each of these, so it is still running when the user confirms.
  const locks = Array.from({ length: 15 }, (_, at) =>
    new Sqlite(join(home, `${at}.db`)).exec('CREATE TABLE t (x); BEGIN EXCLUSIVE'),
  );
  const dialog = await openForget(page);
  await dialog.getByLabel('Type “forget” to confirm').fill('forget');
  await page.keyboard.press('Enter');
  for (const lock of locks) lock.close();
  await expect(dialog).toContainText('The search has since found copies');
  await expect(copies(dialog)).toHaveCount(13);
  await button(dialog, 'Cancel').click();
  await expect(factRows(page, CLAIM)).toHaveCount(3);
});

test('a forgotten text that a restore brings back is announced', async ({ launch, app, home, folder }) => {
  const store = await plantHome(home);
  let page = await launch({ env: { HOME: folder } });
  await expect(copies(await openForget(page))).toHaveCount(13);
  await confirmForget(page);
  await app.quit();
  for (const side of ['-wal', '-shm']) rmSync(store + side, { force: true });
  copyFileSync(join(home, SNAPSHOT, 'memory_store.db'), store);
  page = await launch({ env: { HOME: folder } });
  await expect(page.getByText('Forgotten text has come back')).toBeVisible();
  await screenshots(page, 'returned');
  await button(page, 'Forget again…').click();
  await expect(copies(page)).toHaveCount(13);
  await button(await confirmForget(page), 'Done').click();
  await expect(page.getByText('Forgotten text has come back')).toBeHidden();
});

test('by keyboard alone, the Trace view finds any text and erases what is ticked', async ({
  launch,
  home,
  folder,
}) => {
  await plantHome(home);
  const entries = [
    `كلمة الخزانة هي quillfen. تحب الشاي.`,
    'The password is Quillfen-7731!x',
    `${'A long note that goes on about the rowing club and its many rules. '.repeat(5)}<b>quillfen</b>`,
  ];
  writeFiles(home, { 'memories/USER.md': entries.join('\n§\n') });
  const page = await launch({ env: { HOME: folder } });
  await openView(page, 'Forget');
  await expect(page.getByLabel('Text to trace')).toBeFocused();
  await expectAccessible(page);
  await screenshots(page, 'trace-empty');
  await page.keyboard.type('nowhere to be found\n');
  await expect(page.getByText('Not found.')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('QUILLFEN\n');
  await expect(page.getByRole('heading', { name: /^Found in 19 of/ })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('7731');
  await expectAccessible(page);
  await screenshots(page, 'trace-found');

  const arabic = copies(page).filter({ hasText: 'الخزانة' }).getByRole('checkbox');
  for (let presses = 0; presses < 20 && !(await arabic.evaluate((box) => box.matches(':focus'))); presses++) {
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press('Space');
  await page.keyboard.press('Backspace');
  await expect(page.getByRole('dialog', { name: 'Erase 1 copy?' }).getByRole('listitem')).toHaveCount(1);
  await page.keyboard.type('erase');
  await screenshots(page, 'trace-confirm');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Receipt' })).toContainText('The text remains in 19 places');
  expect(readFileSync(join(home, 'memories/USER.md'), 'utf8')).toBe(
    ['تحب الشاي.', ...entries.slice(1)].join('\n§\n'),
  );
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Text to trace')).toHaveValue('');
});

test('a secret is traced unasked, and one tick takes it out of the chats too', async ({
  launch,
  home,
  folder,
}) => {
  const [secret, fact] = ['Tr0ub4dor&3xyz', 'The wifi password is'];
  await writeStore(join(home, 'memory_store.db'), [`${fact} ${secret}`, 'Nora rows on Sundays']);
  const chats = writeChats(home, {
    sessions: [
      { id: 'a', title: 'Guests this weekend', source: 'telegram', system_prompt: `Guest net: ${secret}` },
    ],
    messages: [
      { session_id: 'a', content: `Tell the guests to join with ${secret} when they come` },
      { session_id: 'a', content: 'They arrive on Friday' },
    ],
  });
  writeFiles(home, { 'config.yaml': HOLOGRAPHIC_CONFIG, 'logs/agent.log': `msg='join with ${secret}'\n` });
  const page = await launch({ env: { HOME: folder } });
  await button(await openFact(page, fact), 'Forget').click();
  const dialog = page.getByRole('dialog');
  await expect(copies(dialog)).toHaveText([/stored prompts/, /in a chat.*Guests this weekend/, /agent\.log/]);
  await expect(dialog.getByRole('button', { name: /^Stop searching for/ })).toHaveCount(1);
  await expect(dialog).not.toContainText(secret);
  await dialog.getByText('Tick all').click();
  await screenshots(page, 'forget-chats');
  const receipt = await confirmForget(page);
  await expect(receipt).toContainText('These wordings were found nowhere');
  await expect(receipt.getByRole('definition')).toHaveText([/^No/, /^No/, /^Maybe.*\/new/]);
  await expect(receipt).toContainText('May still be open: Telegram');
  await screenshots(page, 'receipt-access');
  expect(wordsIn(chats, secret, 'arrive on Friday')).toEqual(['arrive on Friday']);
});

test('a skill’s line is mended, and Hermes deletes the chat of an unknown schema', async ({
  launch,
  home,
  folder,
}) => {
  test.skip(lacksHermes(), 'No Hermes was found.');
  await writeStore(join(home, 'memory_store.db'), ['Nora rows on Sundays']);
  writeFiles(home, { 'skills/pay/SKILL.md': skillText('pay', 'Pay invoices.', 'Ask Hannah and Ben first.') });
  const path = fillChats(home, [
    { session_id: '20261001_190200_d4e5f6', content: 'Hannah has left us' },
    { session_id: '20261002_080000_a1b2c3', content: 'Good morning' },
  ]);
  new Sqlite(path)
    .exec(
      "UPDATE schema_version SET version = 99; UPDATE sessions SET system_prompt = 'Hannah pays' WHERE rowid = 2",
    )
    .close();
  const page = await launch({ env: { ...OFFLINE, HOME: folder, PALIMPSEST_HERMES: realHermes } });
  await openView(page, 'Forget');
  await page.getByLabel('Text to trace').fill('Hannah');
  await page.keyboard.press('Enter');
  await copies(page).getByText('Redact it once').click();
  await button(page, 'Mend what is left').click();
  await page.getByLabel('The line will read').fill('Ask Ben first.');
  await screenshots(page, 'trace-mend-skill');
  await button(page, 'Erase 1 copy…').click();
  await page.keyboard.type('erase');
  await page.keyboard.press('Enter');
  const receipt = page.getByRole('dialog', { name: 'Receipt' });
  await expect(receipt.getByRole('definition').first()).toHaveText(/^Yes/);
  expect(readFileSync(join(home, 'skills/pay/SKILL.md'), 'utf8')).toContain('\nAsk Ben first.\n');

  await screenshots(page, 'receipt-delete-offer');
  await button(receipt, 'Have Hermes delete chats…').click();
  const dialog = page.getByRole('dialog', { name: /^Have Hermes delete/ });
  await expect(dialog).toContainText(/delete 1 chat\?.*sessions that continue them/);
  await expectAccessible(page);
  await screenshots(page, 'trace-delete-chats');
  await dialog.getByText('All 2').click();
  await dialog.getByLabel('Type “delete” to confirm').fill('delete');
  await page.keyboard.press('Enter');
  // Hermes is started three times.
  await expect(receipt.getByRole('definition').first()).toHaveText(/^No/, { timeout: 45_000 });
  expect(wordsIn(path, 'hannah')).toEqual([]);
});
