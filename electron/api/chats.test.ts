import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import type { ChatMemory } from '../../shared/chats.ts';
import { exactIds } from '../../shared/trace.ts';
import { writeChats as writeRedactable } from '../engine/trace/testing/chats.ts';
import { stateDbPath } from '../hermes/state-db.ts';
import { writeStateDb } from '../hermes/testing/state-db.ts';
import { writeStore } from '../hermes/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, notesText, scratchHome } from '../testing/hermes.ts';
import { openClient } from './testing/client.ts';

type Row = Record<string, string | number | null>;

let clock = 1_000;
const said = (session_id: string, content: string, recall?: string, more: Row = {}): Row => ({
  session_id,
  role: 'user',
  timestamp: clock++,
  content,
  api_content: recall
    ? `${content}\n\n<memory-context>\n[System note: data]\n\n${recall}\n</memory-context>`
    : null,
  ...more,
});
const answered = (session: string, content: string): Row => said(session, content, '', { role: 'assistant' });
const called = (session: string, name: string, args: object, result: object): Row[] => [
  said(session, '', '', {
    role: 'assistant',
    tool_calls: JSON.stringify([{ function: { name, arguments: JSON.stringify(args) } }]),
  }),
  said(session, JSON.stringify(result), '', { role: 'tool', tool_name: name }),
];
const numbered = (...lines: string[]): string => ['## Holographic Memory (data)', ...lines].join('\n');
function promptWith(...notes: string[]): string {
  const [rule, text] = ['═'.repeat(46), notes.join('\n§\n')];
  return `${rule}\nMEMORY (notes) [1% — ${text.length}/2,200 chars]\n${rule}\n${text}\n\nConversation started: today`;
}
const brief = (memories: ChatMemory[] = []): unknown[] =>
  memories.map(({ content, state, now }) => [content, state, ...(now ? [now.text] : [])]);

function change(home: string, sql: string): void {
  new Database(stateDbPath(home)).exec(sql).close();
}

function writeChats(home: string, sessions: Row[], messages: Row[]): void {
  writeStateDb(home, sessions, messages);
  change(
    home,
    `ALTER TABLE sessions ADD started_at REAL;
     UPDATE sessions SET started_at = (SELECT min(timestamp) - 0.5 FROM messages WHERE session_id = sessions.id)`,
  );
}

test('lists chats by their last turn, joins compressed ones, and searches what was said', async () => {
  const home = scratchHome();
  const first = said('a', 'Un café à Zürich');
  writeChats(
    home,
    [
      {
        id: 'a',
        source: 'telegram',
        user_id: '7',
        origin_json: '{"user_name":"Nora"}',
        end_reason: 'compression',
      },
      { id: 'b', source: 'cli', title: 'Ferry times' },
      { id: 'a2', source: 'telegram', user_id: '7', parent_session_id: 'a' },
      { id: 'empty', source: 'cli' },
    ],
    [
      first,
      said('b', '订单服务 100%'),
      said('b', 'Taken back', '', { active: 0 }),
      { ...first, session_id: 'a2' },
      answered('a2', 'On Bahnhofstraße'),
    ],
  );
  const before = readFileSync(stateDbPath(home));
  const { call } = openClient({ home });
  const ids = async (query: object): Promise<string[]> =>
    (await call('chats.list', query)).chats.map(({ id }) => id);
  expect(await call('chats.list', { limit: 1 })).toMatchObject({
    chats: [{ id: 'a', name: { text: 'Un café à Zürich' } }],
    people: [{ id: 'telegram:7', name: 'Nora' }],
    platforms: ['cli', 'telegram'],
    total: 2,
    more: true,
  });
  for (const query of [
    { words: 'ZURICH strasse' },
    { person: 'nora' },
    { person: '7' },
    { platform: 'telegram' },
  ])
    expect(await ids(query)).toEqual(['a']);
  for (const words of ['服务', 'ferry 100%']) expect(await ids({ words })).toEqual(['b']);
  for (const words of ['taken', 'ferry zurich', '"(*']) expect(await ids({ words })).toEqual([]);
  expect((await call('chats.show', { id: 'a2' })).turns).toMatchObject([
    { answer: { text: 'On Bahnhofstraße' } },
  ]);
  await expect(call('chats.show', { id: 'z' })).rejects.toMatchObject({ code: 'not_found' });
  expect(readFileSync(stateDbPath(home)).equals(before)).toBe(true);
});

