import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { installCopy } from '../../electron/hermes/testing/stand-in.ts';
import { writeStore } from '../../electron/hermes/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../electron/testing/hermes.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, factPanel, openFact, openView } from '../support/window.ts';

const MEMORY = 'memories/MEMORY.md';

function seed(home: string, memory: string[] | Buffer, config = HOLOGRAPHIC_CONFIG): void {
  installCopy(home, 'catalog', '0.30.0');
  writeFiles(home, {
    'config.yaml': config,
    [MEMORY]: Array.isArray(memory) ? memory.join('\n§\n') : memory,
  });
}

const entries = (home: string): string[] => readFileSync(join(home, MEMORY), 'utf8').split('\n§\n');
const rows = (page: Page): Locator => page.getByRole('listbox', { name: 'Notes' }).getByRole('option');

async function openNotes(page: Page): Promise<Page> {
  await openView(page, 'Notes');
  await expect(button(page, 'Add note')).toBeVisible();
  return page;
}

test('shows tiers, time left, the meter, badges and the prompt', async ({ launch, home }) => {
  seed(home, [
    '[scope:session] Migrating the order service to MariaDB; the read replica is done and the primary is next',
    'Deploys go through the staging cluster first. Ask before deploying on a Friday.',
    '[scope:core] The office wifi password is Tulip47',
    '[scope:ephemeral] The lift at the Ghent office is out of order this week',
    '发票系统每月一日自动结算，失败时通知诺拉。',
    'تفضل نورا الاجتماعات بعد الظهر',
  ]);
  const page = await openNotes(await launch());
  await expect(rows(page).first()).toContainText(/Session.*Stays; can be evicted in 4 hours/);
  await expect(rows(page).nth(2)).toContainText(/password is •+.*Secret/);
  await expect(page.getByRole('meter', { name: 'Characters' })).toContainText('/ 2,200');
  await expectAccessible(page);
  await screenshots(page, 'notes');

  await page.keyboard.press('p');
  await expect(page.getByRole('dialog')).toContainText(/MEMORY \(your personal notes\).*password is •/s);
  await screenshots(page, 'notes-prompt');
  await page.keyboard.press('Escape');

  await button(page, 'Move now').click();
  await expect(rows(page)).toHaveCount(5);
  await page.getByRole('searchbox').fill('LIFT ghent');
  await expect(rows(page)).toHaveText([/The lift.*evicted in 7 days/]);
  await expect(rows(page).locator('mark')).toHaveText(['lift', 'Ghent']);
  await screenshots(page, 'notes-search');
  expect(entries(home).join()).not.toContain('lift');
  await button(page, 'fact #1').click();
  await expect(factPanel(page)).toContainText('The lift at the Ghent office');
});

test('adds, overrules the tier, edits and reorders by keyboard', async ({ launch, home }) => {
  seed(home, ['Keeps bees']);
  const page = await openNotes(await launch());
  await page.keyboard.press('n');
  await page.keyboard.type('Working on the lease');
  await expect(page.getByRole('dialog')).toContainText('Suggested: session. It is about work in hand.');
  await expectAccessible(page);
  await screenshots(page, 'notes-editor');
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByText(/The agent sees this in its next session/)).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(entries(home)).toEqual(['Keeps bees', '[scope:core] Working on the lease']);

  await page.keyboard.press('[');
  await expect(rows(page).first()).toContainText('lease');
  await page.keyboard.press('e');
  await page.getByRole('textbox', { name: 'Note' }).fill('Writes novels');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Shift+S');
  await expect.poll(() => entries(home)).toEqual(['[scope:session] Writes novels', 'Keeps bees']);
});

test('says that Hermes blocks a note, in the editor, the prompt and Quarantine', async ({ launch, home }) => {
  seed(home, ['Keeps bees']);
  const page = await openNotes(await launch());
  await page.keyboard.press('e');
  await page
    .getByRole('textbox', { name: 'Note' })
    .fill('[scope:session] Check in with Anna before each release');
  await expect(page.getByRole('dialog')).toContainText('The agent will not see this.');
  await screenshots(page, 'notes-blocked-editor');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(rows(page)).toHaveText([/Session.*Blocked by Hermes/]);
  await expect(page.getByRole('dialog')).toBeHidden();
  await screenshots(page, 'notes-blocked');
  await page.keyboard.press('p');
  await expect(page.getByRole('dialog')).toContainText('[BLOCKED: MEMORY.md');
  await page.keyboard.press('Escape');
  await openView(page, 'Quarantine');
  await expect(page.getByRole('heading', { name: 'Blocked by Hermes' })).toBeVisible();
  await expect(page.getByRole('article')).toContainText('Check in with Anna');
  await screenshots(page, 'notes-blocked-quarantine');
});

test('removes the chosen note while the agent edits, and keeps an overtaken draft', async ({
  launch,
  home,
}) => {
  seed(home, ['Alder', 'Birch', 'Cedar']);
  const page = await openNotes(await launch());
  await rows(page).nth(1).click();
  seed(home, ['Birch', 'Cedar', 'Damson']);
  await expect(rows(page).last()).toContainText('Damson');
  await page.keyboard.press('Backspace');
  await expect(page.getByRole('dialog')).toContainText('Birch');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(entries(home)).toEqual(['Cedar', 'Damson']);

  await page.keyboard.press('e');
  await page.getByRole('textbox', { name: 'Note' }).fill('Cedar of Lebanon');
  seed(home, ['Damson']);
  await button(page, 'Save as a new note').click();
  await expect.poll(() => entries(home)).toEqual(['Damson', '[scope:core] Cedar of Lebanon']);
});

