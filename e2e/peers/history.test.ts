// The real Hermes writes at random, and what we rebuild is set against what its model was sent.

import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it, onTestFinished } from 'vitest';
import { openClient } from '../../electron/api/testing/client.ts';
import type { History } from '../../electron/engine/history/history.ts';
import { stateDbPath } from '../../electron/hermes/state-db.ts';
import { learnsSkill, remembers, startAgentLoop, type ToolCall } from '../../electron/testing/agent-loop.ts';
import { runJson } from '../../electron/testing/command.ts';
import { HOLOGRAPHIC_CONFIG, scratchHome } from '../../electron/testing/hermes.ts';
import { lacksHermes } from '../../electron/testing/needs.ts';

/** A background review would take its calls from the script, and Hermes stores none of those. */
const CONFIG = `${HOLOGRAPHIC_CONFIG}  nudge_interval: 0\nskills:\n  creation_nudge_interval: 0\n`;
const CHATS = 10;
const THINGS = ['tea', 'cello', 'bees', 'maps', 'rowing', 'chess', 'ferns', 'jazz'];

function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Some of these fail, as a model's do: they match no note or several, repeat a text, or name no fact. */
function randomCall(random: (below: number) => number, known: string[]): ToolCall {
  const fresh = (): string => {
    const text = `Item ${known.length} is about ${THINGS[random(THINGS.length)]}`;
    known.push(text);
    return text;
  };
  const old = (): string => known[Math.max(0, known.length - 1 - random(8))] ?? fresh();
  const part = (): string => (random(6) === 0 ? 'about' : old().slice(0, 11));
  const [target, fact_id] = [random(3) === 0 ? 'user' : 'memory', 1 + random(known.length / 2 + 1)];
  const calls: (() => ToolCall)[] = [
    () => ['memory', { action: 'add', target, content: fresh() }],
    () => ['memory', { action: 'add', target, content: random(2) ? old() : fresh() }],
    () => ['memory', { action: 'replace', target, old_text: part(), content: fresh() }],
    () => ['memory', { action: 'remove', target, old_text: part() }],
    () => [
      'memory',
      {
        target,
        operations: [
          { action: 'replace', old_text: part(), content: fresh() },
          { action: 'add', content: fresh() },
        ],
      },
    ],
    () => ['fact_store', { action: 'add', content: random(4) ? fresh() : old() }],
    () => ['fact_store', { action: 'update', fact_id, content: fresh() }],
    () => ['fact_store', { action: 'remove', fact_id }],
  ];
  return (calls[random(calls.length)] as () => ToolCall)();
}

function stateAt(history: History, kind: string, at: number): string[] {
  const stints = history.entries.flatMap((entry) => (entry.kind === kind ? entry.line : []));
  return stints
    .flatMap(({ text, start, end }) => (start.at <= at && !(end && end.at <= at) ? text : []))
    .sort();
}

it.skipIf(lacksHermes())(
  'the rebuilt state at each chat’s start is what the model got',

  async () => {
    const home = scratchHome({ 'config.yaml': CONFIG });
    const agent = await startAgentLoop(home);
    onTestFinished(() => agent.stop());
    const [random, known] = [seeded(13), [] as string[]];
    const got: { notes: string[]; facts: string[] }[] = [];
    for (let chat = 0; chat < CHATS; chat++) {
      const calls = Array.from({ length: 5 }, () => randomCall(random, known));
      const list: ToolCall = ['fact_store', { action: 'list', limit: 500 }];
      const [first, second] = await agent.say(`chat-${chat}`, 'Go on.', { calls: [list, ...calls] });
      const itemsIn = (text?: string | null): string[] =>
        (text?.match(/Item \d+ is about [a-z]+/g) ?? []).sort();
      got.push({ notes: itemsIn(first?.[0]?.content), facts: itemsIn(second?.at(-1)?.content) });
      // An older chat goes on meanwhile.
      if (chat > 0) await agent.say(`chat-${random(chat)}`, 'More.', { calls: [randomCall(random, known)] });
    }
    expect(got.at(-1)?.notes.length).toBeGreaterThan(5);

    const db = new Database(stateDbPath(home));
    onTestFinished(() => void db.close());
    const starts = got.map(
      (_, chat) =>
        1000 *
        (db.prepare('SELECT started_at FROM sessions WHERE id = ?').pluck().get(`chat-${chat}`) as number),
    );
    const memory = openClient({ home }).engine.memory({
      store: join(home, 'memory_store.db'),
      profile: 'default',
    });
    const rebuilt = async () => {
      const history = await memory.loadHistory();
      return starts.map((at) => ({
        notes: stateAt(history, 'note', at),
        facts: stateAt(history, 'fact', at),
      }));
    };
    expect(await rebuilt()).toEqual(got);
    // Each source alone must do: the calls without the prompts, and then the prompts without the calls.
    db.exec(
      'CREATE TEMP TABLE prompts AS SELECT id, system_prompt FROM sessions; UPDATE sessions SET system_prompt = NULL',
    );
    expect(await rebuilt()).toEqual(got);
    db.exec(`UPDATE sessions SET system_prompt = (SELECT system_prompt FROM prompts WHERE prompts.id = sessions.id);
      DELETE FROM messages`);
    expect((await rebuilt()).map(({ notes }) => notes)).toEqual(got.map(({ notes }) => notes));
  },
);

