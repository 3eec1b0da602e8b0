// The real Hermes makes the chats, and what its model was sent is the answer to check against.

import { expect, onTestFinished, test } from 'vitest';
import { learnsSkill, remembers, startAgentLoop } from '../../electron/testing/agent-loop.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';

const FERRY = 'The ferry leaves at 08:15\n- from the north quay';

test.skipIf(lacksHermes())('the command shows what the model was sent and what it wrote', async () => {
  const home = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG });
  const hermes = await startAgentLoop(home);
  onTestFinished(() => hermes.stop());
  await hermes.say('teaching', 'Remember this', {
    identity: { platform: 'telegram', user_id: '7' },
    calls: [
      ['fact_store', { action: 'add', content: FERRY }],
      remembers('Keeps bees', 'user'),
      learnsSkill('packing', 'Draft a packing list.', 'Start with the rain gear.'),
    ],
  });
  const requests = await hermes.say('asking', 'When does the ferry leave?', {
    calls: [
      ['skill_view', { name: 'packing' }],
      ['fact_store', { action: 'update', fact_id: 1, content: 'The ferry leaves at 09:05' }],
      ['memory', { action: 'remove', target: 'user', old_text: 'bees' }],
    ],
    answer: 'At 09:05.',
  });

  const run = (...args: string[]): Promise<Record<string, unknown>> =>
    runJson(['--home', home, 'chats', ...args]);
  expect((await run('list')).chats).toMatchObject([
    { id: 'asking' },
    { id: 'teaching', platform: 'telegram' },
  ]);
  expect((await run('list', 'FERRY', 'when')).chats).toMatchObject([{ id: 'asking' }]);
  expect((await run('show', 'asking')).turns).toMatchObject([
    {
      user: 'When does the ferry leave?',
      answer: 'At 09:05.',
      given: [
        { kind: 'fact', ref: 'fact:1', content: FERRY, state: 'changed', now: 'The ferry leaves at 09:05' },
        { kind: 'skill', place: 'packing', state: 'current' },
        { kind: 'note', content: 'Keeps bees', state: 'gone' },
      ],
      wrote: [
        { kind: 'fact', action: 'replace', state: 'current' },
        { kind: 'note', action: 'remove', content: 'Keeps bees' },
      ],
    },
  ]);
  const sent = requests
    .flat()
    .map(({ content }) => content)
    .join('\n');
  for (const text of [FERRY, 'Keeps bees', 'Start with the rain gear.']) expect(sent).toContain(text);
  expect((await runCommand(['--home', home, 'chats', 'show', 'ask'])).stdout).toMatch(
    /given: fact:1 .*08:15.*changed since/,
  );
  expect(await runCommand(['--home', home, 'chats', 'show', 'nothing'])).toMatchObject({ code: 1 });
});
