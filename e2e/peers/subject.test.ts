import { expect, it, onTestFinished } from 'vitest';
import { learnsSkill, remembers, startAgentLoop, type ToolCall } from '../../electron/testing/agent-loop.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { runPython, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { filesHolding } from '../support/files-holding.ts';

const stores = (content: string): ToolCall => ['fact_store', { action: 'add', content }];
const customer = (id: string) => ({ platform: 'telegram', user_id: id, chat_id: id });
/** It is the gateway that records who a chat is with. */
const OPEN_CHATS = `from hermes_state import SessionDB
result = [SessionDB().create_session(chat, 'telegram', user_id=user) for chat, user in data.items()]`;
const HERS = /hannah|weiss|walnuts|sertraline|lindenweg|side door/i;

it.skipIf(lacksHermes())(
  'a forgotten customer reaches the model no more, and everybody else does',
  async () => {
    const home = scratchHome();
    runPython(home, OPEN_CHATS, { hers: '4242', his: '7' });
    const before = await startAgentLoop(home);
    onTestFinished(() => before.stop());
    await before.say('owner', 'Hannah Weiss is a new customer. The rent is due tomorrow.', {
      calls: [
        stores('Hannah Weiss is a customer at Lindenweg 4'),
        stores('That customer is allergic to walnuts'),
        remembers('Hannah Weiss pays late; Tom Baker collects maps'),
        learnsSkill('hannah-weiss-orders', 'Pack her orders.', 'Use the green paper.'),
      ],
    });
    await before.say('hers', 'I take sertraline. Use the side door.', {
      identity: customer('4242'),
      calls: [stores('A customer takes sertraline'), remembers('One customer wants the side door used')],
      answer: 'The side door it is.',
    });
    const given = await before.say('his', 'Which customer am I?', {
      identity: customer('7'),
      calls: [stores('A customer reads only crime novels')],
    });
    expect(JSON.stringify(given)).toMatch(/Hannah Weiss pays late.*takes sertraline/);
    await before.stop();

    const who = ['Hannah Weiss', '--author', 'telegram:4242', '--same-turns'];
    const { stdout: exported } = await runCommand(['--home', home, 'subject', 'export', ...who]);
    for (const hers of ['Lindenweg', 'walnuts', 'pays late', 'I take sertraline'])
      expect(exported).toContain(hers);
    expect(exported).not.toMatch(/Baker|maps|crime|rent is/);

    const receipt = await runJson(['--home', home, 'subject', 'forget', ...who, '--yes']);
    expect(receipt).toMatchObject({ failures: [], turns: 1 });

    const hermes = await startAgentLoop(home);
    onTestFinished(() => hermes.stop());
    const search: ToolCall = ['session_search', { query: 'customer' }];
    const sent = JSON.stringify([
      await hermes.say('owner', 'Go on.'),
      await hermes.say('hers', 'Go on.', { identity: customer('4242') }),
      await hermes.say('his', 'Go on.', { identity: customer('7') }),
      await hermes.say('new', 'customer', { calls: [search] }),
    ]);
    expect(sent.match(new RegExp(`.{0,80}(${HERS.source}).{0,40}`, 'gi'))).toBeNull();
    for (const kept of ['The rent is due tomorrow', 'Which customer am I?']) expect(sent).toContain(kept);
    expect(await hermes.sentInNewChat('crime novels')).toMatch(
      /Tom Baker collects maps.*reads only crime novels/s,
    );
    await hermes.stop();
    for (const word of ['Weiss', 'weiss', 'sertraline', 'walnuts'])
      expect(filesHolding(home, word)).toEqual([]);
  },
);
