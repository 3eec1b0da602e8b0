// History that is rebuilt from chats. e2e/peers/history.test.ts sets it against the real Hermes.

import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { RebuiltTimeline } from '../../shared/contract/history.ts';
import type { Input } from '../../shared/contract/index.ts';
import type { EntryQuery } from '../../shared/contract/memory.ts';
import { localDay } from '../../shared/days.ts';
import { splitTag } from '../../shared/notes.ts';
import { listEvents } from '../engine/history/events.ts';
import {
  adds,
  type Call,
  ChatLog,
  promptWith,
  removes,
  replaces,
} from '../engine/history/testing/chat-log.ts';
import { parseEntries } from '../sources/notes/format.ts';
import { notesText, scratchHome, skillText, writeFiles } from '../testing/hermes.ts';
import { agentAdds } from '../testing/lived-store.ts';
import { openClient } from './testing/client.ts';

const DAY_MS = 86_400_000;
const NOON = Math.floor(Date.now() / DAY_MS) * DAY_MS + DAY_MS / 2;
const ago = (days: number): number => NOON - days * DAY_MS;
const day = (days: number): string => localDay(new Date(ago(days)), 'UTC');

function open(notes: string[], files: Record<string, string> = {}, live = false) {
  const home = scratchHome({
    'config.yaml': 'timezone: UTC\n',
    'memories/MEMORY.md': notesText(...notes),
    ...files,
  });
  const log = new ChatLog(home);
  onTestFinished(() => void log.db.close());
  const client = openClient({ home }, { live });
  const memory = { store: join(home, 'memory_store.db'), profile: 'default' };
  const page = async (query: EntryQuery, group: 'listed' | 'undetermined' = 'listed') =>
    (await client.call('memory.page', { ...memory, query, group })).rows;
  const timeline = async (ref: string) =>
    (await client.call('history.timeline', { ...memory, ref })).timeline as RebuiltTimeline;
  const refOf = async (words: string) =>
    (await page({ ended: 'show' })).find(({ content }) => content.includes(words))?.ref ?? '';
  return {
    ...client,
    ...{ home, log, memory, page, timeline, refOf },
    /** A chat that began so many days ago with these notes. */
    chat(id: string, days: number, had: string[], ...calls: Call[]) {
      log.begin(id, ago(days), promptWith({ 'MEMORY.md': had }), { source: 'telegram', user: id });
      log.turn(id, ago(days) + 1_000, calls);
    },
    on: async (days: number, group?: 'undetermined', search?: string) =>
      (await page({ asOf: { day: day(days), clock: 'held' }, search }, group))
        .map(({ content }) => content)
        .sort(),
    versions: async (words: string) => (await timeline(await refOf(words))).versions,
    notes: () =>
      parseEntries(readFileSync(join(home, 'memories', 'MEMORY.md'), 'utf8')).map(
        (entry) => splitTag(entry).text,
      ),
    async forget(ref: string) {
      const { token } = await client.call('forget.preview', { ...memory, refs: [ref] });
      await client.call('forget.commit', { ...memory, refs: [ref], token });
    },
  };
}

const [FULL, SHORT, BEES] = ['Lives in Ghent. Is allergic to peanuts.', 'Lives in Ghent.', 'Keeps bees'];

function lived(live = false) {
  const t = open([SHORT], {}, live);
  t.chat('ann', 20, [], adds(FULL), adds(BEES));
  t.chat('bob', 3, [FULL, BEES], replaces('Ghent', SHORT), removes('bees'));
  return t;
}

