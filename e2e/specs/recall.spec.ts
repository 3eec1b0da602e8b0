import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { standInHermes } from '../../electron/hermes/testing/stand-in.ts';
import { add, change, end } from '../../electron/sources/facts/store/index.ts';
import { outside, scratchStoreFile } from '../../electron/sources/facts/store/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, notesText, scratchHome } from '../../electron/testing/hermes.ts';
import { agentAdds, agentWrites } from '../../electron/testing/lived-store.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factPanel, openView } from '../support/window.ts';

const SECRET = 'Tr0ub4dor-x91';
const QUESTION = 'When does Nora’s ferry leave?';

const messageBox = (page: Page): Locator => page.getByRole('textbox', { name: 'Message to the agent' });
const results = (page: Page): Locator => page.getByRole('region', { name: 'What is recalled' });
const sent = (page: Page): Locator => results(page).getByRole('status').first();
const chosen = (page: Page): Locator => page.getByRole('list', { name: 'Chosen by Palimpsest' });
const fact = (page: Page, id: number): Locator =>
  page.getByRole('listitem', { name: `Fact #${id}`, exact: true });

/** One fact that answers, then one for each reason to leave a fact out. */
async function ferryStore(): Promise<string> {
  const db = scratchStoreFile();
  await agentWrites(db, (tx) => {
    add(tx, { content: 'Nora’s ferry leaves at 08:15 from the north pier' });
    add(tx, { content: `Nora’s ferry booking password is ${SECRET}` });
    add(tx, { content: 'Nora’s ferry leaves at noon on holidays', trust: 0.2 });
    end(tx, add(tx, { content: 'Nora’s winter ferry leaves at 09:40' }));
    change(tx, {
      ...add(tx, { content: 'Nora’s evening ferry leaves at 18:00' }),
      content: 'The evening boat is gone',
    });
    add(tx, { content: 'Omar gets seasick on any ferry' });
    add(tx, { content: 'Nora drinks green tea' });
    add(tx, { content: 'The office has a kettle' });
  });
  return db;
}

test('shows an estimate, why each fact is in and why near misses are out, and moves no counter', async ({
  launch,
  app,
}) => {
  const db = await ferryStore();
  const page = await launch({ db });
  await openView(page, 'Recall');
  await expect(results(page)).toContainText('an estimate for the catalog plugin');
  await expect(messageBox(page)).toBeFocused();
  await expectAccessible(page);
  await screenshots(page, 'recall-empty');

  await page.keyboard.type(QUESTION);
  await expect(sent(page).getByRole('listitem').first()).toContainText('leaves at 08:15');
  await expect(chosen(page).getByRole('listitem')).toHaveText([/leaves at 08:15/]);
  await expect(fact(page, 1).locator('mark')).toHaveText(['Nora’s', 'ferry', 'leaves']);
  for (const [at, reason] of [
    'Quarantined',
    'Low trust',
    'Ended',
    'Earlier wording',
    'Someone else',
  ].entries()) {
    await expect(fact(page, at + 2)).toContainText(reason);
  }
  await expect(fact(page, 8)).toHaveCount(0);
  expect(await page.content()).not.toContain(SECRET);
  await expectAccessible(page);
  await screenshots(page, 'recall');

  await messageBox(page).fill('Hi, Nora!');
  await expect(results(page)).toContainText('greeting or small talk');
  await messageBox(page).fill('Who tunes the piano?');
  await expect(results(page)).toContainText('No fact comes near');
  await expect(sent(page)).toContainText('Probably none.');
  await screenshots(page, 'recall-nothing');
  await app.quit();
  expect(outside(db, (sql) => sql.prepare('SELECT sum(retrieval_count) FROM facts').pluck().get())).toBe(0);
});

