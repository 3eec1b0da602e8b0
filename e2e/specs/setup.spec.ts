import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { installCopy, standInHermes } from '../../electron/hermes/testing/stand-in.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { openView } from '../support/window.ts';

// biome-ignore lint/suspicious/noTemplateCurlyInString: variables of config.yaml
const [BASE, CRON] = ['${BASE}', '${CRON}'];

const row = (page: Page, profile: string): Locator =>
  page.getByRole('region', { name: `Profile ${profile}`, exact: true });

test("the first run opens the active profile's facts, and asks nothing", async ({ launch, home }) => {
  const work = join(home, 'profiles/work');
  writeFiles(home, { active_profile: 'work\n', 'profiles/work/config.yaml': HOLOGRAPHIC_CONFIG });
  installCopy(work, 'catalog', '0.17.9');
  await writeStore(join(home, 'memory_store.db'), ['Known at home']);
  await writeStore(join(work, 'memory_store.db'), ['Known at work']);
  const page = await launch();
  await expect(page.getByRole('row').getByText('Known at work')).toBeVisible();
  await expect(page.getByRole('searchbox')).toBeFocused();
  await expect(page.getByRole('button', { name: /^work All chats/ })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('with no Hermes it says so, and can be told where the program is', async ({ launch, folder }) => {
  const page = await launch({ env: { PALIMPSEST_HERMES: '', PATH: '/usr/bin:/bin', HOME: folder } });
  await page.getByRole('button', { name: 'Check the set-up' }).click();
  await expect(row(page, 'default')).toContainText('Hermes was not found');
  await screenshots(page, 'setup-no-hermes');

  await page.getByRole('button', { name: 'Locate…' }).click();
  await page.getByLabel('Path of the hermes program').fill(folder);
  await page.keyboard.press('Enter');
  await expect(page.getByText('is not the hermes program')).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Path of the hermes program').fill(standInHermes().program);
  await page.keyboard.press('Enter');
  await expect(row(page, 'default')).toContainText('No memory provider');
});

test('each profile shows its state and the step that fits', async ({ launch, home }) => {
  const states = [
    ['default', HOLOGRAPHIC_CONFIG, ['catalog', '0.17.9'], 'Catalog copy 0.17.9', null],
    ['old', HOLOGRAPHIC_CONFIG, ['catalog', '0.13.0'], 'Catalog copy 0.13.0', 'Update the plugin…'],
    ['interim', HOLOGRAPHIC_CONFIG, ['interim', '0.1.1'], 'interim copy 0.1.1', 'Update the plugin…'],
    ['fork', HOLOGRAPHIC_CONFIG, ['custom', '2.0.0'], 'Custom copy 2.0.0', null],
    ['bare', HOLOGRAPHIC_CONFIG, null, 'Plugin missing', 'Install the plugin…'],
    ['other', 'memory: {provider: honcho}', null, 'Uses honcho', 'Install the plugin…'],
    ['idle', 'model: any', ['catalog', '0.17.9'], 'No memory provider', 'Select the plugin…'],
    [
      'off',
      `${HOLOGRAPHIC_CONFIG}plugins: {disabled: [holographic]}`,
      ['catalog', '0.17.9'],
      'Plugin disabled',
      'Enable the plugin…',
    ],
    ['broken', 'memory: [', null, 'is not valid YAML', null],
  ] as const;
  for (const [name, config, copy] of states) {
    const folder = name === 'default' ? home : join(home, 'profiles', name);
    writeFiles(folder, { 'config.yaml': config });
    if (copy) installCopy(folder, copy[0], copy[1]);
  }
  const page = await launch({ env: { PALIMPSEST_HERMES: standInHermes().program } });
  await expect(page.getByText('runs without its facts')).toHaveCount(2);
  await screenshots(page, 'setup-banners');
  await openView(page, 'Set-up');
  for (const [name, , , state, step] of states) {
    await expect(row(page, name)).toContainText(state);
    await expect(row(page, name).getByRole('button', { name: /…$/ })).toHaveText(step ? [step] : []);
  }
  await expectAccessible(page);
  await screenshots(page, 'setup-states');

  await row(page, 'default').getByRole('button', { name: 'Ask Hermes' }).click();
  await expect(page.getByRole('log')).toContainText(/Plugin: installed.*version: 0.17.9/s);
});

test('settings are saved with comments and variables intact', async ({ launch, home, folder }) => {
  const config = `# My agent
${HOLOGRAPHIC_CONFIG}plugins:
  hermes-memory-store:
    db_path: ${BASE}/facts.db   # on the big disk
    cron_writes: ${CRON}
    auto_extract: no  # too chatty
`;
  writeFiles(home, { 'config.yaml': config, '.env': `BASE=${folder}\nCRON=off\n` });
  installCopy(home, 'catalog', '0.17.9');
  await writeStore(join(folder, 'facts.db'), ['Nora likes tea', 'Leon likes coffee']);
  const saved = (): string => readFileSync(join(home, 'config.yaml'), 'utf8');
  const page = await launch();
  await openView(page, 'Set-up');

  await expect(page.getByRole('switch', { name: /scheduled jobs/ })).toBeDisabled();
  await expect(page.getByText(`This comes from ${CRON}`)).toBeVisible();
  const extract = page.getByRole('switch', { name: /Extract facts/ });
  await extract.press('Space');
  await expect(extract).toBeChecked();
  const extracting = config.replace('auto_extract: no', 'auto_extract: true');
  expect(saved()).toBe(extracting);
  await screenshots(page, 'setup-settings');

  await page.getByText('Per chat').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('The agent will stop recalling 2 facts in 1 file.');
  await expectAccessible(page);
  await screenshots(page, 'setup-scope');
  expect(saved()).toBe(extracting);
  await dialog.getByRole('button', { name: 'Change scope' }).click();
  await expect(page.getByRole('radio', { name: /Per chat/ })).toBeChecked();
  expect(saved().replace('    scope: chat\n', '')).toBe(extracting);

  await page.getByText('One for all').click();
  await expect(dialog).toContainText('The agent will again recall 2 facts in 1 file.');
});
