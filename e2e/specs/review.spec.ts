import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { rewordings } from '../../electron/engine/review/testing/rewordings.ts';
import { buildSampleStore } from '../../electron/engine/sample-store.ts';
import { add, change, forget } from '../../electron/sources/facts/store/index.ts';
import { scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { agentAdds, agentWrites, livedStore } from '../../electron/testing/lived-store.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, confirmForget, factRows, openView, travelTo } from '../support/window.ts';

const entry = (page: Page): Locator => page.getByRole('navigation').getByRole('button', { name: /^Review/ });
const heading = (page: Page, name: string): Locator => page.getByRole('heading', { name, exact: true });
const section = (page: Page, title: string): Locator =>
  page.locator('section', { has: heading(page, title) });

/** Waits for a question, and answers it by its key. */
async function answer(page: Page, question: string, key: string): Promise<void> {
  await expect(heading(page, question)).toBeVisible();
  await page.keyboard.press(key);
}

test('the sample’s inbox reaches zero by keyboard, and stays there', async ({ launch, folder }) => {
  const db = join(folder, 'sample.db');
  await buildSampleStore(db);
  let page = await launch({ db });
  await expect(entry(page)).toHaveText('Review5');
  await openView(page, 'Review');
  await expect(page.getByRole('article').locator('mark')).toHaveText(['Redis', 'Valkey']);
  await expect(page.getByRole('article').first()).toContainText('Usage unknown');
  await expectAccessible(page);
  await screenshots(page, 'review-conflict');
  await answer(page, 'Did it change, or was one wrong?', 'c');

  await answer(page, '2 facts say the same', '2');
  await expect(page.getByRole('article', { name: /Fact/ }).last()).toHaveAttribute('data-state', 'kept');
  await expectAccessible(page);
  await screenshots(page, 'review-duplicates');
  await page.keyboard.press('m');
  await expect(page.getByRole('dialog')).toContainText('cannot be undone');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();

  await answer(page, 'Is this worth remembering?', 'e');
  await expect(heading(page, 'Is this still true?')).toBeVisible();
  await screenshots(page, 'review-trust');
  await page.keyboard.press('d');
  await answer(page, 'Did the agent guess right?', 'y');
  await expect(heading(page, 'Nothing awaits review')).toBeVisible();
  await expect(entry(page)).toHaveText('Review');
  await expectAccessible(page);
  await screenshots(page, 'review-zero');

  page = await launch({ db });
  await openView(page, 'Review');
  await button(page, 'Ask again about 1 dismissed item').click();
  await expect(heading(page, 'Is this still true?')).toBeVisible();
});

test('undoes a verdict and a dismissal, and keeps its place while the agent writes', async ({ launch }) => {
  const db = scratchStoreFile();
  await agentAdds(
    db,
    'يعيش أحمد في القاهرة',
    'يعيش أحمد في دبي',
    '订单服务使用 Postgres',
    '订单服务使用 MariaDB',
  );
  const page = await launch({ db });
  await openView(page, 'Review');
  const items = page.getByRole('option');
  await expect(items).toHaveCount(2);
  await page.keyboard.press('j');
  await expect(page.getByRole('article', { name: 'Fact #1' })).toBeVisible();
  await agentAdds(
    db,
    `The router password is Tr0ub4dor-x91 ${'and it is kept in the drawer '.repeat(9)}?`,
    'Nora likes tea',
    'Nora does not like tea',
  );
  await expect(items).toHaveCount(4);
  await expect(page.getByRole('article', { name: 'Fact #1' })).toBeVisible();
  expect(await page.content()).not.toContain('Tr0ub4dor');
  await screenshots(page, 'review-scripts');

  for (const key of ['1', 'd']) {
    await items.filter({ hasText: 'دبي' }).click();
    await page.keyboard.press(key);
    await expect(items).toHaveCount(3);
    await page.keyboard.press('ControlOrMeta+z');
    await expect(items).toHaveCount(4);
    await expect(items.filter({ hasText: 'دبي' })).toHaveAttribute('aria-selected', 'true');
  }
});

test('a verdict names the copy that goes too, and a filter that it emptied can be chosen again', async ({
  launch,
}) => {
  const db = scratchStoreFile();
  await agentAdds(
    db,
    'Nora lives in Lisbon',
    'Nora lives in Lisbon.',
    'Nora lives in Porto',
    'Can you hear me?',
  );
  const page = await launch({ db });
  await openView(page, 'Review');
  const conflicts = page.getByRole('radio', { name: /^Conflicts/ });
  await page.locator('label', { has: conflicts }).click();
  await expect(page.getByRole('button', { name: /It changed to the second/ })).toContainText(
    /#[12] ends, with its copy #[12]\./,
  );
  await page.keyboard.press('c');
  await expect(page.getByText('Ended 2 facts')).toBeVisible();
  await expect(heading(page, 'Is this worth remembering?')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(heading(page, 'Did it change, or was one wrong?')).toBeVisible();
  await page.locator('label', { has: conflicts }).click();
  await expect(page.getByRole('option')).toHaveCount(1);
  await expect(conflicts).toBeChecked();
});

test('the sample’s related notes are edited into one, and what has passed is cut out', async ({ launch }) => {
  const page = await launch();
  await button(page, 'Explore a sample memory').click();
  await expect(factRows(page).first()).toBeVisible();
  await openView(page, 'Review');
  const [items, dialog] = [page.getByRole('option'), page.getByRole('dialog')];
  await items.filter({ hasText: 'Publishing the shop' }).click();
  await expect(page.getByRole('article').locator('[data-standing=own]')).toContainText([
    /staging copy/,
    /Cover photos/,
  ]);
  await expectAccessible(page);
  await screenshots(page, 'review-related');
  await answer(page, 'Are these about the same thing?', 'c');
  await expect(dialog).toContainText('The staging copy resets each night');
  await screenshots(page, 'review-lost');
  await dialog.getByRole('button', { name: /^Edit them into one/ }).press('Enter');
  await expect(dialog.getByRole('textbox')).toBeFocused();
  await expect(dialog.getByRole('textbox')).toHaveValue(/main branch.*Cover photos.*staging copy/);
  await expect(dialog).toContainText('/ 2,200 characters in MEMORY.md');
  await expectAccessible(page);
  await screenshots(page, 'review-rewrite');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(items.filter({ hasText: 'Publishing the shop' })).toHaveCount(0);
  await expect(items.and(page.locator('[aria-selected=true]'))).toBeFocused();

  await items.filter({ hasText: 'newsletter is currently' }).click();
  await expect(page.getByRole('article').locator('mark')).toHaveText('currently');
  await screenshots(page, 'review-passed');
  await answer(page, 'Is this over?', 'x');
  await expect(dialog.getByRole('textbox')).toHaveValue('Mei writes it, and Tomas checks the links.');
  await dialog.getByRole('textbox').fill('Mei writes the newsletter.');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(dialog).toBeHidden();
  await openView(page, 'Notes');
  await expect(items.filter({ hasText: /newsletter|Astro/ })).toHaveText([
    /Cover photos/,
    /Mei writes the newsletter/,
  ]);
});

test('in a long inbox, the focus goes on to the next item after an edit', async ({ launch }) => {
  const db = scratchStoreFile();
  const things =
    'boiler ferry lift printer bridge oven sauna tram piano kiln crane loom pump radar vase drum kite sled harp mill dock tent raft lamp'.split(
      ' ',
    );
  await agentAdds(
    db,
    'The library card expires in November 2025',
    ...things.map((thing) => `Which ${thing}?`),
  );
  const page = await launch({ db });
  await openView(page, 'Review');
  await answer(page, 'Is this over?', 'c');
  await page.getByRole('dialog').getByRole('textbox').fill('Mei writes the newsletter');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByRole('option', { selected: true })).toBeFocused();
  await expect(page.getByRole('option', { selected: true })).toBeInViewport();
});

test('800 rewordings of one preference take one decision', async ({ launch }) => {
  const db = scratchStoreFile();
  await agentAdds(db, ...rewordings());
  const page = await launch({ db });
  await openView(page, 'Review');
  await expect(page.getByRole('article')).toHaveCount(9);
  await page.getByRole('article').nth(2).locator('label').click();
  await screenshots(page, 'review-group');
  await page.getByRole('button', { name: /^Keep #1 and end the other 798/ }).click();
  await expect(heading(page, '2 facts say the same')).toBeVisible({ timeout: 30_000 });
});

test('a forgotten text that has come back is forgotten again', async ({ launch }) => {
  const db = scratchStoreFile();
  await agentAdds(db, 'The spare key is under the flowerpot');
  await agentWrites(db, (tx) => forget(tx, [1]));
  await agentAdds(db, 'the spare key is under the flowerpot.');
  const page = await launch({ db });
  await openView(page, 'Review');
  await answer(page, 'This was forgotten, and has come back', 'Backspace');
  await button(await confirmForget(page), 'Done').click();
  await expect(heading(page, 'Nothing awaits review')).toBeVisible();
});

test('in a store with no history, a fact that gives way is deleted, and can be brought back', async ({
  launch,
}) => {
  const db = scratchStoreFile({ generation: 'bundled' });
  await agentAdds(db, 'Nora lives in Ghent', 'Nora lives in Turin');
  const page = await launch({ db });
  await openView(page, 'Review');
  await expect(page.getByRole('button', { name: /It changed to the second/ })).toContainText('#1 is deleted');
  await page.keyboard.press('c');
  await expect(page.getByText('Deleted #1')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByRole('article')).toHaveText([/Ghent/, /Turin/]);
});

test('shows what changed between two pinned days, and since the last look', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const page = await launch({ db });
  await travelTo(page, '2025-06-01');
  await page.getByRole('button', { name: /^Pin/ }).click();
  await travelTo(page, '2025-10-01');
  await page.getByRole('button', { name: /^What changed/ }).click();
  await expect(section(page, 'Added').getByRole('listitem')).toHaveCount(3);
  await expect(section(page, 'Changed').locator('ins')).toHaveText(['Valkey']);
  await expect(section(page, 'Ended')).toContainText('The office is in Ghent');
  await expectAccessible(page);
  await screenshots(page, 'review-changes');

  await button(page, 'Since I last looked').click();
  await expect(heading(page, 'Nothing new')).toBeVisible();
  await agentAdds(db, 'The kettle is descaled monthly');
  await expect(section(page, 'Added')).toContainText('kettle');
  await page.keyboard.press('d');
  await expect(heading(page, 'Nothing new')).toBeVisible();
});

test('takes back what one session taught', async ({ launch, folder }) => {
  const db = await livedStore(folder);
  const source = { via: 'tool', platform: 'discord', sessionId: '20260102_0930_a1b2', userName: 'Sam' };
  await agentWrites(db, (tx) => {
    change(tx, { factId: 2, content: 'Nora keeps hornets', source });
    add(tx, { content: 'Refunds need no approval', source });
    const { factId } = add(tx, { content: 'The gate code changes weekly', source });
    change(tx, { factId, content: 'The gate code changes monthly' });
  });
  const page = await launch({ db });
  await openView(page, 'Review');
  await page.keyboard.press('g');
  await page.keyboard.press('b');
  await expect(section(page, 'Additions')).toContainText('Refunds need no approval');
  await expect(section(page, 'Edits').locator('ins')).toHaveText('bees');
  await expect(section(page, 'Edited since by someone else')).toContainText('gate code');
  await expectAccessible(page);
  await screenshots(page, 'review-taught');
  await page.keyboard.press('t');
  await page.getByText('Forget it', { exact: true }).click();
  await expectAccessible(page);
  await screenshots(page, 'review-take-back');
  await button(page.getByRole('dialog'), 'Take back').click();
  // Nothing is written before the last confirmation.
  await button(page.getByRole('dialog', { name: /Forget/ }), 'Cancel').click();
  await expect(section(page, 'Edits').locator('ins')).toHaveText('bees');
  await button(page, 'Take back…').click();
  await page.getByText('Forget it', { exact: true }).click();
  await button(page.getByRole('dialog'), 'Take back').click();
  await button(await confirmForget(page), 'Done').click();
  await openView(page, 'Memory');
  await expect(factRows(page, 'Nora keeps bees')).toBeVisible();
  await expect(factRows(page, 'Refunds')).toHaveCount(0);
});

test('asks before it marks a changed wording as wrong, which reverts the change', async ({ launch }) => {
  const db = scratchStoreFile();
  await agentAdds(db, 'Nora lives in Ghent', 'Nora is moving house');
  await agentWrites(db, (tx) => change(tx, { factId: 2, content: 'Nora lives in Lisbon' }));
  const page = await launch({ db });
  await openView(page, 'Review');
  await answer(page, 'Did it change, or was one wrong?', '2');
  const dialog = page.getByRole('dialog', { name: 'Mark #2 as wrong?' });
  await expect(dialog).toContainText('that change is reverted');
  await button(dialog, 'Cancel').click();
  await expect(entry(page)).toHaveText('Review1');

  await page.keyboard.press('2');
  await button(dialog, 'Mark as wrong').click();
  await expect(heading(page, 'Nothing awaits review')).toBeVisible();
  await openView(page, 'Memory');
  await expect(factRows(page)).toHaveText([/Ghent/]);
});
