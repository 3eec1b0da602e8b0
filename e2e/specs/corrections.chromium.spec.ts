import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeChats } from '../../electron/engine/trace/testing/chats.ts';
import { writeStore } from '../../electron/engine/trace/testing/planted.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { tapSocket } from '../support/socket.ts';
import { button, openFact } from '../support/window.ts';

test('an end names the open chat, and a forget outlives the loss of its reply', async ({
  launch,
  home,
  folder,
}) => {
  const [van, locker] = ['The van is in bay seven', 'The locker word is quillfen'];
  await writeStore(join(home, 'memory_store.db'), [van, locker]);
  writeFiles(home, { 'config.yaml': HOLOGRAPHIC_CONFIG, 'logs/agent.log': `${locker}\n` });
  writeChats(home, {
    sessions: [{ id: 'a', source: 'telegram' }],
    messages: [{ session_id: 'a', content: 'Van?', api_content: `Van? - [0.5] ${van}` }],
  });
  const page = await launch({ env: { HOME: folder } });
  const tap = await tapSocket(page);
  await button(await openFact(page, van), 'End').click();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('alertdialog')).toContainText('Type /new in: Telegram, begun');
  await expectAccessible(page);
  await screenshots(page, 'correction-open-chat');

  await button(await openFact(page, locker), 'Forget').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByText('Redact it once').click();
  tap.loseReplyTo('forget.commit');
  await dialog.getByLabel('Type “forget” to confirm').fill('forget');
  await button(dialog, 'Forget for good').click();
  await expect(dialog.getByRole('alert')).toBeVisible();
  await button(dialog, 'Forget for good').click();
  await expect(page.getByRole('dialog', { name: 'Receipt' })).toContainText('Erased 1 copy');
  expect(readFileSync(join(home, 'logs/agent.log'), 'utf8')).not.toContain('quillfen');
});