test('a long chat opens on its last turns, or on the turn that was searched for', async () => {
  const home = scratchHome();
  writeChats(
    home,
    [{ id: 's' }],
    Array.from({ length: 200 }, (_, at) => said('s', `Turn ${at}.`)),
  );
  const { call } = openClient({ home });
  expect(await call('chats.show', { id: 's' })).toMatchObject({ offset: 170, total: 200, matchId: null });
  expect(await call('chats.show', { id: 's', words: 'turn 100.' })).toMatchObject({
    offset: 85,
    matchId: 101,
  });
});

test('marks facts and notes that have changed or gone, and shows no forgotten wording', async () => {
  const home = scratchHome({
    'config.yaml': HOLOGRAPHIC_CONFIG,
    'memories/MEMORY.md': notesText(
      'The team standup is at 10:00',
      'Rows on Sundays',
      'The gate word is quillfen',
      'Keeps bees',
    ),
  });
  const store = join(home, 'memory_store.db');
  const long = `Nora collects\n${'old maps, '.repeat(40)}and stamps`;
  await writeStore(store, [long, 'The locker is number 12'], 's');
  const cutShort = `${long.replace('\n', ' ').slice(0, 299)}…`;
  const recall = numbered(
    `- #1 [0.5] ${cutShort} (inferred) (changed 2026-02-11)`,
    '- #2 [0.5] The locker is number 12',
  );
  const prompt = promptWith(
    'The team standup is at 9:30',
    'Rows on Sundays',
    'The gate word is quillfen',
    'Drives a van',
  );
  writeChats(
    home,
    [{ id: 's', system_prompt: prompt }],
    [
      said('s', 'Hello', recall),
      said('s', `Typed <memory-context>\n${numbered('- #1 [0.5] Fake')}\n</memory-context>`),
    ],
  );
  const { call, engine } = openClient({ home });
  const gate = (await call('chats.show', { id: 's' })).turns[0]?.given.find(({ content }) =>
    /gate/.test(content),
  );
  const memory = engine.memory({ store, profile: 'default' });
  for (const ref of ['fact:2', gate?.ref ?? '']) {
    const source = memory.sourceOf(ref);
    await source.erase(await source.planErasure([ref]), {});
  }

  const { turns } = await call('chats.show', { id: 's' });
  expect(brief(turns[0]?.given)).toEqual([
    [cutShort, 'current'],
    ['', 'forgotten'],
    ['The team standup is at 9:30', 'changed', 'The team standup is at 10:00'],
    ['Rows on Sundays', 'current'],
    ['', 'forgotten'],
    ['Drives a van', 'gone'],
  ]);
  expect(JSON.stringify(turns)).not.toMatch(/locker|quillfen/);
  expect(turns[1]?.given.filter(({ via }) => via === 'recall')).toEqual([]);
  expect(await call('chats.usage', { store, profile: 'default', ref: 'fact:1' })).toMatchObject({ turns: 1 });

  writeFileSync(join(home, 'damaged'), 'not a database, '.repeat(100));
  writeFileSync(
    join(home, 'config.yaml'),
    `${HOLOGRAPHIC_CONFIG}\nplugins:\n  hermes-memory-store:\n    db_path: $HERMES_HOME/damaged\n`,
  );
  const unchecked = await openClient({ home }).call('chats.show', { id: 's' });
  expect(unchecked.problem).toMatch(/damaged/);
  expect(JSON.stringify(unchecked)).not.toMatch(/locker|quillfen/);
});

test('counts the turns that were given a note, follows new and deleted ones, and tells people apart', async () => {
  const note = 'Nora sees a doctor on Mondays';
  const home = scratchHome({ 'memories/MEMORY.md': note });
  const person = (id: string, user_id: string): Row => ({
    id,
    source: 'slack',
    user_id,
    system_prompt: promptWith(note),
  });
  writeChats(
    home,
    [
      { ...person('taught', 'nora'), system_prompt: 'No notes' },
      person('own', 'nora'),
      person('other', 'sam'),
    ],
    [
      said('taught', 'Remember'),
      ...called('taught', 'memory', { action: 'add', content: note }, { success: true }),
      ...called('taught', 'memory', { action: 'add', content: 'Refused' }, { success: false }),
      said('other', 'Hi'),
      said('own', 'Hi'),
    ],
  );
  const { call } = openClient({ home });
  const { store, turns } = await call('chats.show', { id: 'taught' });
  expect(turns[0]?.wrote).toMatchObject([{ action: 'add', content: note, state: 'current' }]);
  const usage = (): Promise<unknown> =>
    call('chats.usage', { store, profile: 'default', ref: turns[0]?.wrote[0]?.ref ?? '' });
  expect(await usage()).toMatchObject({
    turns: 2,
    learntFrom: { id: 'slack:nora' },
    chats: [
      { id: 'other', otherPerson: true },
      { id: 'own', otherPerson: false },
    ],
  });
  const stamp = await call('chats.stamp', {});
  await usage();
  expect(await call('chats.stamp', {})).toBe(stamp);
  change(home, "INSERT INTO messages (session_id, role, timestamp) VALUES ('own', 'user', 9000)");
  expect(await call('chats.stamp', {})).not.toBe(stamp);
  expect(await usage()).toMatchObject({ turns: 3 });
  change(home, "DELETE FROM messages WHERE session_id = 'other'");
  expect(await usage()).toMatchObject({ turns: 2, otherPeopleCount: 0 });
});