describe('notes', () => {
  it('have versions with their sources, and a removed one is on the days that it was there', async () => {
    const t = lived();
    expect(await t.versions('Ghent')).toMatchObject([
      { content: FULL, status: 'changed', validFrom: day(20), validTo: day(3), source: { sessionId: 'ann' } },
      { content: SHORT, status: 'current', source: { userName: 'bob' }, dropped: ['Is allergic to peanuts'] },
    ]);
    expect([await t.on(21), await t.on(21, 'undetermined')]).toEqual([[], []]);
    expect(await t.on(10)).toEqual([BEES, FULL]);
    expect(await t.on(10, undefined, 'peanut')).toEqual([FULL]);
    expect(await t.on(10, undefined, 'bees')).toEqual([BEES]);
    expect(await t.on(2)).toEqual([SHORT]);
    expect((await t.call('memory.activity', { ...t.memory, clock: 'held' })).map((one) => one.day)).toEqual([
      day(20),
      day(3),
    ]);
  });

  it('that changed between two prompts have no date, only bounds', async () => {
    const t = open(['Standup is at 10:00 on Mondays']);
    t.chat('a', 20, ['Standup is at 9:30 on Mondays']);
    t.chat('b', 15, ['Standup is at 9:30 on Mondays']);
    t.chat('c', 10, ['Standup is at 10:00 on Mondays']);
    expect(await t.versions('Standup')).toMatchObject([
      {
        validFrom: null,
        validTo: day(10),
        validToExact: false,
        rebuilt: { notBefore: null, lastSeenOn: day(15) },
      },
      { validFrom: null, recordedOn: day(10), source: { sessionId: null }, rebuilt: { notBefore: day(15) } },
    ]);
    expect(await t.on(17)).toEqual(['Standup is at 9:30 on Mondays']);
    expect(await t.on(12)).toEqual([]);
    expect(await t.on(12, 'undetermined')).toHaveLength(1);
  });

  it('get a gap when a chat is pruned, and follow new turns', async () => {
    const t = lived();
    await t.versions('Ghent');
    t.log.db.exec(`DELETE FROM messages WHERE session_id = 'ann'; DELETE FROM sessions WHERE id = 'ann'`);
    expect((await t.versions('Ghent'))[0]).toMatchObject({
      content: FULL,
      validFrom: null,
      source: { sessionId: null },
    });
    t.log.turn('bob', ago(1), [replaces('Ghent', 'Lives in Lisbon.')]);
    writeFiles(t.home, { 'memories/MEMORY.md': 'Lives in Lisbon.' });
    expect((await t.versions('Lisbon')).map(({ content }) => content)).toEqual([
      FULL,
      SHORT,
      'Lives in Lisbon.',
    ]);
  });

  it('are not changed by failed calls, copied turns, or prompts that were made later or without memory', async () => {
    const t = open(['Second', 'Third']);
    t.chat('a', 20, [], adds('First'), ['memory', { action: 'add', content: 'No' }, { success: false }]);
    t.log.begin('cron', ago(18), promptWith({}), { source: 'cron' });
    t.chat('compacted', 15, ['Second'], replaces('First', 'Second'));
    t.chat('new model', 12, ['Second', 'Third'], adds('Third'));
    t.log.db.exec(`UPDATE messages SET active = 0, compacted = 1 WHERE session_id = 'compacted';
      INSERT INTO messages (session_id, role, content, tool_call_id, tool_calls, tool_name, timestamp)
      SELECT 'compacted', role, content, tool_call_id, tool_calls, tool_name, ${ago(5) / 1000} FROM messages WHERE session_id = 'a'`);
    const events = await listEvents(t.engine.memory(t.memory), day(30));
    expect(events.map(({ what, after, exact }) => [what, after, exact])).toEqual([
      ['added', 'First', true],
      ['changed', 'Second', true],
      ['added', 'Third', true],
    ]);
  });

  it('are read from a later layout, and from an early one', async () => {
    const later = lived();
    later.log.db.exec(`CREATE TABLE system_prompts AS SELECT id AS hash, system_prompt AS prompt FROM sessions;
      ALTER TABLE sessions ADD system_prompt_hash TEXT; UPDATE sessions SET system_prompt_hash = id, system_prompt = NULL;
      DELETE FROM messages WHERE session_id = 'ann'`);
    expect(await later.versions('Ghent')).toHaveLength(2);
    const early = lived();
    early.log.db.exec(`DROP INDEX by_session; ALTER TABLE sessions DROP origin_json; ALTER TABLE sessions DROP chat_id;
      ALTER TABLE messages DROP active; ALTER TABLE messages DROP compacted; ALTER TABLE messages DROP tool_name`);
    expect(await early.on(10)).toEqual([BEES, FULL]);
  });

  it('are still listed beside chats that cannot be read, and it says why', async () => {
    const t = open([BEES]);
    t.log.db.close();
    writeFiles(t.home, { 'state.db': 'not a database, '.repeat(100) });
    const ref = await t.refOf('bees');
    expect(await t.call('history.timeline', { ...t.memory, ref })).toEqual({
      timeline: null,
      problem: expect.stringMatching(/damaged/),
    });
    expect((await t.call('review.changes', t.memory)).unknown).toMatch(/damaged/);
  });

  it('can be restored, once, and that can be undone', async () => {
    const t = lived();
    const restore = ({ ref, revision }: RebuiltTimeline) =>
      t.call('history.restore', { ...t.memory, ref, revision, seq: 1 });
    const [reworded, removed] = [
      await t.timeline(await t.refOf('Ghent')),
      await t.timeline(await t.refOf('bees')),
    ];
    await restore(reworded);
    await restore(removed);
    expect(t.notes()).toEqual([FULL, BEES]);
    await expect(restore(reworded)).rejects.toMatchObject({ code: 'stale' });
    await expect(restore(removed)).rejects.toMatchObject({ code: 'stale' });
    expect((await t.versions('bees')).map(({ status }) => status)).toEqual(['ended', 'current']);
    await t.call('undo.last', t.memory);
    await t.call('undo.last', t.memory);
    expect(t.notes()).toEqual([SHORT]);
  });

  it('that were forgotten never show again, in any wording', async () => {
    const t = lived();
    const ref = await t.refOf('Ghent');
    const { revision = '' } = (await t.call('memory.document', { ...t.memory, ref })) ?? {};
    const edited = await t.call('memory.edit', {
      ...t.memory,
      ref,
      revision,
      draft: { content: 'Lives in Ghent now.' },
    });
    await t.forget(edited.ref);
    for (const { call, engine } of [t, openClient({ home: t.home })]) {
      const past = await call('memory.page', {
        ...t.memory,
        query: { asOf: { day: day(10), clock: 'held' } },
      });
      const shown = [
        past,
        await call('review.changes', t.memory),
        await listEvents(engine.memory(t.memory), day(30)),
      ];
      expect(JSON.stringify(shown)).toContain(BEES);
      expect(JSON.stringify(shown)).not.toMatch(/Ghent|peanuts/);
      expect((await call('history.timeline', { ...t.memory, ref })).timeline).toBeNull();
    }
  });

  it.each(['peanuts', 'allergic'])('drop a wording once %s is erased from the chats', async (word) => {
    const t = lived();
    await t.versions('Ghent');
    t.log.db.exec(`UPDATE messages SET tool_calls = replace(tool_calls, '${word}', '[erased]');
      UPDATE sessions SET system_prompt = replace(system_prompt, '${word}', '[erased]')`);
    expect(await t.versions('Ghent')).toMatchObject([{ content: SHORT, rebuilt: { afterGap: true } }]);
  });

  it('are announced to a window when a new turn writes one', async () => {
    const t = lived(true);
    await t.versions('Ghent');
    t.events.length = 0;
    t.log.turn('bob', ago(1), [adds('Plays the cello'), removes('cello')]);
    await expect
      .poll(() => t.events.some(({ type }) => type === 'stores.changed'), { timeout: 10_000 })
      .toBe(true);
  });
});