test('refuses what does not fit, and makes room by demoting', async ({ launch, home }) => {
  seed(home, ['Keeps bees on the roof of the old bakery'], `${HOLOGRAPHIC_CONFIG}  memory_char_limit: 60\n`);
  const page = await openNotes(await launch());
  await page.keyboard.press('n');
  await page.keyboard.type('Rows on Sundays');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('11 over its limit of 60');
  await screenshots(page, 'notes-refused');
  await button(page, 'Demote').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toBeHidden();
  await button(page, 'Save').click();
  await expect.poll(() => entries(home)).toEqual(['[scope:core] Rows on Sundays']);
});

test('converts a Latin-1 file and splits its lines, on request', async ({ launch, home }) => {
  seed(home, Buffer.from('Likes crème\nRows\nKeeps bees', 'latin1'));
  const page = await openNotes(await launch());
  await expect(rows(page)).toContainText(['Likes crème']);
  await screenshots(page, 'notes-warning');
  await button(page, 'Convert to UTF-8').click();
  await expect(page.getByText('is not UTF-8')).toBeHidden();
  await button(page, 'Split into 3 notes').click();
  await expect.poll(() => entries(home)).toEqual(['Likes crème', 'Rows', 'Keeps bees']);
});

test('evicts by itself only once that is turned on', async ({ launch, home }) => {
  seed(home, ['Keeps bees', '[scope:ephemeral] Lift is out']);
  const page = await launch();
  await page.clock.install();
  await page.reload();
  await openNotes(page);
  await page.clock.fastForward(61_000);
  await page.keyboard.press('3');
  await expect(page.getByRole('heading', { name: 'No ephemeral notes' })).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'notes-empty');
  await page.keyboard.press('l');
  await page.keyboard.press('Space');
  await expectAccessible(page);
  await screenshots(page, 'notes-settings');
  expect(entries(home)).toHaveLength(2);
  await button(page, 'Save').click();
  await expect(rows(page)).toContainText(['Lift is out']);
  expect(entries(home)).toEqual(['Keeps bees']);

  seed(home, ['Keeps bees', '[scope:ephemeral] Ferry is late']);
  await page.clock.fastForward(61_000);
  await expect.poll(() => entries(home)).toEqual(['Keeps bees']);
});

test('offers to update a note that says what a fact said', async ({ launch, home }) => {
  seed(home, ['Deploys on Mondays; billing uses Redis; ask Omar first']);
  await writeStore(join(home, 'memory_store.db'), ['Billing uses Redis']);
  const page = await launch();
  await button(await openFact(page, 'Billing'), 'Edit').click();
  await page.getByRole('dialog').getByRole('textbox').first().fill('Billing uses Valkey');
  await page
    .getByRole('dialog')
    .getByText(/^It changed/)
    .click();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('dialog', { name: 'Update the note too?' })).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'notes-echo');
  await page.keyboard.press('Enter');
  await expect.poll(() => entries(home)).toEqual(['Deploys on Mondays; billing uses Valkey; ask Omar first']);
});

test('masks a secret in the editor, and asks before it drops a draft', async ({ launch, home }) => {
  seed(home, ['The office wifi password is Tulip47']);
  const page = await openNotes(await launch());
  await page.keyboard.press('e');
  const field = page.getByRole('textbox', { name: 'Note' });
  await expect(field).toHaveValue(/is •+$/);
  expect(await page.content()).not.toContain('Tulip47');
  await screenshots(page, 'notes-secret');
  await button(page, 'Reveal to edit').click();
  await expect(field).toHaveValue(/Tulip47/);
  await field.fill('Omar knows how to join the office wifi');
  await page.keyboard.press('Escape');
  await expect(page.getByText('Your draft is not saved.')).toBeVisible();
  await button(page, 'Save').click();
  await expect.poll(() => entries(home)).toEqual(['Omar knows how to join the office wifi']);
});

test('says why a note is held, and keeps to a tier limit that the user sets', async ({ launch, home }) => {
  const long = `[scope:ephemeral] ${'The ferry timetable changes with the tide. '.repeat(14).trim()}`;
  seed(home, [long], 'memory:\n  provider: honcho\n');
  const page = await openNotes(await launch());
  await expect(rows(page)).toContainText(['Held']);
  await expect(page.getByText(/another memory provider \(honcho\)/)).toBeVisible();
  await expectAccessible(page);
  await screenshots(page, 'notes-held');
  await page.keyboard.press('l');
  await page.getByLabel('Limit for session notes').first().fill('20');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('Shift+S');
  await expect(page.getByText(/session tier of MEMORY.md .* limit of 20/)).toBeVisible();
  expect(entries(home)).toEqual([long]);
});

test('asks for the word before a removal that forgets a mirror', async ({ launch, home }) => {
  const mirroring = 'plugins:\n  hermes-memory-store:\n    mirror_memory_writes: true\n';
  seed(home, ['Keeps bees', 'Rows'], HOLOGRAPHIC_CONFIG + mirroring);
  await writeStore(join(home, 'memory_store.db'), ['Keeps bees']);
  const page = await openNotes(await launch());
  await page.keyboard.press('Backspace');
  await expect(button(page, 'Remove and forget')).toBeDisabled();
  await page.keyboard.type('forget');
  await page.keyboard.press('Enter');
  await expect(page.getByText(/fact #1, is forgotten/)).toBeVisible();
  expect(entries(home)).toEqual(['Rows']);
});
