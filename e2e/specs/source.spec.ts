import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { stateDbPath } from '../../electron/hermes/state-db.ts';
import { installCopy } from '../../electron/hermes/testing/stand-in.ts';
import { factStoreCall, writeStateDb } from '../../electron/hermes/testing/state-db.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';

const FACT = 'The order service uses MariaDB';
const SESSION = '20260920_101500_ab12cd';
const MARKUP = 'We moved orders to **MariaDB** <img src="chart.png">';

test.beforeEach(async ({ home }) => {
  writeFiles(home, { 'config.yaml': HOLOGRAPHIC_CONFIG });
  installCopy(home, 'catalog', '0.17.9');
  await writeStore(join(home, 'memory_store.db'), [FACT], SESSION);
});

async function openConversation(page: Page): Promise<Locator> {
  await page.getByRole('row').getByText(FACT).click();
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText('Conversation');
  await page.keyboard.press('s');
  return page.getByRole('dialog');
}

const smallTalk = (from: number): { role: string; content: string }[] =>
  Array.from({ length: 150 }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: `Small talk ${from + index}`,
  }));

test('a version opens its conversation at the turn that wrote it', async ({ launch, home }) => {
  const turns = [
    ...smallTalk(0),
    { role: 'user', content: MARKUP },
    { role: 'assistant', tool_calls: factStoreCall({ action: 'add', content: FACT }) },
    { role: 'tool', tool_name: 'fact_store', content: '{"fact_id": 1, "status": "added"}' },
    { role: 'assistant', content: '好的，我记住了。订单服务现在使用 MariaDB。' },
    { role: 'user', content: 'شكرا، وذكّرني بذلك في الأسبوع القادم.' },
    ...smallTalk(150),
  ];
  const start = Date.now() / 1000 - turns.length;
  const messages = turns.map((turn, index) => ({ ...turn, session_id: SESSION, timestamp: start + index }));
  writeStateDb(home, [{ id: SESSION, source: 'telegram', title: 'Moving the orders' }], messages);
  const before = readFileSync(stateDbPath(home));

  const page = await launch();
  const dialog = await openConversation(page);
  const marked = dialog.locator('[aria-current]');
  await expect(marked).toContainText('This version came from here');
  await expect(marked).toContainText(FACT);
  await expect(marked).toBeInViewport();
  await expect(dialog.getByText(MARKUP)).toBeVisible();
  await expect(dialog.getByRole('heading')).toHaveText('Moving the orders');
  await screenshots(page, 'source');
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Later' }).click();
  await expect(dialog.getByText('Small talk 190')).toBeAttached();
  await expect(marked).toBeHidden();
  expect(readFileSync(stateDbPath(home)).equals(before)).toBe(true);
});

test('a pruned conversation is told from a history that is absent or damaged', async ({ launch, home }) => {
  const page = await launch();
  const expectSaid = async (text: string): Promise<void> => {
    await expect(await openConversation(page)).toContainText(text);
    await screenshots(page, `source-${text.split(' ').at(-1)}`);
    await page.keyboard.press('Escape');
  };
  await expectSaid('There is no history');
  writeStateDb(home, [{ id: 'another' }], []);
  await expectSaid('This conversation has been pruned');
  writeFiles(home, { 'state.db': 'not a database, '.repeat(100) });
  await expectSaid('state.db is damaged');
});