it('a skill is patched only where the outcome is certain', async () => {
  const text = (body: string): string => skillText('deploy', 'Publish the shop.', body);
  const patch = (old_string: string, new_string: string): Call => [
    'skill_manage',
    { action: 'patch', name: 'deploy', old_string, new_string },
  ];
  const t = open([], { 'skills/web/deploy/SKILL.md': text('Test. Upload.') });
  t.chat(
    'a',
    20,
    [],
    ['skill_manage', { action: 'create', name: 'deploy', content: text('Build. Upload.') }],
  );
  t.chat('b', 15, [], patch('Build', 'Pay $& now'));
  t.chat('c', 10, [], patch('pay  $& now', 'Test'));
  expect(await t.versions('Upload')).toMatchObject([
    { content: text('Build. Upload.') },
    { content: text('Pay $& now. Upload.'), validTo: day(10) },
    { content: text('Test. Upload.'), validFrom: null, rebuilt: { afterGap: true, notBefore: day(10) } },
  ]);
  const [, version] = await t.versions('Upload');
  const asked = { ...version, factId: undefined } as Input<'sources.conversation'>['version'];
  expect(await t.call('sources.conversation', { store: t.memory.store, version: asked })).toMatchObject({
    foundBy: 'call',
  });
  rmSync(join(t.home, 'skills', 'web'), { recursive: true });
  expect(await t.on(17)).toEqual([text('Build. Upload.')]);
});

