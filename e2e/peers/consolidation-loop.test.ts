import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openClient } from '../../electron/api/testing/client.ts';
import { daysAgo } from '../../electron/engine/consolidation/testing/home.ts';
import { startAgentLoop } from '../../electron/testing/agent-loop.ts';
import { HOLOGRAPHIC_CONFIG, realHermes, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';

const TEA = 'User drinks green tea every morning';
const GRAMOPHONE = 'The gramophone is stored in the attic';

test.skipIf(lacksHermes())('accepted proposals change what the real agent sends', async () => {
  vi.stubEnv('PALIMPSEST_HERMES', realHermes);
  onTestFinished(() => void vi.unstubAllEnvs());
  const home = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG, 'memories/MEMORY.md': GRAMOPHONE });
  utimesSync(join(home, 'memories/MEMORY.md'), daysAgo(100) / 1000, daysAgo(100) / 1000);
  const agent = await startAgentLoop(home);
  onTestFinished(() => agent.stop());
  await agent.say('old', 'Translate this paragraph');
  await agent.say('teaching', 'I drink green tea every morning', {
    calls: [['fact_store', { action: 'add', content: TEA }]],
  });
  for (const day of ['Monday', 'Tuesday', 'Friday'])
    await agent.say('later', `It is ${day}. As ever, I drink green tea in the morning.`);
  for (let turn = 0; turn < 6; turn++) await agent.say('later', 'Translate this paragraph');
  const db = new Database(join(home, 'state.db'));
  db.exec(`UPDATE messages SET timestamp = timestamp - 70 * 86400 WHERE session_id = 'old'`);
  db.close();

  const { call } = openClient({ home });
  const named = { store: join(home, 'memory_store.db'), profile: 'default' };
  const { entries } = await call('review.inbox', named);
  expect(entries.map(({ proposal }) => proposal)).toMatchObject([
    { action: 'demote' },
    { action: 'promote', said: { times: 3 } },
  ]);
  for (const { id = '', facts } of entries) await call('consolidation.accept', { ...named, id, facts });
  const prompt = await agent.sentInNewChat();
  expect([prompt.includes(TEA), prompt.includes(GRAMOPHONE)]).toEqual([true, false]);
  expect(await agent.sentInNewChat('Where is the gramophone?')).toContain(GRAMOPHONE);

  for (const _ of entries) await call('undo.last', named);
  const undone = await agent.sentInNewChat();
  expect([undone.includes(TEA), undone.includes(GRAMOPHONE)]).toEqual([false, true]);
});
