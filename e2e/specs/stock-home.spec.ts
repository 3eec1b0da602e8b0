// Most people have no fact store. These homes are made by the real Hermes, and judged by what it sends the model.

import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import type { AgentLoop } from '../../electron/testing/agent-loop.ts';
import { learnsSkill, remembers, startAgentLoop } from '../../electron/testing/agent-loop.ts';
import { HOLOGRAPHIC_CONFIG, notesText, realHermes, writeFiles } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, confirmForget, factRows, openView, searchBox } from '../support/window.ts';

const NOTES = [
  'Standup is at 9:30',
  'The studio printer jams on heavy paper; feed it by hand from the rear tray, and never use the duplex setting for the card stock that Lena orders.',
  'Standup is at 10:00',
  'The gate word at the allotment is quillfen',
];
const ABOUT_USER = 'Is rehearsing a cello sonata for the spring concert';
const REPORT = learnsSkill(
  'weekly-report',
  'Draft the Friday report.',
  'Collect the closed tickets.\n\nGroup the invoices by customer.',
);

const panel = (page: Page, name: string): Locator => page.getByRole('complementary', { name, exact: true });

let agent: AgentLoop | undefined;
test.skip(lacksHermes, 'No Hermes was found.');
test.afterEach(() => agent?.stop());

async function teach(home: string, config?: string): Promise<AgentLoop> {
  mkdirSync(home);
  if (config) writeFiles(home, { 'config.yaml': config });
  agent = await startAgentLoop(home);
  await agent.say('first', 'Please remember all this.', {
    calls: [...NOTES.map((note) => remembers(note)), remembers(ABOUT_USER, 'user'), REPORT],
  });
  return agent;
}

test('with no provider: sees, finds, resolves and forgets notes', async ({ launch, home }) => {
  const hermes = await teach(home);
  const page = await launch({ env: { PALIMPSEST_HERMES: realHermes } });
  await expect(factRows(page)).toHaveCount(6);
  await expect(page.getByRole('columnheader')).toHaveText(['', 'Text', 'Kind', 'Recorded']);
  await expect(button(page, 'No thanks')).toBeVisible();
  await factRows(page, 'studio printer').click();
  await expect(button(panel(page, 'Note'), 'Forget')).toBeVisible();
  await screenshots(page, 'stock-memory');
  await expectAccessible(page);

  await searchBox(page).fill('rehearsed sonatas');
  await expect(factRows(page)).toHaveText([/cello sonata/]);
  await searchBox(page).fill('');

  await openView(page, 'Review');
  await expect(page.getByRole('article')).toHaveText([/9:30/, /10:00/]);
  await screenshots(page, 'stock-review');
  await page.keyboard.press('c');
  await expect(page.getByText('Nothing awaits review')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(page.getByRole('article')).toHaveText([/9:30/, /10:00/]);
  expect(readFileSync(join(home, 'memories', 'MEMORY.md'), 'utf8')).toBe(notesText(...NOTES));
  await page.keyboard.press('c');
  await expect(page.getByText('Nothing awaits review')).toBeVisible();

  await openView(page, 'Memory');
  await factRows(page, 'quillfen').click();
  await expect(panel(page, 'Note')).toContainText('quillfen');
  await button(panel(page, 'Note'), 'Forget').click();
  await expect(page.getByRole('region', { name: 'Elsewhere' })).toHaveAttribute('aria-busy', 'false');
  await screenshots(page, 'stock-forget');
  const receipt = await confirmForget(page);
  await expect(receipt).toContainText('Removed 1 note.');
  // The chat in which it was taught still has it.
  await expect(receipt).toContainText('Gone from the file. The text remains in');
  await screenshots(page, 'stock-receipt');

  const sent = await hermes.sentInNewChat();
  expect(sent).toContain('Standup is at 10:00');
  expect(sent).not.toMatch(/Standup is at 9:30|quillfen/);
});

test('finds a skill by a paragraph, edits it beside the agent, and forgets it', async ({ launch, home }) => {
  const hermes = await teach(home);
  const page = await launch();
  await searchBox(page).fill('invoice');
  await expect(factRows(page)).toHaveText([/^Group the invoices by customer/]);
  await factRows(page).click();
  await expect(panel(page, 'Skill')).toContainText('Collect the closed tickets');
  await screenshots(page, 'stock-skill');
  await page.keyboard.press('e');
  const text = page.getByRole('textbox', { name: 'Skill' });
  await text.fill((await text.inputValue()).replace('by customer', 'by month'));

  const patch = {
    action: 'patch',
    name: 'weekly-report',
    old_string: 'closed tickets',
    new_string: 'open tickets',
  };
  await hermes.say('first', 'Change the skill.', { calls: [['skill_manage', patch]] });
  await expect(page.getByText('This skill was changed while you had it open.')).toBeVisible();
  await expect(button(page, 'Save')).toBeDisabled();
  await screenshots(page, 'stock-skill-editor');
  await button(page, 'Overwrite it with my draft').click();
  await button(page, 'Save').click();
  await expect(factRows(page)).toHaveText([/by month/]);
  const opened = await hermes.say('second', 'Write the report.', {
    calls: [['skill_view', { name: 'weekly-report' }]],
  });
  expect(opened.at(-1)?.at(-1)?.content).toContain('Group the invoices by month');

  await button(panel(page, 'Skill'), 'Forget').click();
  await expect(page.getByRole('region', { name: 'Elsewhere' })).toHaveAttribute('aria-busy', 'false');
  await expect(await confirmForget(page)).toContainText('Removed 1 skill.');
  await hermes.stop();
  agent = await startAgentLoop(home);
  expect(await agent.sentInNewChat()).not.toContain('weekly-report');
});

test('with the bundled provider, a note and its mirror are one memory', async ({ launch, home }) => {
  const hermes = await teach(home, HOLOGRAPHIC_CONFIG);
  const page = await launch();
  await expect(factRows(page)).toHaveCount(6);
  await expect(factRows(page, 'Kept twice')).toHaveCount(5);
  await screenshots(page, 'stock-mirrors');
  await openView(page, 'Review');
  await expect(page.getByRole('option')).toHaveCount(1);
  await page.keyboard.press('c');
  await expect(page.getByText('Nothing awaits review')).toBeVisible();

  const sent = await hermes.sentInNewChat('When is standup?');
  expect(sent).toMatch(/<memory-context>.*Standup is at 10:00/s);
  expect(sent).not.toContain('Standup is at 9:30');
});