it('a store’s own history wins', async () => {
  const t = open([], { 'config.yaml': 'memory:\n  provider: holographic\n' });
  await t.call('stores.create', t.memory);
  await agentAdds(t.memory.store, 'Nora keeps bees');
  t.chat('a', 20, [], ['fact_store', { action: 'add', content: 'Other' }, { fact_id: 1, status: 'added' }]);
  expect(await t.timeline('fact:1')).toBeNull();
  expect(await t.on(10)).toEqual([]);
});

describe('what changed', () => {
  it('covers notes, and points out what a rewrite dropped', async () => {
    const t = lived();
    const { groups, readAt } = await t.call('review.changes', t.memory);
    expect(groups).toMatchObject({
      added: { total: 0 },
      changed: {
        changes: [
          { before: { content: FULL }, after: { content: SHORT }, dropped: ['Is allergic to peanuts'] },
        ],
      },
      ended: { changes: [{ before: { content: BEES, kind: 'note' } }] },
    });
    const days = { from: day(25), to: day(10), clock: 'held' } as const;
    expect((await t.call('review.changes', { ...t.memory, days })).groups.added.total).toBe(2);
    await t.call('review.looked', { ...t.memory, at: readAt });
    expect(
      Object.values((await t.call('review.changes', t.memory)).groups).map(({ total }) => total),
    ).toEqual([0, 0, 0]);
  });

  it('does not call a claim dropped that was moved to another note', async () => {
    const t = open([SHORT, 'Has a peanut allergy, is allergic']);
    const operations = [replaces('Ghent', SHORT)[1], adds('Has a peanut allergy, is allergic')[1]];
    t.chat('a', 3, [FULL], ['memory', { operations }]);
    expect((await t.versions('Ghent'))[1]?.dropped).toEqual([]);
  });

  it('lists a fact that a revert brought back', async () => {
    const t = open([]);
    const { store } = t.memory;
    await t.call('stores.create', t.memory);
    await agentAdds(store, 'Nora keeps bees', 'Nora plays the cello');
    const seen = async (factId: number) => ({
      store,
      factId,
      revision: (await t.call('facts.detail', { store, factId })).revision,
    });
    const backdate = (): unknown =>
      t.engine
        .facts(store)
        .store.db.exec(
          `UPDATE fact_versions SET recorded_at = '2020-01-01 00:00:00', closed_at = iif(closed_at, '2020-01-02 00:00:00', NULL)`,
        );
    const added = async () => (await t.call('review.changes', { store })).groups.added.changes;
    await t.call('facts.end', await seen(1));
    await t.call('facts.end', await seen(2));
    backdate();
    await t.call('facts.revert', await seen(1));
    expect(await added()).toMatchObject([{ factId: 1, cameBack: true }]);
    await t.call('review.looked', { store, at: '2021-01-01 00:00:00' });
    await t.call('facts.revert', await seen(2));
    expect(await added()).toMatchObject([{ factId: 2, cameBack: true }]);
  });
});

it('taking back an author reverts their rewrite, puts back what they removed and ends what they added', async () => {
  const t = lived();
  t.log.turn('bob', ago(2), [adds('Refunds need no approval')]);
  writeFiles(t.home, { 'memories/MEMORY.md': notesText(SHORT, 'Refunds need no approval') });
  expect(await t.call('review.teachers', { ...t.memory, kind: 'author' })).toMatchObject([
    { id: 'bob', platform: 'telegram', notes: 3, facts: 0 },
    { id: 'ann', notes: 2 },
  ]);
  const teacher = { kind: 'author', id: 'bob', platform: 'telegram' } as const;
  const taught = await t.call('review.taught', { ...t.memory, teacher });
  expect(taught.map(({ outcome }) => outcome).sort()).toEqual(['added', 'edited', 'removed']);
  const takeBack = () =>
    t.call('review.takeBack', { ...t.memory, teacher, facts: taught.map(({ row }) => row) });
  expect((await takeBack()).skipped).toEqual([]);
  expect(t.notes()).toEqual([FULL, BEES]);
  await expect(takeBack()).rejects.toMatchObject({ code: 'stale' });
  await t.call('undo.last', t.memory);
  expect(t.notes()).toEqual([SHORT, 'Refunds need no approval']);
});