test('works by keyboard, keeps the message, and follows the agent’s writes', async ({ launch }) => {
  const db = await ferryStore();
  const page = await launch({ db });
  await openView(page, 'Recall');
  await page.keyboard.type(QUESTION);
  await page.keyboard.press('Enter');
  await expect(sent(page).getByRole('listitem').first()).toHaveAttribute('aria-current', 'true');
  await fact(page, 1).click();
  await page.keyboard.press('j');
  await page.keyboard.press('v');
  await expect(fact(page, 2)).toContainText(SECRET);
  await page.keyboard.press('j');
  await page.keyboard.press('o');
  await expect(factPanel(page)).toContainText('at noon on holidays');

  await openView(page, 'Recall');
  await expect(messageBox(page)).toHaveValue(QUESTION);
  await agentAdds(db, 'On Sundays Nora’s ferry leaves an hour later');
  await expect(sent(page)).toContainText('an hour later');
  await page.keyboard.press('Escape');
  await page.keyboard.press('/');
  await page.keyboard.type('Where is the kettle?');
  await expect(sent(page)).toContainText('The office has a kettle');
  await page.keyboard.press('Enter');
  await page.keyboard.press('e');
  await expect(page.getByRole('dialog').locator('textarea')).toHaveValue('The office has a kettle');
  await button(page.getByRole('dialog'), 'Cancel').click();
});

test('keeps to the profile’s budget, with long, Chinese and right-to-left text', async ({ launch }) => {
  const home = scratchHome({
    'config.yaml': `${HOLOGRAPHIC_CONFIG}plugins:\n  hermes-memory-store:\n    prefetch_max_tokens: 75\n`,
  });
  await agentAdds(
    scratchStoreFile({ path: join(home, 'memory_store.db') }),
    `The release checklist says that ${'the changelog is read aloud and the migration is rehearsed, '.repeat(8)}in that order`,
    '备用钥匙放在对门张阿姨家',
    'موعد طبيب الأسنان يوم الخميس',
  );
  const page = await launch({ home });
  await openView(page, 'Recall');
  await messageBox(page).fill('What is on the release checklist? 备用钥匙在哪里？ متى موعد طبيب الأسنان؟');
  await expect(chosen(page)).toContainText('备用钥匙放在');
  await expect(chosen(page)).toContainText('يوم الخميس');
  await expect(fact(page, 1)).toContainText('does not fit in the budget of 75 tokens');
  await expectAccessible(page);
  await screenshots(page, 'recall-budget');
});

const NOTES = {
  'memories/USER.md': notesText('Is allergic to walnuts', 'Check in with Anna before each release'),
};

test('shows what the bundled provider sends although our own ranking would not', async ({ launch }) => {
  const home = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG, ...NOTES });
  await agentAdds(
    scratchStoreFile({ path: join(home, 'memory_store.db') }),
    'Nora owes the bank 12,000 euros',
    `The booking password of Nora is ${SECRET}`,
    'The office has a kettle',
  );
  const page = await launch({ home, env: { PALIMPSEST_HERMES: standInHermes({ bundled: true }).program } });
  await openView(page, 'Recall');
  await messageBox(page).fill('Hi, Nora!');
  await expect(sent(page).getByRole('listitem')).toHaveText([/owes the bank/, /password.*Dangerous/]);
  await expect(results(page)).toContainText('It would choose nothing.');
  expect(await page.content()).not.toContain(SECRET);
  await expectAccessible(page);
  await screenshots(page, 'recall-bundled');
});

test('on a home with no store it shows the notes, and says that no fact is sent', async ({ launch }) => {
  const page = await launch({ home: scratchHome({ 'config.yaml': '', ...NOTES }) });
  await openView(page, 'Recall');
  const notes = page.getByRole('listitem', { name: 'Note in USER.md' });
  await expect(notes).toHaveText([/^Is allergic to walnutsUSER.md$/, /Not sent.*Hermes blocks/]);
  await page.getByLabel('Message to the agent').fill('What am I allergic to?');
  await expect(page.getByRole('main')).toContainText('Move');
  await expect(sent(page)).toContainText('No memory provider is selected');
  await expect(page.getByText('own ranking')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await page.keyboard.press('e');
  await expect(page.getByRole('dialog').locator('textarea')).toHaveValue('Is allergic to walnuts');
  await button(page.getByRole('dialog'), 'Cancel').click();
});
