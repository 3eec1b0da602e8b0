// Follows the guide in Electron with no mouse, and judges by what the real Hermes then sends.

import { type AgentLoop, startAgentLoop } from '../../electron/testing/agent-loop.ts';
import { realHermes } from '../../electron/testing/hermes.ts';
import { lacksHermes, lacksReferenceData } from '../../electron/testing/needs.ts';
import { filesHolding } from '../support/files-holding.ts';
import { expect, test } from '../support/fixtures.ts';
import { button, factRows } from '../support/window.ts';
import { HOMES, SAMPLE, TAUGHT, teach } from './homes.ts';
import {
  addTheGuard,
  findWhy,
  fixIt,
  forgetAPerson,
  forgetIt,
  seeWhatItKnows,
  type Walk,
  weeklyCheck,
} from './jobs.ts';
import { press } from './keyboard.ts';

let agent: AgentLoop | undefined;
test.afterEach(() => agent?.stop());

async function doTheJobs(walk: Walk): Promise<void> {
  await expect(factRows(walk.page).first()).toBeVisible();
  for (const job of [seeWhatItKnows, findWhy, fixIt, forgetIt, forgetAPerson, weeklyCheck])
    await test.step(job.name, () => job(walk));
}

test('the sample', async ({ launch }) => {
  const page = await launch();
  await press(button(page, 'Explore a sample memory'));
  await doTheJobs({ ...SAMPLE, page, name: 'sample' });
});

for (const kind of HOMES)
  test(`a home with ${kind}`, async ({ launch, home }) => {
    test.skip(lacksHermes() || (kind === 'a lived-in store' && lacksReferenceData()));
    agent = await teach(home, kind);
    const page = await launch({ env: { PALIMPSEST_HERMES: realHermes } });
    const walk = { ...TAUGHT, page, name: kind.replaceAll(' ', '-') };
    await doTheJobs(walk);
    const gone = new RegExp(`${walk.forget}|${walk.person}`);
    expect([walk.forget, walk.person].flatMap((text) => filesHolding(home, text))).toEqual([]);
    const sent = await agent.sentInNewChat('When is the ferry, and what is the gate word?');
    expect(sent).toContain(walk.fix.right);
    expect(sent).toContain(walk.spread.new);
    expect(sent).not.toMatch(gone);
    expect(sent).not.toMatch(new RegExp(`${walk.fix.wrong}|${walk.spread.old}`));

    await addTheGuard(walk);
    await agent.stop();
    agent = await startAgentLoop(home);
    expect(JSON.stringify(await agent.say('allotment', 'Hello again'))).not.toMatch(gone);
    await expect(page.getByText('Working', { exact: true })).toBeVisible();
  });
