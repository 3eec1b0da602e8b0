import { mkdirSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { type AgentLoop, learnsSkill, remembers, startAgentLoop } from '../../electron/testing/agent-loop.ts';
import { HOLOGRAPHIC_CONFIG, realHermes, writeFiles } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { expectAccessible } from '../support/accessible.ts';
import { expect, test } from '../support/fixtures.ts';
import { screenshots } from '../support/screenshots.ts';
import { button, confirmForget, openFact, openView } from '../support/window.ts';

const chatRows = (page: Page): Locator => page.getByRole('listbox', { name: 'Chats' }).getByRole('option');
const listed = (page: Page, list: string, text: string): Locator =>
  page.getByRole('list', { name: list, exact: true }).getByRole('listitem').filter({ hasText: text });

let agent: AgentLoop | undefined;
test.afterEach(() => agent?.stop());

test('a wrong answer leads to its cause and its fix in five actions', async ({ launch, home }) => {
  test.skip(lacksHermes(), 'No Hermes was found.');
  mkdirSync(home);
  writeFiles(home, { 'config.yaml': HOLOGRAPHIC_CONFIG });
  agent = await startAgentLoop(home);
  await agent.say('teaching', 'Please remember all this.', {
    calls: [
      ['fact_store', { action: 'add', content: 'The ferry to Vlieland leaves at 08:15' }],
      remembers('The gate word at the allotment is quillfen'),
      learnsSkill('packing-list', 'Draft a packing list.', 'Start with the rain gear.'),
    ],
  });
  await agent.say('asking', 'When does the ferry leave?', {
    calls: [['skill_view', { name: 'packing-list' }]],
    answer: 'The ferry leaves at 08:15.',
  });
  await agent.say('later', 'Good morning. What is the gate word?', { answer: 'The gate word is quillfen.' });
  const page = await launch({ env: { PALIMPSEST_HERMES: realHermes } });

  await openView(page, 'Chats');
  await chatRows(page).filter({ hasText: 'When does the ferry leave?' }).click();
  const cause = listed(page, 'Recalled', 'leaves at 08:15');
  await button(cause, 'Correct').click();
  await page.getByRole('dialog').getByRole('textbox').first().fill('The ferry to Vlieland leaves at 09:05');
  await page.keyboard.press('ControlOrMeta+Enter');

  await expect(cause).toContainText(/Changed since.*Now The ferry to Vlieland leaves at 09:05/);
  await expect(listed(page, 'Looked up', 'packing-list')).not.toContainText(/Changed|No longer/);
  await screenshots(page, 'chats-corrected');
  const sent = await agent.sentInNewChat('What time is the ferry?');
  expect(sent).toContain('The ferry to Vlieland leaves at 09:05');
  expect(sent).not.toContain('08:15');

  // That chat shows by itself, and does not take the selection. So does a new turn.
  await expect(chatRows(page).first()).toContainText('What time is the ferry?');
  await agent.say('asking', 'Thanks', { answer: 'Have a good crossing.' });
  await expect(page.getByRole('region', { name: 'Chat' })).toContainText('Have a good crossing.');

  await chatRows(page).filter({ hasText: 'Good morning' }).click();
  // A recalled copy of a note leads to the note, or the prompt would keep the old text.
  await button(listed(page, 'Recalled', 'quillfen'), 'Correct').click();
  await page.getByRole('textbox', { name: 'Note' }).fill('The gate word at the allotment is marlspike');
  await page.keyboard.press('ControlOrMeta+Enter');
  for (const list of ['Recalled', 'In the prompt'])
    await expect(listed(page, list, 'quillfen')).toContainText(/Changed since.*marlspike/);
  expect(
    await agent
      .say('gate', 'What is the gate word?', { answer: 'The gate word is marlspike.' })
      .then(JSON.stringify),
  ).not.toContain('quillfen');

  await chatRows(page)
    .filter({ hasText: /^What is the gate word/ })
    .click();
  await button(listed(page, 'In the prompt', 'marlspike'), 'Forget').click();
  await expect(page.getByRole('region', { name: 'Elsewhere' })).toHaveAttribute('aria-busy', 'false');
  await confirmForget(page);
  await page.keyboard.press('Escape');
  await expect(listed(page, 'Recalled', 'Forgotten')).toHaveCount(1);
  await expect(page.getByRole('list', { name: 'Recalled' })).not.toContainText('marlspike');
});

test('the sample’s chats are searched, filtered, and reached from a memory', async ({ launch }) => {
  const page = await launch();
  await button(page, 'Explore a sample memory').click();
  const usage = (await openFact(page, 'physiotherapy')).getByRole('region', { name: 'Given to the model' });
  await expect(usage).toContainText('Learnt from Ines, and sent in 1 chat with someone else.');
  await usage.scrollIntoViewIfNeeded();
  await screenshots(page, 'chats-usage');
  await usage.getByRole('button', { name: 'Finding a time' }).click();
  await expect(listed(page, 'Given earlier in this chat', 'MariaDB 10')).toContainText(
    /Changed since.*MariaDB 11/,
  );
  await screenshots(page, 'chats-sample');
  await expectAccessible(page);

  await page.getByRole('searchbox', { name: 'Search chats' }).fill('harbour QUOTE');
  await expect(chatRows(page)).toHaveText([/A quote for Harbour Books/]);
  await expect(listed(page, 'In the prompt', '50 cents').first()).toContainText(/Changed since.*whole euros/);
  await screenshots(page, 'chats-search');
  await page.getByRole('button', { name: 'Person' }).click();
  await page.getByRole('option', { name: 'Tomas' }).click();
  await expect(page.getByText('No chat matches')).toBeVisible();
});