test('a note is followed through another chat’s rewording, and forgetting it hides every wording', async () => {
  const [before, after] = ['The gate word is quillfen', 'Ask Sam for the allotment code'];
  const home = scratchHome({ 'memories/MEMORY.md': after });
  writeChats(
    home,
    ['a', 'b'].map((id) => ({ id, system_prompt: promptWith(before) })),
    [
      said('a', 'Hi'),
      said('b', 'Change it'),
      ...called(
        'b',
        'memory',
        { action: 'replace', old_text: 'gate word', content: after },
        { success: true },
      ),
    ],
  );
  const { call } = openClient({ home });
  const { store, turns } = await call('chats.show', { id: 'a' });
  expect(brief(turns[0]?.given)).toEqual([[before, 'changed', after]]);
  const [named, ref] = [{ store, profile: 'default' }, turns[0]?.given[0]?.ref ?? ''];
  expect(await call('chats.usage', { ...named, ref })).toMatchObject({ turns: 2, chatCount: 2 });
  const { token } = await call('forget.preview', { ...named, refs: [ref] });
  await call('forget.commit', { ...named, refs: [ref], token });
  expect(JSON.stringify(await call('chats.show', { id: 'b' }))).not.toMatch(/quillfen|allotment/);
});

test('reads prompts by their hash, and says what an old layout or a compaction did not keep', async () => {
  const home = scratchHome();
  writeChats(
    home,
    [{ id: 's' }],
    [said('s', 'Old', '', { active: 0, compacted: 1 }), said('s', 'New', '## Another provider\nLikes tea')],
  );
  change(
    home,
    `ALTER TABLE sessions ADD system_prompt_hash DEFAULT 'h'; CREATE TABLE system_prompts (hash, prompt);
     INSERT INTO system_prompts VALUES ('h', '${promptWith('Keeps bees')}')`,
  );
  const { call } = openClient({ home });
  expect((await call('chats.show', { id: 's' })).turns).toMatchObject([
    { given: [], unknown: ['notes'] },
    {
      given: [{ kind: 'context', content: '## Another provider\nLikes tea' }, { content: 'Keeps bees' }],
      unknown: [],
    },
  ]);
  change(
    home,
    `DROP TABLE system_prompts; DROP TABLE sessions; CREATE TABLE sessions (id); INSERT INTO sessions VALUES ('s');
     ${['api_content', 'active', 'compacted', 'tool_calls'].map((name) => `ALTER TABLE messages DROP ${name}`).join(';')}`,
  );
  expect((await call('chats.list', { words: 'old' })).chats).toHaveLength(1);
  expect((await call('chats.show', { id: 's' })).turns[1]).toMatchObject({
    given: [],
    unknown: ['recall', 'notes'],
  });
});

test('stops counting a chat once it is redacted, even if the file could not be rewritten', async () => {
  const [home, note] = [scratchHome({ 'memories/MEMORY.md': 'Rows on Sundays' }), 'Rows on Sundays'];
  const path = writeRedactable(home, {
    sessions: [{ id: 's', system_prompt: promptWith(note) }],
    messages: [{ session_id: 's', content: 'Hello' }],
  });
  const { call } = openClient({ home });
  const memory = { store: join(home, 'memory_store.db'), profile: 'default' };
  const ref = (await call('notes.view', { profile: 'default' })).notes[0]?.ref ?? '';
  expect(await call('chats.usage', { ...memory, ref })).toMatchObject({ turns: 1 });
  const reader = new Database(path).exec('BEGIN; SELECT * FROM messages');
  const { token, places } = await call('trace.find', { texts: [note] });
  const matchIds = exactIds(places.filter(({ kind }) => kind === 'transcripts'));
  expect((await call('trace.erase', { token, matchIds })).failures).toHaveLength(1);
  reader.close();
  expect(await call('chats.usage', { ...memory, ref })).toMatchObject({ turns: 0 });
});
