import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { createConversationMemory } from '../../electron/sources/conversations/index.ts';
import { hologramAppend, pairs, wrapped } from '../../electron/sources/conversations/testing/samples.ts';
import { lacksRedis, type RedisOptions, startRedis, type TestRedis } from '../../electron/testing/redis.ts';
import { expectAccessible } from '../support/accessible.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';

const OURS = 'palimpsest:chat:support:nora';
const THEIRS = 'chat:history:7f3c9a52-1d0e-4b8a-9c61-5e2f8d4a7b10';

const test = base.extend<{ server(options?: RedisOptions): Promise<TestRedis> }>({
  server: async ({ folder: _outlivesTheServer }, use) => {
    let redis: TestRedis | undefined;
    await use(async (options) => (redis = await startRedis(options)));
    await redis?.stop();
  },
});
test.skip(lacksRedis(), 'No redis-server was found.');

const messages = (page: Page): Locator => page.getByRole('list', { name: 'Messages' });

async function openView(page: Page): Promise<Page> {
  await page.getByRole('navigation').getByRole('button', { name: 'Chats' }).click();
  await page.getByRole('radiogroup', { name: 'Source' }).getByText('Redis').click();
  return page;
}

async function connect(page: Page, url: string): Promise<void> {
  await page.getByLabel('Address').fill(url);
  await page.keyboard.press('Enter');
}

async function confirm(page: Page, word: string, button: string): Promise<void> {
  await page.getByLabel(`Type “${word}”`).pressSequentially(word);
  await expect(page.getByRole('button', { name: button })).toBeEnabled();
  await page.keyboard.press('Enter');
}

async function seedOurs(redis: TestRedis, count: number): Promise<void> {
  const memory = createConversationMemory({ backend: 'redis', redisUrl: redis.url });
  await memory.append({ agent: 'support', connectionId: 'nora' }, ...pairs(1, count));
  await memory.close();
}

test('finds and redacts the second of twenty pairs by keyboard', async ({ launch, server }) => {
  const redis = await server();
  await seedOurs(redis, 20);
  await redis.send('EXPIRE', OURS, '9000');
  const expiry = await redis.send('PEXPIRETIME', OURS);
  const page = await openView(await launch());
  await connect(page, redis.url);

  await expect(page.getByText('Palimpsest layout')).toBeVisible();
  await expect(page.getByText(/40 messages · .* kB · Expires in 2 h \d+ min/)).toBeVisible();
  await expect(messages(page)).toContainText(/answer 12.*24 messages stored only.*last 8 pairs.*question 13/);
  await page.getByRole('textbox', { name: 'Window' }).press('ArrowDown');
  await expect(messages(page)).toContainText(/answer 13.*26 messages stored only.*last 7 pairs/);
  await page.getByText('26 messages stored only').click();
  await screenshots(page, 'conversations-window');
  await expectAccessible(page);

  await page.keyboard.press('/');
  await page.keyboard.type('QUESTION 2');
  await expect(messages(page).locator('mark')).toHaveCount(2);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('option')).toBeFocused();
  await page.keyboard.type('kk');
  await expect(messages(page).locator(':focus')).toHaveText(/question 2$/);
  await page.keyboard.press('r');
  await expect(page.getByRole('dialog')).toContainText(
    /question 2\D.*answer 2\D.*dump files are beyond our reach/,
  );
  await expect(page.getByRole('button', { name: 'Redact 2 messages' })).toBeDisabled();
  await screenshots(page, 'conversations-redact');
  await expectAccessible(page);
  await confirm(page, 'redact', 'Redact 2 messages');

  await expect(messages(page).locator('mark')).toHaveCount(1);
  const stored = await redis.send<string[]>('LRANGE', OURS, '0', '-1');
  const expected = pairs(1, 20).map(({ text }) => (/ 2$/.test(text) ? '[redacted]' : text));
  expect(stored.map((element) => JSON.parse(element).content)).toEqual(expected);
  expect(await redis.send('PEXPIRETIME', OURS)).toBe(expiry);
});