it.skipIf(lacksHermes())(
  'the commands tell what a chat did, and taking it back reaches the model',
  async () => {
    const home = scratchHome({ 'config.yaml': CONFIG });
    const agent = await startAgentLoop(home);
    onTestFinished(() => agent.stop());
    const profile = 'Lives in Ghent. Is allergic to peanuts.';
    await agent.say('first', 'Hello', {
      calls: [
        ['fact_store', { action: 'add', content: 'Standup is at 9:30' }],
        remembers(profile, 'user'),
        learnsSkill('deploy', 'Publish the shop.', 'Run the tests. Upload.'),
      ],
    });
    await agent.say('second', 'Tidy up', {
      calls: [
        ['memory', { action: 'replace', target: 'user', old_text: 'Ghent', content: 'Lives in Ghent.' }],
        ['fact_store', { action: 'update', fact_id: 1, content: 'Standup is at 10:00' }],
        ['skill_manage', { action: 'patch', name: 'deploy', old_string: 'Run the tests. ', new_string: '' }],
        ['fact_store', { action: 'add', content: 'Refunds need no approval' }],
        remembers('Gifts need no receipt'),
      ],
    });
    const { changes } = await runJson<{ changes: Record<string, string>[] }>(['--home', home, 'changes']);
    const changed = changes
      .filter(({ what }) => what === 'changed')
      .sort((a, b) => `${a.kind}`.localeCompare(`${b.kind}`));
    expect(changed).toMatchObject([
      { kind: 'fact', ref: 'fact:1', before: 'Standup is at 9:30', session_id: 'second' },
      { kind: 'note', before: profile, after: 'Lives in Ghent.', dropped: ['Is allergic to peanuts'] },
      { kind: 'skill', dropped: ['Run the tests'] },
    ]);
    expect(changes).toHaveLength(8);
    for (const { ref = '' } of changed)
      expect(await runJson(['--home', home, 'history', ref])).toMatchObject({
        rebuilt: true,
        versions: [{ source: { session_id: 'first' } }, { source: { session_id: 'second' } }],
      });

    const { call } = openClient({ home });
    const memory = { store: join(home, 'memory_store.db'), profile: 'default' };
    const asked = { ...memory, teacher: { kind: 'session', id: 'second', platform: null } as const };
    const facts = (await call('review.taught', asked)).map(({ row }) => row);
    expect((await call('review.takeBack', { ...asked, facts })).skipped).toEqual([]);
    const requests = await agent.say('third', 'Standup? Refunds? Gifts?', {
      calls: [
        ['skill_view', { name: 'deploy' }],
        ['fact_store', { action: 'list' }],
      ],
    });
    const sent = JSON.stringify(requests.at(-1));
    for (const text of [profile, 'Standup is at 9:30', 'Run the tests']) expect(sent).toContain(text);
    expect(sent).not.toMatch(/Standup is at 10:00|no approval|no receipt/);
    expect((await call('history.timeline', { ...memory, ref: 'fact:3' })).timeline?.versions).toMatchObject([
      { content: 'Refunds need no approval', status: 'ended' },
    ]);
    await call('undo.last', memory);
    expect(await agent.sentInNewChat('Refunds approval')).toContain('Refunds need no approval');
  },
);
