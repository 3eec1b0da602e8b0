import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { notesText, writeFiles } from '../../electron/testing/hermes.ts';
import { startModelHub, testModelFiles } from '../../electron/testing/model-hub.ts';
import { lacksModels } from '../../electron/testing/needs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factRows, openView, searchBox } from '../support/window.ts';

/** Loading the models takes seconds. */
const LOADED = { timeout: 40_000 };

test('downloads the models, cancels and resumes, and searches by meaning', async ({
  launch,
  home,
  dataFolder,
}) => {
  test.skip(lacksModels());
  test.slow();
  writeFiles(home, {
    'memories/USER.md': notesText(
      'Takes sertraline 50 mg every morning',
      'Принимает таблетки от давления',
      'Picks up medication at the corner shop',
      'The dog is called Rex',
    ),
  });
  const hub = await startModelHub(testModelFiles());
  try {
    const page = await launch({ env: { HF_ENDPOINT: hub.address } });
    const dialog = page.getByRole('dialog');
    const agree = dialog.getByRole('button', { name: /^Download [\d.]+ MB/ });
    await openView(page, 'Set-up');
    await button(page, 'Download…').click();
    await expect(agree).toBeVisible();
    await screenshots(page, 'models-consent');
    await expectAccessible(page);
    expect(hub.asked).toEqual([]);

    hub.next = (response, due) => response.write(due.subarray(0, 5_000_000));
    await agree.click();
    const bar = page.getByRole('progressbar', { name: 'Downloading the models' });
    await expect(bar).toHaveAttribute('aria-valuenow', '5000000');
    // The download has stalled, so a bar that is drawn anew hears no further report.
    await openView(page, 'Memory');
    await openView(page, 'Set-up');
    await expect(bar).toHaveAttribute('aria-valuenow', '5000000');
    await screenshots(page, 'models-downloading');
    await button(page, 'Cancel').click();
    await button(page, 'Resume the download…').click();
    await agree.click();
    await expect(page.getByText('The models are on')).toBeVisible(LOADED);
    expect(hub.asked[1]?.[1]).toBeGreaterThan(0);

    await openView(page, 'Memory');
    await searchBox(page).fill('medication');
    await expect(factRows(page)).toHaveText([/corner shop/]);
    const close = page.getByRole('grid', { name: 'Close in meaning' });
    await expect(close.getByText('таблетки')).toBeVisible(LOADED);
    await expect(close.getByRole('row')).toHaveCount(2);
    await screenshots(page, 'models-search');
    await expectAccessible(page);
    await searchBox(page).fill('Haustier');
    await expect(close.getByRole('row').first()).toContainText('Rex');
    await screenshots(page, 'models-search-no-words');
    await searchBox(page).press('Enter');
    await expect(close.locator('[data-open]')).toContainText('Rex');

    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type('Search everywhere');
    await page.keyboard.press('Enter');
    await page.getByRole('searchbox', { name: 'Search every profile' }).fill('medication');
    await expect(page.getByRole('group', { name: 'Close in meaning' })).toContainText('sertraline', LOADED);
    await screenshots(page, 'models-everywhere');

    await openView(page, 'Set-up');
    await button(page, 'Remove the models…').click();
    await button(dialog, 'Remove').click();
    await expect(button(page, 'Download…')).toBeVisible();
    expect(existsSync(join(dataFolder, 'models'))).toBe(false);
  } finally {
    hub.close();
  }
});
