import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { openClient } from '../../electron/api/testing/client.ts';
import { killAtEachStep } from '../../electron/engine/trace/testing/kill.ts';
import {
  learnsSkill,
  remembers,
  startAgentLoop,
  type TurnScript,
} from '../../electron/testing/agent-loop.ts';
import { fillChats, startChatWriter } from '../../electron/testing/chat-writer.ts';
import { runCommand, runJson } from '../../electron/testing/command.ts';
import { OFFLINE, realHermes, runHermes, runPython, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';
import { scratchFolder } from '../../electron/testing/scratch.ts';
import { matchesIn } from '../../shared/trace.ts';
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

it.skipIf(lacksHermes())('forgetting a note also takes the other words in which it was taught', async () => {
  const home = scratchHome({});
  await runJson(['--home', home, 'guard', 'install', '--yes']);
  const hermes = await startAgentLoop(home);
  onTestFinished(() => hermes.stop());
  await hermes.say('doctor', 'Keep in mind that I am allergic to penicillin. I row on Sundays.', {
    calls: [remembers('Has a penicillin allergy', 'user')],
    answer: 'Understood: no penicillin for you. Enjoy the river.',
  });

  const { call } = openClient({ home });
  const named = { store: join(home, 'memory_store.db'), profile: 'default' };
  const refs = (await call('memory.page', { ...named, query: {} })).rows.map(({ ref }) => ref);
  const trace = await call('trace.find', { ...named, refs });
  const { token } = await call('forget.preview', { ...named, refs });
  const copies = { token: trace.token, matchIds: matchesIn(trace.places).map(({ id }) => id) };
  await call('forget.commit', { ...named, refs, token, copies });

  const running = JSON.stringify(await hermes.say('doctor', 'Go on.'));
  const searched = await hermes.say('new', 'Look it up.', {
    calls: [['session_search', { query: 'Sundays' }]],
  });
  expect(running + JSON.stringify(searched)).not.toContain('penicillin');
  expect(running).toMatch(/I row on Sundays.*Enjoy the river/);
  expect(searched.at(-1)?.at(-1)?.content).toContain('I row on');
  expect(filesHolding(home, 'penicillin')).toEqual([]);
  expect(await call('subject.watches', named)).toEqual([]);
});

function rowsOf(path: string, sql: string): unknown[] {
  const db = new Sqlite(path);
  const rows = db.prepare(sql).pluck().all();
  db.close();
  return rows;
}

it.skipIf(lacksHermes())(
  'with the guard, one confirmation reaches running, resumed and new chats',
  async () => {
    const home = scratchHome();
    await runJson(['--home', home, 'guard', 'install', '--yes']);
    const hermes = await startAgentLoop(home);
    onTestFinished(() => hermes.stop());
    await hermes.say('taught', 'The boat is at pier nine, and the locker word is Zqxfen.', {
      calls: [
        ['fact_store', { action: 'add', content: 'The gym locker opens with zqxfen' }],
        remembers('Says zqxfen at the gate'),
        learnsSkill('gym', 'Open the zqxfen locker.', 'Type zqxfen, then pull.'),
      ],
    });
    const looks: TurnScript = {
      calls: [
        ['session_search', { query: 'locker' }],
        ['skill_view', { name: 'gym' }],
      ],
    };
    expect(JSON.stringify(await hermes.say('given', 'gym locker', looks))).toContain('opens with zqxfen');

    expect(await runJson(['--home', home, 'erase', 'zqxfen', '--yes'])).toMatchObject({ failures: [] });
    expect(filesHolding(home, 'qxfen')).toEqual([]);
    for (const chat of ['taught', 'given', 'new']) {
      const sent = JSON.stringify(await hermes.say(chat, 'gym locker', looks));
      expect([chat, sent.match(/.{0,60}zqxfen/gi)]).toEqual([chat, null]);
      for (const kept of ['pier nine', 'then pull']) expect(sent).toContain(kept);
    }
  },
);

it.skipIf(lacksHermes())(
  'kills during a redaction lose nothing that Hermes has written or writes',
  async () => {
    const home = scratchHome({});
    const said = Array.from({ length: 1500 }, (_, at) => `Turn ${at} is about ${at % 50 ? 'tea' : 'zqxfen'}`);
    const path = fillChats(
      home,
      said.map((content) => ({ session_id: 'old', content })),
    );
    const stopWriter = await startChatWriter(home, 25);
    const tick = { type: 'chat', part: 'chat', sessionId: 'old', exact: true, count: 30 } as const;
    for await (const step of killAtEachStep({ path, texts: ['zqxfen'], ticked: [{ ...tick, excerpts: [] }] }))
      expect(rowsOf(path, 'PRAGMA integrity_check'), step).toEqual(['ok']);
    expect(await runJson(['--home', home, 'erase', 'zqxfen', '--yes'])).toMatchObject({ failures: [] });
    const { messages, replies, dropped } = await stopWriter();

    expect([dropped, messages > 0, filesHolding(home, 'qxfen')]).toEqual([0, true, []]);
    expect(rowsOf(path, 'SELECT content FROM messages ORDER BY id')).toEqual([
      ...said.map((content) => content.replace('zqxfen', '[erased]')),
      ...Array.from({ length: messages }, (_, at) => `Still writing ${at}`),
    ]);
    expect(rowsOf(path, 'SELECT count(*) FROM delivery_obligations')).toEqual([replies]);
    expect(rowsOf(path, "SELECT count(*) FROM messages_fts_trigram('writing')")).toEqual([messages]);
  },
);

it.skipIf(lacksHermes())(
  'has Hermes delete the chats of a schema that we do not know, with consent',
  async () => {
    const home = scratchHome({});
    const chats = { said: 'Anna has the key', 'said-too': 'We went to Savannah', prompted: 'Good morning' };
    const path = fillChats(
      home,
      Object.entries(chats).map(([session_id, content]) => ({ session_id, content })),
    );
    new Sqlite(path)
      .exec(`UPDATE schema_version SET version = 99;
      UPDATE sessions SET ended_at = 2 WHERE id = 'said';
      UPDATE sessions SET parent_session_id = 'said' WHERE id = 'said-too';
      UPDATE sessions SET system_prompt = 'Anna has the key' WHERE id = 'prompted'`)
      .close();
    const erase = (program: string, ...args: string[]) =>
      runCommand(['--home', home, 'erase', 'Anna', ...args], {
        env: { ...OFFLINE, HOME: scratchFolder(), PALIMPSEST_HERMES: program },
      });
    const left = (): unknown[] => rowsOf(path, 'SELECT id FROM sessions ORDER BY rowid');

    expect((await erase(realHermes, '--yes')).stdout).toContain('--delete-chats');
    expect((await erase(realHermes, '--delete-chats')).stderr).toMatch(
      /delete chat said \(sessions that go on from it: 1\).*newer than 0\.19.*needs --yes/s,
    );
    expect((await erase('/nowhere/hermes', '--delete-chats', '--yes')).stderr).toContain('was not found');
    // A program that exits with 0 has not thereby deleted anything.
    expect(await erase('/bin/true', '--delete-chats', '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('did not delete chat said'),
    });
    expect(left()).toEqual(Object.keys(chats));

    const { stdout } = await erase(realHermes, '--even-prompts', '--yes', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ deleted_chats: 2, failures: [] });
    expect(JSON.parse(stdout).open_chats).not.toContain('said');
    expect([left(), filesHolding(home, 'has the key')]).toEqual([['said-too'], []]);
  },
);

