import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { learnsSkill, remembers, startAgentLoop } from '../../electron/testing/agent-loop.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { runHermes, runPython, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { filesHolding } from '../support/files-holding.ts';

const SNAPSHOT = 'from hermes_cli.backup import create_quick_snapshot\nresult = create_quick_snapshot()';

it.skipIf(lacksHermes())(
  'a word taught in every way reaches the model no more, and the rest does',
  async () => {
    const home = scratchHome({ 'config.yaml': 'memory:\n  provider: holographic\n' });
    const erase = ['--home', home, 'erase', 'zqxfen'];
    const running = await startAgentLoop(home);
    onTestFinished(() => running.stop());
    await running.say('old', 'The boat is moored at pier nine.');
    await running.say('old', 'The locker word is Zqxfen.', {
      calls: [
        ['fact_store', { action: 'add', content: 'The gym locker opens with zqxfen' }],
        remembers('Says zqxfen at the gate'),
        remembers('Rows on Sundays'),
        learnsSkill('gym', 'Open the zqxfen locker.', 'Type zqxfen, then pull.'),
      ],
      answer: 'I will remember zqxfen.',
    });
    expect(JSON.stringify(await running.say('given', 'gym locker'))).toContain('opens with zqxfen');
    const snapshot = runPython<string>(home, SNAPSHOT, null);

    const preview = await runCommand(erase, {});
    expect(preview).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/in a chat \(old\).*needs --yes/s),
    });
    expect(readFileSync(join(home, 'memories/MEMORY.md'), 'utf8')).toContain('zqxfen');

    const receipt = await runJson<{ places: { state: string }[] }>([...erase, '--yes']);
    expect(receipt.places.filter(({ state }) => state !== 'clean')).toEqual([]);
    expect(receipt).toMatchObject({
      failures: [],
      agent: { new_chat: 'maybe', running_chat: 'maybe' },
      open_chats: ['given', 'old'],
    });
    expect(filesHolding(home, 'qxfen')).toEqual([]);
    for (const folder of [home, join(home, 'state-snapshots', snapshot)]) {
      const db = new Sqlite(join(folder, 'state.db'));
      const blocks = db.prepare<[], Buffer>('SELECT block FROM messages_fts_trigram_data').pluck().all();
      db.close();
      expect(Buffer.concat(blocks).includes('zqx')).toBe(false);
    }
    // As the receipt warns, a Hermes that was running still has the skill's description in RAM.
    expect((await running.sentInNewChat()).match(/\w* \w* zqxfen \w*/gi)).toEqual(['Open the zqxfen locker']);
    await running.stop();

    const hermes = await startAgentLoop(home);
    onTestFinished(() => hermes.stop());
    const resumed = JSON.stringify([await hermes.say('old', 'Go on.'), await hermes.say('given', 'Go on.')]);
    const fresh = await hermes.say('new', 'gym locker', {
      calls: [
        ['session_search', { query: 'locker' }],
        ['skill_view', { name: 'gym' }],
      ],
    });
    const [searched, skill] = fresh.slice(1).map((request) => request.at(-1)?.content);
    expect(resumed + JSON.stringify(fresh)).not.toMatch(/zqxfen/i);
    for (const kept of ['pier nine', 'The locker word is [erased].', 'Rows on Sundays'])
      expect(resumed).toContain(kept);
    expect(searched).toContain('[erased]');
    expect(skill).toContain('then pull');
    await hermes.stop();

    expect(runHermes(home, 'sessions', 'optimize').status).toBe(0);
    // That was the prompt of the chat that began before the restart.
    expect(await runJson([...erase, '--yes'])).toMatchObject({ erased: 1, agent: { new_chat: 'no' } });
  },
);
