// Catalog installs need the network, so these specs run a scripted stand-in for `hermes`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { type Behaviour, installCopy, standInHermes } from '../../electron/hermes/testing/stand-in.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { expectAccessible } from '../support/accessible.ts';
import { test as base, expect } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, openView } from '../support/window.ts';

const INSTALL = '-p default plugins install holographic';

interface Started {
  page: Page;
  /** The stand-in's runs that could change something. */
  changes(): string[];
  restart(): Promise<Page>;
}

const test = base.extend<{ start(config: string, behaviour?: Behaviour): Promise<Started> }>({
  start: ({ launch, home }, use) =>
    use(async (config, behaviour) => {
      writeFiles(home, { 'config.yaml': config });
      await writeStore(join(home, 'memory_store.db'), ['The order service uses MariaDB']);
      const { program, calls } = standInHermes(behaviour);
      const restart = (): Promise<Page> => launch({ env: { PALIMPSEST_HERMES: program } });
      const changes = (): string[] => calls().filter((call) => !/--help|status|list/.test(call));
      return { page: await restart(), changes, restart };
    }),
});

const dialog = (page: Page): Locator => page.getByRole('dialog');
const banner = (page: Page): Locator =>
  page.getByRole('status').filter({ hasText: 'runs without its facts' });

test('a missing plugin is installed after consent, and no fact moves', async ({ start, home }) => {
  const { page, changes } = await start(HOLOGRAPHIC_CONFIG);
  const before = readFileSync(join(home, 'memory_store.db'));
  await expect(banner(page)).toContainText(`hermes ${INSTALL}`);
  await expectAccessible(page);
  await screenshots(page, 'installer-banner');

  await button(page, 'Fix…').click();
  await expect(dialog(page)).toContainText(`${INSTALL} --enable --yes-deps`);
  expect(changes()).toEqual([]);
  await expectAccessible(page);
  await screenshots(page, 'installer-consent');

  await button(page, 'Run').click();
  await expect(dialog(page)).toContainText('default: Catalog copy 0.17.9.');
  await expect(page.getByRole('log', { name: 'What Hermes says' })).toContainText('Plugin: installed');
  await screenshots(page, 'installer-done');
  await page.keyboard.press('Escape');
  await expect(dialog(page)).toBeHidden();
  await expect(banner(page)).toBeHidden();
  expect(changes()).toEqual([`${INSTALL} --enable --yes-deps`]);
  expect(readFileSync(join(home, 'memory_store.db')).equals(before)).toBe(true);
});

test('another provider is replaced only once that is agreed to', async ({ start, home }) => {
  const config = '# Mine\nmemory:\n  provider: honcho # on trial\n';
  const { page } = await start(config);
  await button(page, 'Install the plugin…').click();
  const agree = page.getByRole('checkbox', { name: /Stop using honcho in profile default/ });
  await expect(agree).not.toBeChecked();
  await expect(button(page, 'Run')).toBeDisabled();
  await screenshots(page, 'installer-replace');
  await agree.press('Space');
  await button(page, 'Run').press('Enter');
  await expect(dialog(page)).toContainText('Catalog copy');
  expect(readFileSync(join(home, 'config.yaml'), 'utf8')).toBe(config.replace('honcho', 'holographic'));
});