it.skipIf(lacksHermes())('a correction names the chats that go on sending the old text', async () => {
  const home = scratchHome();
  const run = (...args: string[]) => runJson(['--home', home, ...args]);
  const hermes = await startAgentLoop(home);
  onTestFinished(() => hermes.stop());
  await hermes.say('idle', 'Good morning');
  await hermes.say('taught', 'Note these.', {
    calls: [
      ['fact_store', { action: 'add', content: 'The van is in bay seven' }],
      remembers('Rows on Sundays'),
    ],
  });
  await hermes.say('given', 'van');
  const { stdout } = await runCommand(['--home', home, 'correct', '1', 'The van is in bay nine']);
  expect(stdout).toMatch(/2 chats may still be running with the old text. Type \/new in: given .*taught/);
  expect(JSON.stringify(await hermes.say('given', 'Go on.'))).toContain('bay seven');

  // The bundled provider has copied the note, unasked.
  expect(await run('notes', 'remove', 'Rows on Sundays')).toMatchObject({ open_chats: ['given', 'taught'] });
  expect(await hermes.sentInNewChat('Sundays')).not.toContain('Rows on Sundays');
  await hermes.say('given', 'van', {
    calls: [['fact_store', { action: 'add', content: 'The bike is blue' }]],
  });
  expect(await run('forget', '1', '--yes')).toMatchObject({ open_chats: ['given'] });
  await run('guard', 'install', '--yes');
  expect(await run('correct', '3', 'The bike is red')).not.toHaveProperty('open_chats');
});
