// The guard's switch inside the real Hermes, judged by what the model is sent.

import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from 'vitest';
import { usageOf } from '../../electron/engine/chats/usage.ts';
import { Engine } from '../../electron/engine/engine.ts';
import { defaultStateFolder } from '../../electron/platform/state.ts';
import { type AgentLoop, startAgentLoop, type TurnScript } from '../../electron/testing/agent-loop.ts';
import { runJson } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, runPython, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';

const FERRY = 'Nora takes the ferry at 08:15';
const DEBT = 'Nora owes the bank 12,000 euros';
const QUESTION = 'Which ferry does Nora take?';

let agent: AgentLoop | undefined;
afterEach(() => agent?.stop());

/** The person's messages, in each request of the turn. */
async function sent(chat: string, message: string, script?: TurnScript): Promise<string[][]> {
  const requests = (await agent?.say(chat, message, script)) ?? [];
  return requests.map((all) => all.flatMap(({ role, content }) => (role === 'user' ? (content ?? '') : [])));
}

type Shown = { turns: { recalled_by: string; given: { content: string; state: string }[] }[] };

describe.skipIf(lacksHermes())('the guard’s switch', () => {
  it('gives our recall as predicted, keeps it stable, and Chats says what the model got', async () => {
    const home = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG });
    const run = <T>(...args: string[]): Promise<T> => runJson<T>(['--home', home, ...args]);
    expect(await run('guard', 'install', '--yes')).toMatchObject({ recall: false });
    agent = await startAgentLoop(home);
    const calls = [FERRY, DEBT, 'Omar bought a kayak'].map((content) => [
      'fact_store',
      { action: 'add', content },
    ]);
    await sent('teach', 'Remember these.', { calls } as TurnScript);
    expect(await run('guard', 'recall', 'on')).toMatchObject({ recall: false, preview: true });
    expect((await sent('off', QUESTION)).join()).toContain(DEBT);

    expect(await run('guard', 'recall', 'on', '--yes')).toMatchObject({ recall: true, working: true });
    const predicted = await run<{ block: string }>('recall', QUESTION);
    expect(predicted).toMatchObject({ ranking: 'palimpsest', exact: true, facts: [{ content: FERRY }] });
    const [first = [], ...later] = await sent('on', QUESTION, { calls: [['skills_list', {}]] });
    expect(first[0]).toContain(`\n\n${predicted.block}\n</memory-context>`);
    expect(first[0]).not.toContain(DEBT);
    expect(later).toEqual([first]);
    expect(await sent('on', 'Hi, Nora!')).toEqual([[...first, 'Hi, Nora!']]);
    // The provider has no stems, and sends no block for this.
    const [before = []] = await sent('on', 'Who buys kayaks?');
    expect(before[2]).toContain('Omar bought a kayak');

    await agent.stop();
    agent = await startAgentLoop(home);
    expect(await sent('on', 'Thanks!')).toEqual([[...before, 'Thanks!']]);
    const { turns } = await run<Shown>('chats', 'show', 'on');
    expect(turns.map(({ given }) => given.map(({ content }) => content))).toEqual([
      [FERRY],
      [],
      ['Omar bought a kayak'],
      [],
    ]);
    expect(turns[0]?.recalled_by).toBe('palimpsest');
    const engine = new Engine({ home });
    const chatsGiven = async (ref: string): Promise<string[] | undefined> =>
      (await usageOf(engine, engine.memory({ profile: 'default' }), ref, 9))?.chats.map(({ id }) => id);
    expect([await chatsGiven('fact:2'), await chatsGiven('fact:3')]).toEqual([['off'], ['on']]);
    await engine.close();
    const folder = defaultStateFolder();
    const logs = readdirSync(folder).filter((name) => name.startsWith('guard-recall'));
    expect(logs.map((name) => readFileSync(join(folder, name), 'utf8')).join()).toMatch(
      /^(?!.*(Nora|kayak)).+/s,
    );

    await run('forget', 'fact:1', '--yes');
    expect((await sent('on', 'Go on.')).join()).not.toContain('08:15');
    await run('guard', 'recall', 'off', '--yes');
    expect((await sent('again', 'Hi, Nora!')).join()).toContain(DEBT);
  });

  it('gives each chat its own store, and corrects it there', async () => {
    const home = scratchHome({
      'config.yaml': `${HOLOGRAPHIC_CONFIG}plugins:\n  hermes-memory-store:\n    scope: chat\n`,
    });
    mkdirSync(join(home, 'holographic-chats'));
    const run = (...args: string[]): Promise<unknown> => runJson(['--home', home, ...args]);
    await run('--chat', 'telegram:1', 'add', FERRY);
    await run('--chat', 'telegram:2', 'add', 'Nora takes the ferry at 21:30');
    await run('guard', 'install', '--yes');
    await run('guard', 'recall', 'on', '--yes');
    agent = await startAgentLoop(home);
    const times = async (id: string, message = QUESTION): Promise<string[] | null> =>
      (await sent(`chat-${id}`, message, { identity: { platform: 'telegram', chat_id: id, user_id: '1' } }))
        .join()
        .match(/\d\d:\d\d/g);
    expect([await times('1'), await times('2'), await times('3')]).toEqual([['08:15'], ['21:30'], null]);
    expect(await run('--chat', 'telegram:2', 'recall', QUESTION)).toMatchObject({
      ranking: 'palimpsest',
      facts: [{ content: 'Nora takes the ferry at 21:30' }],
    });
    await run('--chat', 'telegram:1', 'correct', '1', 'Nora takes the ferry at 09:40');
    expect([await times('1', 'Go on.'), await times('2', 'Go on.')]).toEqual([['09:40'], ['21:30']]);
  });

  it('lets a request go as it is when the process hangs, rests, and then tries again', async () => {
    const home = scratchHome({ 'config.yaml': HOLOGRAPHIC_CONFIG });
    await runJson(['--home', home, 'add', FERRY]);
    await runJson(['--home', home, 'guard', 'install', '--yes']);
    await runJson(['--home', home, 'guard', 'recall', 'on', '--yes']);
    const code = `
from hermes_cli.plugins import discover_plugins, get_plugin_manager
from hermes_cli.middleware import apply_llm_request_middleware as apply
discover_plugins()
guard = get_plugin_manager()._middleware["llm_request"][0].__self__
plugin = sys.modules[type(guard).__module__]
launch, status = plugin.FOLDER / "launch.json", plugin.FOLDER / "status.json"
def turn():
    guard.on_turn(session_id="chat", user_message=data)
    answer = apply({"messages": [{"role": "user", "content": data}]}, session_id="chat")
    return [answer.changed, guard._process is not None]
sound, patience = launch.read_text(), plugin.PATIENCE_SECONDS
launch.write_text(json.dumps({"command": [sys.executable, "-c", "import sys; sys.stdin.read()"], "env": {}}))
plugin.PATIENCE_SECONDS = 0.2
result = [turn(), json.loads(status.read_text())["reason"]]
launch.write_text(sound)
plugin.PATIENCE_SECONDS = patience
result.append(turn())
guard._rests_until = 0
result.append(turn())`;
    expect(runPython(home, code, QUESTION)).toEqual([
      [false, false],
      'timeout',
      [false, false],
      [true, true],
    ]);
  });
});
