// After a verdict, the real Hermes sends the model the text that was kept, and not the other.

import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { openClient } from '../../electron/api/testing/client.ts';
import { remembers, startAgentLoop, type ToolCall } from '../../electron/testing/agent-loop.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import type { Judged } from '../../shared/review.ts';

const [GHENT, TURIN] = ['Nora lives in Ghent', 'Nora lives in Turin'];
const stores = (content: string): ToolCall => ['fact_store', { action: 'add', content }];

it.skipIf(lacksHermes()).each([
  ['notes alone', 'memory:\n  nudge_interval: 0\n', [remembers(GHENT), remembers(TURIN)]],
  [
    'the bundled provider’s copy of a note, and a fact',
    HOLOGRAPHIC_CONFIG,
    [remembers(GHENT), stores(TURIN)],
  ],
])('a verdict on %s reaches the next chat, and so does its undoing', async (_, config, calls) => {
  const home = scratchHome({ 'config.yaml': config });
  const agent = await startAgentLoop(home);
  onTestFinished(() => agent.stop());
  await agent.say('first', 'Remember this', { calls });
  const towns = async (): Promise<string[]> =>
    [...new Set((await agent.sentInNewChat('Nora lives')).match(/Ghent|Turin|Oslo/g))].sort();

  const { call } = openClient({ home });
  const memory = { store: join(home, 'memory_store.db'), profile: 'default' };
  const [entry] = (await call('review.inbox', memory)).entries;
  const [ghent, turin] = [GHENT, TURIN].map(
    (text) => entry?.facts[entry.rows.findIndex(({ content }) => content === text)],
  ) as [Judged, Judged];

  await call('review.decide', { ...memory, verdict: { kind: 'changed', keep: turin, facts: [ghent] } });
  expect(await towns()).toEqual(['Turin']);
  await call('undo.last', memory);
  expect(await towns()).toEqual(['Ghent', 'Turin']);
  await call('review.decide', { ...memory, verdict: { kind: 'wrong', keep: ghent, facts: [turin] } });
  expect(await towns()).toEqual(['Ghent']);
  await call('undo.last', memory);
  const content = 'Nora lives in Oslo';
  await call('review.decide', {
    ...memory,
    verdict: { kind: 'rewrite', keep: ghent, facts: [turin], content },
  });
  expect(await towns()).toEqual(['Oslo']);
});