test('output shows while Hermes runs, and Stop ends it', async ({ start }) => {
  const { page } = await start(HOLOGRAPHIC_CONFIG, { install: 'hangs' });
  await button(page, 'Fix…').click();
  await button(page, 'Run').click();
  await expect(page.getByRole('log')).toContainText(/Cloning holographic\.\.\.\s+git is process/);
  await page.keyboard.press('Escape');
  await expectAccessible(page);
  await screenshots(page, 'installer-running');
  await expect(button(page, 'Stop')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(dialog(page)).toContainText('Cancelled.');
  await expect(button(page, 'Try again')).toBeVisible();
});

test('a run is found again after a reload, and one stopped late is not called installed', async ({
  start,
}) => {
  const { page } = await start(HOLOGRAPHIC_CONFIG, { install: 'hangs_late' });
  await button(page, 'Fix…').click();
  await button(page, 'Run').click();
  await expect(page.getByRole('log')).toContainText('Installed.');
  await page.reload();
  await expect(page.getByRole('log')).toContainText('Installed.');
  await button(page, 'Stop').click();
  await expect(dialog(page)).toContainText('Cancelled.');
  await expect(dialog(page)).not.toContainText('Installed and selected');
  await screenshots(page, 'installer-unfinished');
  await button(page, 'Try again').click();
  await expect(dialog(page)).toContainText(`${INSTALL} --force --enable`);
  await button(page, 'Cancel').click();
  await expect(page.getByText('Profile default may run without its facts.')).toBeVisible();
});

test('where Hermes is not found, it says that it cannot tell, until Hermes is located', async ({
  launch,
  home,
}) => {
  writeFiles(home, { 'config.yaml': HOLOGRAPHIC_CONFIG });
  await writeStore(join(home, 'memory_store.db'), ['The order service uses MariaDB']);
  const page = await launch({ env: { PALIMPSEST_HERMES: '', PATH: '/usr/bin:/bin' } });
  await expect(page.getByText('Hermes was not found.')).toBeVisible();
  await expect(banner(page)).toBeHidden();
  await screenshots(page, 'installer-not-found');
  await button(page, 'Locate Hermes…').click();
  await dialog(page)
    .getByRole('textbox')
    .fill(standInHermes({ bundled: true }).program);
  await page.keyboard.press('Enter');
  await expect(page.getByText('Bundled copy 0.1.0')).toBeVisible();
});

test('after a failure the banner lasts, until the command is run by hand', async ({ start, home }) => {
  const { page, restart } = await start(HOLOGRAPHIC_CONFIG, { install: 'offline' });
  await button(page, 'Fix…').click();
  await button(page, 'Run').click();
  await expect(dialog(page)).toContainText('It did not work.');
  await expect(dialog(page)).toContainText('could not reach the catalog');
  await expectAccessible(page);
  await screenshots(page, 'installer-failed');

  const again = await restart();
  await expect(banner(again)).toContainText('the last install failed');
  await banner(again).getByRole('button', { name: 'Copy command' }).click();
  await again.getByRole('searchbox').press('ControlOrMeta+v');
  await expect(again.getByRole('searchbox')).toHaveValue(`hermes ${INSTALL}`);
  installCopy(home, 'catalog', '0.17.9');
  await expect(banner(again)).toBeHidden();
});

test('a declined install still leaves the banner', async ({ start }) => {
  const { page, changes, restart } = await start(`${HOLOGRAPHIC_CONFIG}security: {allow_lazy_installs: off}`);
  await button(page, 'Fix…').click();
  await button(page, 'No thanks').click();
  await expect(dialog(page)).toBeHidden();
  await expect(banner(await restart())).toContainText(
    /may not install it by itself.*plugins install holographic/,
  );
  expect(changes()).toEqual([]);
});

test('a declined offer is not made again, and stays on Set-up', async ({ start }) => {
  const { page, changes, restart } = await start(HOLOGRAPHIC_CONFIG, { bundled: true });
  await expect(page.getByText('Bundled copy 0.1.0')).toBeVisible();
  await screenshots(page, 'installer-offer');
  await button(page, 'No thanks').click();
  await expect(page.getByText('Bundled copy')).toBeHidden();

  const again = await restart();
  const entry = again.getByRole('navigation').getByRole('button', { name: 'Set-up' });
  await expect(entry).toContainText('!');
  await expect(again.getByText('Bundled copy')).toBeHidden();
  await entry.click();
  await button(again, 'Update Hermes…').click();
  await button(again, 'Run').click();
  await expect(dialog(again).getByRole('button', { name: 'Install the plugin…' })).toBeVisible();
  expect(changes()).toEqual(['update']);
});

test('a step that needs a terminal is handed over, and noticed', async ({ start, home }) => {
  installCopy(home, 'interim', '0.1.1');
  const { page, changes } = await start(HOLOGRAPHIC_CONFIG);
  await button(page, 'Update the plugin…').click();
  await expect(dialog(page)).toContainText('hermes -p default plugins update holographic');
  await expect(button(page, 'Run')).toBeHidden();
  await screenshots(page, 'installer-hand-over');
  installCopy(home, 'catalog', '0.17.9');
  await expect(dialog(page)).toContainText('default: Catalog copy 0.17.9.');
  await expect(page.getByRole('log')).toContainText('version: 0.17.9');
  expect(changes()).toEqual([]);
});

test('one run covers all that name the provider, and no other', async ({ start, home }) => {
  writeFiles(home, {
    'profiles/work/config.yaml': HOLOGRAPHIC_CONFIG,
    'profiles/other/config.yaml': 'memory: {provider: honcho}',
  });
  const { page, changes } = await start(HOLOGRAPHIC_CONFIG);
  await openView(page, 'Set-up');
  await button(page, 'Set up all 2 that use it…').click();
  await button(page, 'Run').click();
  await expect(dialog(page)).toContainText('work: Catalog copy');
  expect(changes().map((call) => call.split(' ')[1])).toEqual(['default', 'work']);
});