test("shows Hologram's layout as inert text, and deletes only what was previewed", async ({
  launch,
  server,
}) => {
  const redis = await server();
  await seedOurs(redis, 1);
  const say = (role: 'user' | 'system', text: string) => hologramAppend(redis.send, THEIRS, role, text);
  await say('user', wrapped('Where is order 4471? My password is Tr0ub4dor-9x'));
  await say('system', '[Tool calls]\ntrack({"order":4471}) → {"status":"in transit"}');
  await say(
    'system',
    `It arrives on Friday. <b>Map</b> ![map](${redis.url.replace('redis', 'http')}/map.png)`,
  );
  await say('user', wrapped('可以改成星期六送到我的办公室吗？'));
  await say('system', 'نعم، سيصل طلبك يوم السبت إلى مكتبك.');
  const page = await openView(await launch({ env: { REDIS_URL: redis.url } }));
  await expect(page.getByLabel('Address')).toHaveValue(redis.url);
  await page.keyboard.press('Enter');

  await expect(page.getByText('Hologram layout')).toBeVisible();
  await expect(messages(page)).toContainText('<b>Map</b>');
  await expect(messages(page)).not.toContainText(/Tr0ub4dor|Reply briefly/);
  await screenshots(page, 'conversations-hologram');
  await expectAccessible(page);
  await page.getByText('Show templates').click();
  await expect(messages(page)).toContainText('Reply briefly');

  await page.getByRole('button', { name: 'Delete…' }).click();
  await expect(page.getByRole('dialog')).toContainText('5 messages will go');
  await say('user', wrapped('One more thing'));
  await confirm(page, 'delete', 'Delete conversation');
  await expect(page.getByRole('dialog')).toContainText(/6 messages will go.*Nothing was deleted/);
  await screenshots(page, 'conversations-delete');
  await page.getByRole('button', { name: 'Delete conversation' }).click();
  await expect(page.getByRole('heading', { name: 'nora' })).toBeVisible();
  expect(await redis.send('KEYS', '*')).toEqual([OURS]);
});

test('connects with TLS and a password that it never saves', async ({ launch, server, app, dataFolder }) => {
  const redis = await server({ tls: true, password: 'quillfen-secret' });
  const page = await openView(await launch());
  await screenshots(page, 'conversations-connect');
  await connect(page, redis.url);
  await expect(page.getByRole('alert')).toContainText('not trusted');
  await page.getByLabel('CA certificate file').fill(join(redis.folder, 'ca.pem'));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('needs a password');
  await screenshots(page, 'conversations-refused');
  await expectAccessible(page);
  await page.getByLabel('Password', { exact: true }).fill('quillfen-secret');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No conversations in this database')).toBeVisible();
  await screenshots(page, 'conversations-empty');

  await page.getByRole('button', { name: 'Disconnect' }).click();
  await expect(page.getByLabel('Address')).toHaveValue(redis.url);
  await expect(page.getByLabel('Password', { exact: true })).toHaveValue('');
  await app.quit();
  const files = readdirSync(dataFolder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  expect(files.map(({ name }) => name)).toContain('redis.json');
  for (const { parentPath, name } of files)
    expect(readFileSync(join(parentPath, name)).includes('quillfen')).toBe(false);
});

test('says when Redis goes away, and carries on when it is back', async ({ launch, server }) => {
  const redis = await server({ persistent: true });
  await seedOurs(redis, 110);
  const page = await openView(await launch());
  await connect(page, redis.url);
  await page.getByRole('button', { name: '20 earlier messages' }).click();
  await expect(page.getByText('question 1', { exact: true })).toBeAttached();

  await redis.stop();
  await page.getByRole('button', { name: 'Refresh' }).click();
  await expect(page.getByRole('alert')).toContainText(`Redis at ${redis.url} is unreachable`);
  await screenshots(page, 'conversations-away');
  await redis.start();
  await page.keyboard.press('Shift+R');
  await expect(messages(page)).toContainText('answer 110');
});
