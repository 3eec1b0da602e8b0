import { closeSync, existsSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import iconv from 'iconv-lite';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { agentAccess } from '../../../../shared/agent-access.ts';
import type { TraceReceipt } from '../../../../shared/contract/trace.ts';
import { exactIds, inState, lineId, type Match, matchesIn } from '../../../../shared/trace.ts';
import { readProfiles } from '../../../hermes/profile.ts';
import { factStoreCall } from '../../../hermes/testing/state-db.ts';
import { FactSource } from '../../../sources/facts/fact-source.ts';
import { change, Store } from '../../../sources/facts/store/index.ts';
import { fingerprint, wordsIn } from '../../../sources/facts/store/testing/bytes.ts';
import { outside } from '../../../sources/facts/store/testing/stores.ts';
import { scratchHome, skillText } from '../../../testing/hermes.ts';
import { scratchFolder } from '../../../testing/scratch.ts';
import type { Reach } from '../places-to-erase.ts';
import { indexesHold } from '../read-index.ts';
import { writeChats } from '../testing/chats.ts';
import { killAtEachStep } from '../testing/kill.ts';
import { writeStore } from '../testing/planted.ts';
import { zipOf } from '../testing/zip.ts';
import { type TraceScope, TraceSession } from '../trace-session.ts';
import { Finder } from './finder.ts';
import { Redactor } from './redactor.ts';
import { runChatRedaction } from './steps.ts';

beforeEach(() => void vi.stubEnv('HOME', scratchFolder()));

const LATER = 'UPDATE schema_version SET version = 30';

const scopeOf = (root: string): TraceScope => ({ profiles: readProfiles(root), stores: [] });
const find = (root: string, ...texts: string[]) => new TraceSession(texts).find(scopeOf(root));

const reach = {
  store(path, use) {
    const facts = new FactSource(path);
    return use(facts).finally(() => facts.close());
  },
} as Reach;

async function eraseAll(root: string, ...texts: string[]): Promise<TraceReceipt> {
  const session = new TraceSession(texts);
  const ids = exactIds(await session.find(scopeOf(root)));
  expect(await session.erase(ids, reach)).toEqual({ erased: ids.length, failures: [] });
  return session.receipt(scopeOf(root));
}

function reading<T>(path: string, read: (db: Sqlite.Database) => T): T {
  const db = new Sqlite(path);
  try {
    return read(db);
  } finally {
    db.close();
  }
}

const column = (path: string, sql: string): unknown[] => reading(path, (db) => db.prepare(sql).pluck().all());

/** Read without the product's help: only "quillfen" has this trigram, and a term shares just its start with the last. */
const indexSpellsIt = (path: string): boolean =>
  column(path, 'SELECT block FROM messages_fts_trigram_data').some((block) =>
    (block as Buffer).includes('qui'),
  );

describe('a redactor', () => {
  const redactor = (text: string): Redactor => new Redactor(new Finder([text]), ({ exact }) => exact);

  it.each([
    ['Krüger', 'Frau KRU\u0308GER, Krügers Hund', 'Frau [erased], Krügers Hund'],
    ['Zoë', String.raw`msg='a\nZo\xeb b'`, String.raw`msg='a\n[erased] b'`],
    ['Ann', String.raw`Ann\u00e9e, planning, Ann’s`, String.raw`Ann\u00e9e, planning, [erased]’s`],
    ['根特', '住在根特。', '住在[erased]。'],
    ['a key & lock', '/?q=x%2Fa%20key%20%26%20lock&p=2', '/?q=x%2F[erased]&p=2'],
    ['quillfen room', 'The <b>quill</b>fen&nbsp;room!', 'The <b>[erased]!'],
    ['4821', '{"pin": 4821, "n": 12345678901234567890}', '{"pin": "[erased]", "n": 12345678901234567890}'],
    ['"pin": 4821', '{"pin": 4821}', '{[erased]}'],
    [
      'text',
      '\0json:[{"type": "text", "text": "a text"}]',
      '\0json:[{"type": "text", "text": "a [erased]"}]',
    ],
  ])('takes %s out of %s', (sought, before, after) => {
    expect(redactor(sought).text(before)).toBe(after);
  });

  it('keeps a tool call valid, and callable, whatever is erased', () => {
    const call = factStoreCall({ content: 'Say "fact_store\\" as a function' });
    for (const sought of ['"fact_store\\"', 'fact_store', 'function', '{"content": "Say']) {
      const [{ type, function: called }] = JSON.parse(redactor(sought).json(call));
      expect([type, called.name]).toEqual(['function', 'fact_store']);
      expect(JSON.parse(called.arguments).content).not.toContain(sought);
    }
  });
});

describe('in state.db', () => {
  const many = (count: number) =>
    Array.from({ length: count }, (_, at) => ({
      session_id: 'a',
      content:
        at % 100 === 7 ? `The word is quillfen, ${at}` : `Turn ${at} is about tea and the ${at * 7919} boats`,
    }));
  const ticked: Match<string>[] = [
    { type: 'chat', part: 'chat', sessionId: 'a', exact: true, count: 1, excerpts: [] },
  ];

  it('redacts every column, drops prompts, and keeps the rest', async () => {
    const root = scratchHome({});
    const path = writeChats(root, {
      sessions: [
        { id: 'a', title: 'On quillfen', system_prompt: 'Notes: quillfen' },
        { id: 'b', title: 'On Quillfen', system_prompt_hash: 'h', ended_at: 1 },
        { id: 'c', system_prompt: 'Notes: tea' },
      ],
      system_prompts: [{ hash: 'h', prompt: 'Notes: quillfen' }],
      messages: [
        {
          session_id: 'a',
          content: 'It is Quillfen.',
          api_content: '<memory-context>quillfen</memory-context>',
        },
        { session_id: 'a', reasoning: 'So quillfen', reasoning_details: '[{"data": "encrypted"}]' },
        { session_id: 'b', tool_calls: factStoreCall({ content: 'A\nquillfen' }) },
        { session_id: 'c', content: 'Good morning', reasoning_details: '[]' },
      ],
      delivery_obligations: [{ obligation_id: '1', content: 'Noted: quillfen' }],
      async_delegations: [{ delegation_id: '1', result_json: '{"summary": "\\u0071uillfen"}' }],
    });
    expect(indexSpellsIt(path)).toBe(true);
    const receipt = await eraseAll(root, 'quillfen');
    expect([wordsIn(path, 'uillfen'), indexSpellsIt(path)]).toEqual([[], false]);
    expect(column(path, 'SELECT coalesce(content, reasoning, tool_calls) FROM messages')).toEqual([
      'It is [erased].',
      'So [erased]',
      factStoreCall({ content: 'A\n[erased]' }),
      'Good morning',
    ]);
    expect(column(path, 'SELECT reasoning_details FROM messages')).toEqual([null, null, null, '[]']);
    expect(
      column(path, 'SELECT json_array(title, system_prompt, system_prompt_hash) FROM sessions ORDER BY id'),
    ).toEqual(['["On [erased]",null,null]', '["On [erased] (2)",null,null]', '[null,"Notes: tea",null]']);
    expect(receipt).toMatchObject({ places: [{ state: 'clean' }], openChats: [{ id: 'a' }] });
    expect(agentAccess(receipt).map(({ answer }) => answer)).toEqual(['no', 'no', 'maybe']);
  });

  it('leaves a chat that is not ticked, and a longer word until it is', async () => {
    const root = scratchHome({});
    const messages = ['a', 'b'].map((id) => ({ session_id: id, content: 'Anna is in Savannah' }));
    const path = writeChats(root, { messages });
    const session = new TraceSession(['Anna']);
    const own = matchesIn(await session.find(scopeOf(root))).filter(
      (one) => 'part' in one && one.sessionId === 'a',
    );
    expect(own.map(({ exact }) => exact)).toEqual([true, false]);
    await session.erase([own[0]?.id ?? ''], reach);
    expect(column(path, 'SELECT content FROM messages')).toEqual([
      '[erased] is in Savannah',
      'Anna is in Savannah',
    ]);
    expect(agentAccess(await session.receipt(scopeOf(root)))[0]?.answer).toBe('yes');
    expect((await eraseAll(root, 'Anna')).places).toMatchObject([{ state: 'found', dormant: true }]);
  });

  it.each([
    'UPDATE schema_version SET version = 99',
    'DROP TABLE schema_version',
    'CREATE VIRTUAL TABLE x USING fts4(a)',
    `${LATER}; DROP TRIGGER messages_fts_update`,
    `${LATER}; ALTER TABLE messages ADD content_hash TEXT`,
    `${LATER}; CREATE TRIGGER t AFTER UPDATE ON messages BEGIN SELECT only_in_hermes(new.id); END`,
    `${LATER}; CREATE TABLE edits (was); CREATE TRIGGER t AFTER UPDATE ON messages BEGIN INSERT INTO edits VALUES (old.content); END`,
  ])('gives Hermes’s commands, and writes nothing, after %s', async (sql) => {
    const root = scratchHome({});
    const path = writeChats(root, { messages: many(10) });
    outside(path, (db) => db.exec(sql));
    const before = fingerprint(path);
    expect(await find(root, 'quillfen')).toMatchObject([
      { matches: [], note: expect.stringContaining('not written'), conversations: [{ id: 'a' }] },
    ]);
    await expect(runChatRedaction({ path, texts: ['quillfen'], ticked }, {})).rejects.toThrow('not written');
    expect(fingerprint(path)).toBe(before);
  });

  it('redacts a later layout whose own triggers keep its indexes in step', async () => {
    const root = scratchHome({});
    const path = writeChats(root, { messages: many(300) });
    const remove = "INSERT INTO later (later, rowid, content) VALUES ('delete', old.id, old.content);";
    const add = 'INSERT INTO later (rowid, content) VALUES (new.id, new.content);';
    outside(path, (db) =>
      db.exec(`${LATER}; ALTER TABLE messages ADD mood TEXT NOT NULL DEFAULT '';
        CREATE VIEW said AS SELECT id, content FROM messages;
        CREATE VIRTUAL TABLE later USING fts5(content, content='said', content_rowid='id');
        CREATE TRIGGER later_insert AFTER INSERT ON messages BEGIN ${add} END;
        CREATE TRIGGER later_update AFTER UPDATE OF content ON messages BEGIN ${remove} ${add} END;
        INSERT INTO later (later) VALUES ('rebuild')`),
    );
    expect(await runChatRedaction({ path, texts: ['quillfen'], ticked }, {}, 0)).toBeUndefined();
    expect(await find(root, 'quillfen')).toMatchObject([{ state: 'clean' }]);
    expect([wordsIn(path, 'uillfen'), column(path, "SELECT count(*) FROM later('tea')")]).toEqual([
      [],
      [297],
    ]);
    reading(path, (db) => db.exec("INSERT INTO later (later, rank) VALUES ('integrity-check', 1)"));
  });

  it('finds a deleted message that only the search indexes still spell, and clears it', async () => {
    const root = scratchHome({});
    const path = writeChats(root, { messages: many(3000) });
    const text = 'word is quillfen, 2907';
    expect(reading(path, (db) => indexesHold(db, [text, 'about tea']))).toBe(false);
    outside(path, (db) => db.exec("DELETE FROM messages WHERE content LIKE '%quillfen%'; VACUUM"));
    expect(wordsIn(path, text)).toEqual([]);
    expect(await find(root, text)).toMatchObject([{ state: 'found', matches: [{ type: 'leftovers' }] }]);
    expect(await find(root, 'boats is quillfen tea')).toMatchObject([{ state: 'clean' }]);
    expect((await eraseAll(root, text)).places).toMatchObject([{ state: 'clean' }]);
    expect(indexSpellsIt(path)).toBe(false);
  });

  it('clears an index that is too large to rebuild by merging it', async () => {
    const path = writeChats(scratchFolder(), { messages: many(3000) });
    const input = { path, texts: ['quillfen'], ticked };
    expect(await runChatRedaction(input, {}, 0)).toBeUndefined();
    expect([wordsIn(path, 'uillfen'), indexSpellsIt(path)]).toEqual([[], false]);
    expect(column(path, "SELECT count(*) FROM messages_fts_trigram('about tea')")).toEqual([2970]);
  });

  it('says that the bytes remain behind a long read, and clears them the next time', async () => {
    const root = scratchHome({});
    const path = writeChats(root, { messages: many(10) });
    const reader = new Sqlite(path).exec('BEGIN; SELECT * FROM messages');
    expect(await runChatRedaction({ path, texts: ['quillfen'], ticked }, {})).toContain('Another program');
    reader.exec('COMMIT');
    expect(await find(root, 'quillfen')).toMatchObject([{ state: 'found', dormant: true }]);
    expect((await eraseAll(root, 'quillfen')).places).toMatchObject([{ state: 'clean' }]);
    reader.close();
  });

  it('gives up the rewrite rather than keep a running agent waiting', async () => {
    const path = writeChats(scratchFolder(), { messages: many(3000) });
    const agent = new Sqlite(path).exec('SELECT 1 FROM messages');
    const input = { path, texts: ['quillfen'], ticked };
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const outcome = runChatRedaction(input, { progress: () => void vi.advanceTimersByTime(9_000) });
    expect(await outcome.finally(() => vi.useRealTimers())).toContain('quit Hermes');
    agent.exec("INSERT INTO messages (content) VALUES ('Still here')");
    agent.close();
  });

  it('loses nothing when it is killed at any step, beside a writer', async () => {
    const root = scratchHome({});
    const path = writeChats(root, { messages: many(2000) });
    const agent = new Sqlite(path, { timeout: 60_000 });
    const write = agent.prepare("INSERT INTO messages (session_id, content) VALUES ('b', 'Meanwhile')");
    let written = 0;
    const writing = setInterval(() => (written += write.run().changes), 25);
    for await (const step of killAtEachStep({ path, texts: ['quillfen'], ticked }))
      expect(column(path, 'PRAGMA integrity_check'), step).toEqual(['ok']);
    clearInterval(writing);
    agent.close();
    expect((await eraseAll(root, 'quillfen')).places).toMatchObject([{ state: 'clean' }]);
    expect(column(path, 'SELECT content FROM messages ORDER BY id')).toEqual([
      ...many(2000).map(({ content }) => content.replace('quillfen', '[erased]')),
      ...Array(written).fill('Meanwhile'),
    ]);
    expect(indexSpellsIt(path)).toBe(false);
  });
});

it('redacts an open log in place, and session files and skills so that they still parse', async () => {
  const text = 'The spare key to Zoë’s boathouse hangs behind the third oar from the door, on a red string';
  const root = scratchHome({
    'logs/agent.log': Buffer.concat([
      Buffer.from('caf\xe9\n', 'latin1'),
      Buffer.from(`é msg='${text.slice(0, 60)}...'\n`),
    ]),
    'sessions/a.jsonl': `${JSON.stringify({ role: 'user', content: `${text}!` })}\n{"role": "user"}\n`,
    'skills/boats/SKILL.md': skillText('boats', `${text}.`, 'Row.'),
    '.skills_prompt_snapshot.json': JSON.stringify({ description: text }),
  });
  const log = openSync(join(root, 'logs/agent.log'), 'a');
  const receipt = await eraseAll(root, text);
  writeSync(log, 'next\n');
  closeSync(log);
  const read = (name: string): string => readFileSync(join(root, name), 'utf8');
  expect(read('logs/agent.log')).toMatch(/^caf.\né msg='#+\.\.\.'\nnext\n$/);
  expect(read('sessions/a.jsonl')).toBe('{"role":"user","content":"[erased]!"}\n{"role": "user"}\n');
  expect(read('skills/boats/SKILL.md')).toBe(skillText('boats', 'ERASED.', 'Row.'));
  expect(existsSync(join(root, '.skills_prompt_snapshot.json'))).toBe(false);
  expect([inState(receipt.places, 'found'), receipt.inSkillCache]).toEqual([[], true]);
});

it('writes a skill’s lines as the user has mended them, unless that keeps the text or breaks the skill', async () => {
  const crlf = (description: string, body: string): string =>
    skillText('pay', description, body).replaceAll('\n', '\r\n');
  const root = scratchHome({
    'skills/pay/SKILL.md': crlf('Pay Anna and Ben.', '- Ask Anna first\n- Anna signs in Savannah\n- File it'),
  });
  const session = new TraceSession(['Anna']);
  const [id = ''] = exactIds(await session.find(scopeOf(root)));
  const erase = (...lines: string[]) =>
    session.erase([id], reach, {}, Object.fromEntries(lines.map((line, at) => [lineId(id, at), line])));
  await expect(erase('description: Pay anna.')).rejects.toThrow('still has the text');
  await expect(erase('')).rejects.toThrow('a name and a description');
  await expect(erase('description: The password is Heron47!x')).rejects.toMatchObject({ code: 'screened' });
  expect(await erase('description: Pay Ben.', '')).toEqual({ erased: 1, failures: [] });
  expect(readFileSync(join(root, 'skills/pay/SKILL.md'), 'utf8')).toBe(
    crlf('Pay Ben.', '- ERASED signs in Savannah\n- File it'),
  );
});

it('blanks a source and a past version, and keeps the facts', async () => {
  const root = scratchHome({});
  const path = await writeStore(join(root, 'memory_store.db'), ['The dentist is Hannah Krüger', 'Likes tea']);
  const store = Store.open(path);
  await store.write((tx) => change(tx, { factId: 1, content: 'The dentist is in Ghent' }));
  store.close();
  outside(path, (db) => db.exec("UPDATE fact_versions SET src_user_name = 'Jo Krüger', src_user_id = '7'"));
  expect((await eraseAll(root, 'Krüger')).places).toMatchObject([{ state: 'clean' }]);
  expect(column(path, 'SELECT content || src_user_id FROM fact_versions')).toEqual([
    'The dentist is Hannah [erased]7',
    'Likes tea7',
    'The dentist is in Ghent7',
  ]);
  expect(wordsIn(path, 'krüger', 'kruger')).toEqual([]);
});

it('calls no place clean that holds the text in another format, nor another provider', async () => {
  const text = 'Zoë’s ключ is under the 石头 by the shed';
  const base64 = Buffer.from(`Dear all, ${text} for now`).toString('base64');
  const [readable, unknown] = [
    {
      'a.docx': zipOf({
        'word/document.xml': `<w:t>${text.replace('und', 'und</w:t></w:r><w:r><w:t>')}</w:t>`,
      }),
      'a.html': text.replace('ë', '&euml;').replace('石', '&#x77f3;').replace('shed', '<i>shed</i>'),
      'a.ansi': text.replace('under', '\x1b[1munder\x1b[0m'),
      'a.eml': text.replace('ë', '=C3=AB').replace('under', 'un=\r\nder'),
      'a.yaml': `a: "${text.replace(' under', '\\\n  \\ under')}"`,
      'folded.yaml': `a: >\n  ${text.replace(' under', '\n  under')}\n`,
      'a.b64': base64.replace(/.{64}/g, '$&\n'),
    },
    {
      'a.zlib': deflateSync(text),
      'a.gbk': iconv.encode(text, 'gbk'),
      'a.koi': iconv.encode(text, 'koi8-r'),
      'a.sjis': iconv.encode(text, 'shift_jis'),
      'a.jis': Buffer.from('\x1b$B@PF,\x1b(B', 'latin1'),
      'bare.git/objects/ab/cd': deflateSync(text),
      'a.lance': Buffer.from([1, 2, 3, 4]),
      'git.zip': zipOf({ 'objects/ab/cd': deflateSync(text) }),
    },
  ];
  const root = scratchHome({ ...readable, ...unknown, 'config.yaml': 'memory:\n  provider: honcho\n' });
  const db = new Sqlite(join(root, 'packed.db')).exec('CREATE TABLE t (x)');
  db.prepare('INSERT INTO t VALUES (?)').run(deflateSync(text));
  db.close();
  const places = await find(root, text);
  const names = (state: 'found' | 'unchecked'): string[] =>
    inState(places, state)
      .map(({ name }) => name)
      .sort();
  expect(names('found')).toEqual(Object.keys(readable).sort());
  expect(names('unchecked')).toEqual(
    [...Object.keys(unknown), 'packed.db', 'honcho (profile default)'].sort(),
  );
});
