import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { ElectronApplication, Page } from '@playwright/test';
import { projectRoot, runCommand, runJson } from '../../electron/testing/command.ts';
import { LIMITS } from '../../shared/limits.ts';
import { ask, call } from '../support/bridge.ts';
import { expect, test } from '../support/fixtures.ts';

const clickMenu = (electron: ElectronApplication, id: string): Promise<void> =>
  electron.evaluate(({ Menu }, item) => Menu.getApplicationMenu()?.getMenuItemById(item)?.click(), id);

async function storeWith(folder: string, fact: string): Promise<string> {
  const db = join(folder, `${fact}.db`);
  await runJson(['--db', db, 'add', fact]);
  return db;
}

const shows = (page: Page, fact: string): Promise<void> =>
  expect(page.getByRole('row').getByText(fact)).toBeVisible();

test('the page has the bridge, and neither Node nor any permission', async ({ launch }) => {
  const page = await launch();
  expect(await page.evaluate('[typeof require, typeof process, Object.keys(palimpsest).sort()]')).toEqual([
    'undefined',
    'undefined',
    ['call', 'callForText', 'desktop', 'onEvent'],
  ]);
  expect(await page.evaluate('Notification.requestPermission()')).toBe('denied');
  expect(
    await page.evaluate("navigator.permissions.query({ name: 'geolocation' }).then((p) => p.state)"),
  ).toBe('denied');
});

test('nothing leaves the window: no popup, navigation, request or dictionary', async ({ launch, app }) => {
  let requests = 0;
  const server = createServer((_request, response) => response.end(String(++requests)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  await launch();

  const seen = await app.electron().evaluate(async ({ BrowserWindow }, target) => {
    const contents = BrowserWindow.getAllWindows()[0]?.webContents;
    if (!contents) throw new Error('No window');
    const popup = await contents.executeJavaScript(`window.open('${target}') !== null`);
    const navigated = new Promise((resolve) =>
      contents.once('will-navigate', (event) => resolve(!event.defaultPrevented)),
    );
    await contents.executeJavaScript(`location.href = '${target}'`);
    const { session } = contents;
    return {
      popup,
      navigated: await navigated,
      fetched: await session.fetch(target).then(
        () => true,
        () => false,
      ),
      spellcheck: session.isSpellCheckerEnabled(),
      persistent: session.isPersistent(),
    };
  }, url);

  server.close();
  expect(seen).toEqual({
    popup: false,
    navigated: false,
    fetched: false,
    spellcheck: false,
    persistent: false,
  });
  expect(requests).toBe(0);
});

test('IPC refuses bad input, input past the limit, and any other window', async ({ launch, app }) => {
  const page = await launch();
  const code = async (name: string, input: unknown) => {
    const reply = await ask(page, name, input);
    return reply.ok || reply.error.code;
  };
  expect(await code('jobs.cancel', { job: 'none' })).toBe(true);
  expect(await code('jobs.cancel', { job: 1 })).toBe('invalid');
  expect(await code('toString', {})).toBe('unknown_call');
  expect(await code('jobs.cancel', { job: 'none', more: 'x'.repeat(LIMITS.requestBytes) })).toBe('too_long');

  const fromStranger = await app.electron().evaluate(
    async ({ BrowserWindow }, preload) => {
      const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
      await stranger.loadURL('data:text/html,');
      return stranger.webContents.executeJavaScript("palimpsest.call('jobs.cancel', { job: 'none' })");
    },
    join(projectRoot, 'dist', 'preload.cjs'),
  );
  expect(fromStranger).toMatchObject({ ok: false, error: { code: 'not_allowed' } });
});

test('a store opens from the menu, from a drop and from a second launch', async ({ launch, app, folder }) => {
  const page = await launch({ db: await storeWith(folder, 'First of all') });
  await shows(page, 'First of all');

  await app.electron().evaluate(
    ({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
    },
    await storeWith(folder, 'Chosen in the menu'),
  );
  await clickMenu(app.electron(), 'open');
  await shows(page, 'Chosen in the menu');

  const data = { items: [], files: [await storeWith(folder, 'Dropped on it')], dragOperationsMask: 1 };
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  }
  await shows(page, 'Dropped on it');

  await storeWith(folder, 'Named second');
  const second = await runCommand(['Named second.db'], { cwd: folder });
  expect(second).toMatchObject({ code: 0, stdout: '' });
  await shows(page, 'Named second');
  expect(app.electron().windows()).toHaveLength(1);
});

test("a second launch for a profile shows that profile's store", async ({ launch, home }) => {
  mkdirSync(join(home, 'profiles', 'work'), { recursive: true });
  await runJson(['add', 'Known at home']);
  await runJson(['--profile', 'work', 'add', 'Known at work']);
  const page = await launch();
  await shows(page, 'Known at home');
  await runCommand(['--profile', 'work']);
  await shows(page, 'Known at work');
});

test("the menu runs the page's commands", async ({ launch, app, folder }) => {
  const page = await launch({ db: await storeWith(folder, 'Anything') });
  await shows(page, 'Anything');
  for (const id of ['palette', 'shortcuts', 'facts.add', 'import', 'export']) {
    await clickMenu(app.electron(), id);
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  for (const entry of await page.getByRole('navigation').locator('[data-view]').all()) {
    await clickMenu(app.electron(), `view.${await entry.getAttribute('data-view')}`);
    await expect(entry).toHaveAttribute('aria-current', 'page');
  }
});

test('the window comes back where it was left', async ({ launch, app }) => {
  const bounds = { x: 60, y: 70, width: 1010, height: 650 };
  await launch();
  await app
    .electron()
    .evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0]?.setBounds(to), bounds);
  await launch();
  const restored = await app
    .electron()
    .evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.getBounds());
  expect(restored).toEqual(bounds);
});

