import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  adds,
  ChatLog,
  promptWith,
  removes,
  replaces,
} from '../../electron/engine/history/testing/chat-log.ts';
import { notesText, writeFiles } from '../../electron/testing/hermes.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factRows } from '../support/window.ts';

const ago = (days: number): number => Date.now() - days * 86_400_000;
const FIRST = 'Lives in Ghent. Is allergic to peanuts.';
const SECOND = 'Lives in Ghent with Sam. Is allergic to peanuts.';
const LAST = 'Lives in Ghent with Sam and two cats.';
const BEES = 'Keeps bees on the roof';

test('a note’s past is rebuilt from chats, and a dropped claim can be put back', async ({ launch, home }) => {
  mkdirSync(home);
  writeFiles(home, { 'memories/MEMORY.md': notesText(LAST, 'Plays the cello') });
  const log = new ChatLog(home);
  const chat = (days: number, had: string[], ...calls: Parameters<ChatLog['turn']>[2]): void => {
    log.begin(`chat-${days}`, ago(days), promptWith({ 'MEMORY.md': had }), {
      source: 'telegram',
      user: 'Nora',
    });
    log.turn(`chat-${days}`, ago(days) + 1_000, calls);
  };
  chat(60, [], adds(FIRST), adds(BEES));
  chat(40, [FIRST, BEES]);
  chat(25, [SECOND, BEES], adds('Plays the cello'));
  chat(3, [SECOND, BEES, 'Plays the cello'], replaces('Ghent', LAST), removes('bees'));
  log.db.close();

  const page = await launch();
  await factRows(page, 'two cats').click();
  const timeline = page.getByRole('region', { name: 'Timeline' });
  const versions = timeline.getByRole('listitem');
  await expect(timeline).toContainText('Rebuilt from chats');
  await expect(versions).toContainText([/No longer says.*peanuts/, /WrittenBetween/, /Telegram/]);
  await expectAccessible(page);
  await screenshots(page, 'history-note');
  await button(versions.first(), 'Conversation').click();
  await expect(page.getByRole('dialog')).toContainText('two cats');
  await page.keyboard.press('Escape');

  await button(page, 'Previous change').click();
  await button(page, 'Previous change').click();
  await factRows(page, 'bees').click();
  await expect(page.getByRole('complementary', { name: 'Note', exact: true })).toContainText('Removed.');
  await screenshots(page, 'history-removed');
  await button(page, 'Back to today').click();
  await expect(factRows(page, 'bees')).toHaveCount(0);

  await page.keyboard.press('g');
  await page.keyboard.press('w');
  const change = page.getByRole('listitem').filter({ hasText: 'No longer says' });
  await expect(change).toContainText('Is allergic to peanuts');
  await expectAccessible(page);
  await screenshots(page, 'history-changes');
  await button(change, 'Show the note').click();
  await button(timeline, 'Restore v2').click();
  await expect(versions).toHaveCount(4);
  expect(readFileSync(join(home, 'memories', 'MEMORY.md'), 'utf8')).toBe(
    notesText(SECOND, 'Plays the cello'),
  );
});
