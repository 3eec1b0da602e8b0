import { join } from 'node:path';
import { runJson } from '../../electron/testing/command.ts';
import { expect, test } from '../support/fixtures.ts';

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
});

test('after a lost connection, the page catches up with what it missed', async ({ launch, folder }) => {
  const db = join(folder, 'memory.db');
  await runJson(['--db', db, 'add', FACT]);
  const page = await launch({ db });
  await page.route('**/api/events', (route) => route.abort());
  await page.reload();
  await expect(page.getByText(FACT).first()).toBeVisible();

  await runJson(['--db', db, 'add', 'Nora dislikes early meetings']);
  await page.unroute('**/api/events');
  await expect(page.getByText('Nora dislikes early meetings').first()).toBeVisible();
});