test('when the worker dies, the call fails and the window carries on', async ({ launch, app, folder }) => {
  const db = await storeWith(folder, 'Before the fault');
  const page = await launch({ db });
  await shows(page, 'Before the fault');
  await app.electron().evaluate(() => {
    const { prototype } = process.getBuiltinModule('node:worker_threads').Worker;
    const { postMessage } = prototype;
    prototype.postMessage = function (message) {
      if (message.name === 'jobs.cancel') void this.terminate();
      else postMessage.call(this, message);
    };
  });

  expect(await ask(page, 'jobs.cancel', { job: 'none' })).toMatchObject({ error: { code: 'interrupted' } });
  await runJson(['--db', db, 'add', 'After the fault']);
  await shows(page, 'After the fault');
});

test('a forgotten word is scanned for in a utility process, and is in none of our files', async ({
  launch,
  app,
  folder,
  dataFolder,
}) => {
  const store = join(folder, 'memory.db');
  await runJson(['--db', store, 'add', 'The code name is Zanzibarquux']);
  const page = await launch({ db: store });
  await page.keyboard.type('Zanzibarquux');
  await shows(page, 'The code name is');

  const { token } = await call(page, 'forget.preview', { store, factIds: [1] });
  const receipt = await call(page, 'forget.commit', { store, factIds: [1], token });
  expect(new Set(receipt.files.map((file) => file.state))).toEqual(new Set(['clean']));
  expect(await app.electron().evaluate((electron) => electron.app.getPath('userData'))).toContain(dataFolder);
  await app.quit();

  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const holding = files.filter((file) => {
    const bytes = readFileSync(join(file.parentPath, file.name));
    return bytes.includes('anzibarquux') || bytes.includes('anzibarquux', 0, 'utf16le');
  });
  expect(files.length).toBeGreaterThan(2);
  expect(holding).toEqual([]);
});

test('closing the window asks before it drops a draft', async ({ launch, app, folder }) => {
  const page = await launch({ db: await storeWith(folder, 'Nora keeps bees') });
  await page.getByRole('button', { name: /^Add fact/ }).click();
  await page.getByRole('dialog').locator('textarea').pressSequentially('Nora rows');
  // Electron answers the page's question itself, so Playwright must not.
  page.on('dialog', () => {});
  const question = await app.electron().evaluate(
    ({ BrowserWindow, dialog }) =>
      new Promise((resolve) => {
        const keepEditing = (_: unknown, { message }: { message: string }): number => {
          resolve(message);
          return 0;
        };
        Object.assign(dialog, { showMessageBoxSync: keepEditing });
        BrowserWindow.getAllWindows()[0]?.close();
      }),
  );
  expect(question).toBe('Your draft is not saved.');
  expect(await page.evaluate("document.querySelector('[role=dialog] textarea').value")).toBe('Nora rows');
});
