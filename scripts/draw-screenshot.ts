import { chromium } from '@playwright/test';
import { chromiumOptions } from '../e2e/support/browser.ts';
import buildFirst from '../e2e/support/build-first.ts';
import { WINDOW_SIZE } from '../e2e/support/hosts.ts';
import { button, openFact } from '../e2e/support/window.ts';
import { startServing } from '../electron/testing/command.ts';
import { removeScratchFolders, scratchFolder } from '../electron/testing/scratch.ts';

// Draws the README's picture. An empty Hermes home keeps your own memory out of it.
buildFirst();
const env = { HERMES_HOME: scratchFolder(), PALIMPSEST_DATA_DIR: scratchFolder() };
const browser = await chromium.launch(chromiumOptions);
const served = await startServing(['serve'], { env });
try {
  const page = await browser.newPage({ viewport: WINDOW_SIZE, deviceScaleFactor: 2 });
  await page.goto(served.url);
  await button(page, 'Explore a sample memory').click();
  await openFact(page, 'The order service stores');
  // The sidebar's counts arrive a moment after the table.
  await page.waitForTimeout(2000);
  await page.screenshot({ path: 'docs/screenshot.png', animations: 'disabled' });
} finally {
  await browser.close();
  await served.stop();
  removeScratchFolders();
}
