import { join } from 'node:path';
import { runJson } from '../../electron/testing/command.ts';
import { expect, test } from '../support/fixtures.ts';
import { tapSocket } from '../support/socket.ts';
import { searchBox } from '../support/window.ts';

const FACT = 'The order service uses MariaDB';

test('the token leaves the address bar, is in no web storage, and survives a reload', async ({
  launch,
  folder,
}) => {
  const db = join(folder, 'memory.db');
  await runJson(['--db', db, 'add', FACT]);
  const page = await launch({ db });
  await expect(page.getByText(FACT).first()).toBeVisible();

  expect(page.url()).not.toContain('token');
  expect(await page.evaluate('[localStorage.length, sessionStorage.length, document.cookie]')).toEqual([
    0,
    0,
    '',
  ]);
  await page.reload();
  await expect(page.getByText(FACT).first()).toBeVisible();
});

test('without the token, the page says which address to open', async ({ launch }) => {
  const page = await launch();
  const stranger = await page.context().newPage();
  await stranger.goto(new URL(page.url()).origin);
  await expect(stranger.getByText('with its token')).toBeVisible();
  const mistyped = await page.context().newPage();
  await mistyped.goto(`${page.url()}#token=(not it)é`);
  await expect(mistyped.getByText('with its token')).toBeVisible();
});

test('after a lost connection, the page catches up with what it missed', async ({ launch, folder }) => {
  const db = join(folder, 'memory.db');
  await runJson(['--db', db, 'add', FACT]);
  const page = await launch({ db });
  const tap = await tapSocket(page);
  await expect(page.getByText(FACT).first()).toBeVisible();

  await tap.cut();
  await searchBox(page).fill('Nora');
  await expect(page.getByText('Palimpsest is not answering').first()).toBeVisible();
  await runJson(['--db', db, 'add', 'Nora dislikes early meetings']);
  tap.mend();
  await expect(page.getByText('Nora dislikes early meetings').first()).toBeVisible();
});

test('more tabs than a browser has connections for all follow a change', async ({ launch, folder }) => {
  const db = join(folder, 'memory.db');
  await runJson(['--db', db, 'add', FACT]);
  const first = await launch({ db });
  const address = `${first.url()}#token=${await first.evaluate('history.state.token')}`;
  const tabs = [first];
  while (tabs.length < 7) {
    const tab = await first.context().newPage();
    await tab.goto(address);
    await expect(tab.getByText(FACT).first()).toBeVisible();
    tabs.push(tab);
  }
  await runJson(['--db', db, 'add', 'Nora dislikes early meetings']);
  for (const tab of tabs) await expect(tab.getByText('Nora dislikes early meetings').first()).toBeVisible();
});
