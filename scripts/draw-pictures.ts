import { chromium, expect } from '@playwright/test';
import { chromiumOptions } from '../e2e/support/browser.ts';
import buildFirst from '../e2e/support/build-first.ts';
import { WINDOW_SIZE } from '../e2e/support/hosts.ts';
import { button, confirmForget, factPanel, openFact } from '../e2e/support/window.ts';
import { startServing } from '../electron/testing/command.ts';
import { removeScratchFolders, scratchFolder } from '../electron/testing/scratch.ts';

// Draws the guide's pictures by the keys that it names. An empty Hermes home keeps your own memory out of them.
buildFirst();
const env = { HERMES_HOME: scratchFolder(), PALIMPSEST_DATA_DIR: scratchFolder() };
const browser = await chromium.launch(chromiumOptions);
const served = await startServing(['serve'], { env });
try {
  const page = await browser.newPage({ viewport: WINDOW_SIZE });
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const draw = async (name: string): Promise<void> => {
    // The sidebar's counts arrive a moment after the view.
    await page.waitForTimeout(1200);
    await page.screenshot({ path: `docs/pictures/${name}.png`, animations: 'disabled' });
  };
  const goTo = async (keys: string): Promise<void> => {
    await page.evaluate('document.activeElement.blur()');
    await keyboard.type(keys);
  };
  const search = async (box: string, text: string): Promise<void> => {
    await expect(page.getByRole('searchbox', { name: box })).toBeVisible();
    await keyboard.type(`/${text}`);
    await page.waitForTimeout(800);
    await keyboard.press('Enter');
  };

  await page.goto(served.url);
  await button(page, 'Explore a sample memory').click();
  await openFact(page, 'The order service stores');
  await draw('memory');

  await keyboard.press('c');
  await expect(dialog).toBeVisible();
  await draw('correct');
  await keyboard.press('Escape');
  await expect(dialog).toBeHidden();

  await keyboard.press('ControlOrMeta+k');
  await expect(dialog).toContainText('Correct everywhere');
  await keyboard.press('Escape');
  await expect(dialog).toBeHidden();

  await goTo('gv');
  await search('Search chats', 'harbour quote');
  await draw('chat');

  await goTo('gi');
  await draw('review');
  await goTo('gw');
  await expect(page.getByRole('button', { name: 'Mark as seen' })).toBeVisible();

  await goTo('gu');
  await page.getByRole('main').locator('input[type=text], input[type=search]').first().fill('Ines');
  await keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Names them' })).toBeVisible();
  await draw('person');

  await goTo('gm');
  await search('Search memory', 'physiotherapy');
  await expect(factPanel(page)).toContainText('physiotherapy');
  await keyboard.press('Backspace');
  await expect(page.getByRole('region', { name: 'Elsewhere' })).toHaveAttribute('aria-busy', 'false');
  await dialog.getByText('Tick all').click();
  await draw('forget');
  await confirmForget(page);
  await draw('receipt');
} finally {
  await browser.close();
  await served.stop();
  removeScratchFolders();
}
