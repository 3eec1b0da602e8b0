// Verdicts on notes, on a note beside a fact, and on stores with and without history.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Verdict } from '../../shared/contract/review.ts';
import type { Judged } from '../../shared/review.ts';
import { outside, scratchStoreFile } from '../sources/facts/store/testing/stores.ts';
import { parseEntries } from '../sources/notes/format.ts';
import { HOLOGRAPHIC_CONFIG, notesText, scratchHome } from '../testing/hermes.ts';
import { agentAdds } from '../testing/lived-store.ts';
import { openClient } from './testing/client.ts';

const [GHENT, TURIN, BOTH] = ['Nora lives in Ghent', 'Nora lives in Turin', 'Nora moved from Ghent to Turin'];

interface Home {
  notes?: string[];
  user?: string[];
  /** The bundled provider's store has a copy of each note too. */
  store?: 'bundled' | 'history';
  facts?: string[];
  limit?: number;
}

async function open({ notes = [], user = [], store: kind, facts = [], limit = 2200 }: Home) {
  const store = kind && scratchStoreFile(kind === 'bundled' ? { generation: 'bundled' } : {});
  if (store) await agentAdds(store, ...facts, ...(kind === 'bundled' ? new Set([...notes, ...user]) : []));
  const provider = `${HOLOGRAPHIC_CONFIG}  memory_char_limit: ${limit}\nplugins:\n  hermes-memory-store:\n    db_path: ${store}\n`;
  const home = scratchHome({
    'memories/MEMORY.md': notesText(...notes),
    'memories/USER.md': notesText(...user),
    'config.yaml': store ? provider : `memory:\n  memory_char_limit: ${limit}\n`,
  });
  const { call } = openClient({ home });
  const memory = { store: store ?? join(home, 'memory_store.db'), profile: 'default' };
  const inbox = async () => (await call('review.inbox', memory)).entries;
  const inFile = (name: string) => parseEntries(readFileSync(join(home, 'memories', name), 'utf8'));
  const rows = (): unknown[] =>
    store
      ? outside(store, (db) => db.prepare('SELECT content FROM facts ORDER BY fact_id').pluck().all())
      : [];
  const entries = await inbox();
  return {
    call,
    home,
    memory,
    inbox,
    state: () => ({ notes: [...inFile('MEMORY.md'), ...inFile('USER.md')], facts: rows() }),
    decide: (verdict: Verdict) => call('review.decide', { ...memory, verdict }),
    undo: () => call('undo.last', memory),
    /** As the inbox gave it at first. */
    seen: (text: string): Judged =>
      entries.flatMap(({ rows, facts }) => facts.filter((_, at) => rows[at]?.content === text))[0] as Judged,
    agentRewords: (from: string, to: string): void =>
      void outside(memory.store, (db) =>
        db.prepare('UPDATE facts SET content = ? WHERE content = ?').run(to, from),
      ),
  };
}

const HOMES: [string, Home][] = [
  ['notes with no store', { notes: [GHENT, TURIN] }],
  ['notes of two files', { notes: [GHENT], user: [TURIN] }],
  ['notes with mirrors', { notes: [GHENT, TURIN], store: 'bundled' }],
  ['a mirrored note and a later fact', { notes: [GHENT], facts: [TURIN], store: 'bundled' }],
  ['a fact and a later mirrored note', { notes: [TURIN], facts: [GHENT], store: 'bundled' }],
  ['facts with no history', { facts: [GHENT, TURIN], store: 'bundled' }],
  ['a note and a fact with history', { notes: [GHENT], facts: [TURIN], store: 'history' }],
  ['facts with history', { facts: [GHENT, TURIN], store: 'history' }],
];

it.each(HOMES)('on %s, each verdict leaves one text, counts once and is undone', async (_, home) => {
  const t = await open(home);
  const [keep, facts, before] = [t.seen(TURIN), [t.seen(GHENT)], t.state()];
  const verdicts: Verdict[] = [
    ...(['changed', 'wrong', 'end'] as const).map((kind) => ({ kind, keep, facts })),
    ...[BOTH, GHENT, TURIN].map((content) => ({ kind: 'rewrite' as const, keep, facts, content })),
  ];
  for (const verdict of verdicts) {
    expect((await t.decide(verdict)).skipped).toEqual([]);
    const after = t.state();
    expect(new Set([...after.notes, ...after.facts])).toEqual(
      new Set(['content' in verdict ? verdict.content : TURIN]),
    );
    expect(await t.call('review.count', t.memory)).toMatchObject({ count: 0 });
    await expect(t.decide(verdict)).rejects.toMatchObject({ code: expect.stringMatching(/stale|not_found/) });
    expect(t.state()).toEqual(after);
    expect(await t.undo()).toMatchObject({ skipped: [] });
    expect(t.state()).toEqual(before);
    expect(await t.call('review.count', t.memory)).toMatchObject({ count: 1 });
  }
  expect(existsSync(t.memory.store)).toBe(home.store !== undefined);
});

describe('in a store with no history', () => {
  const home: Home = { facts: [GHENT, TURIN], store: 'bundled' };

  it('a fact is said to be deleted, and its words leave the file', async () => {
    const t = await open(home);
    const outcome = await t.decide({ kind: 'changed', keep: t.seen(TURIN), facts: [t.seen(GHENT)] });
    expect(outcome).toMatchObject({ deleted: true, action: { name: 'deleting fact #1' } });
    expect(readFileSync(t.memory.store, 'latin1')).not.toMatch(/ghent/i);
  });

  it.each([GHENT, TURIN])('nothing is written once the agent has reworded "%s"', async (text) => {
    const t = await open(home);
    t.agentRewords(text, 'Tom keeps bees');
    const [pair, before] = [{ keep: t.seen(TURIN), facts: [t.seen(GHENT)] }, t.state()];
    for (const verdict of [
      { kind: 'wrong', ...pair },
      { kind: 'rewrite', ...pair, content: BOTH },
    ] as Verdict[])
      await expect(t.decide(verdict)).rejects.toMatchObject({ code: 'stale' });
    expect(t.state()).toEqual(before);
  });

  it('"both true" can be undone, and lasts until one is reworded', async () => {
    const t = await open(home);
    const items = await t.inbox();
    await t.call('review.dismiss', { ...t.memory, items, dismissed: true });
    await t.undo();
    expect(await t.inbox()).toHaveLength(1);
    await t.call('review.dismiss', { ...t.memory, items, dismissed: true });
    expect(await t.inbox()).toEqual([]);
    t.agentRewords(TURIN, 'Nora lives in Oslo');
    expect(await t.inbox()).toHaveLength(1);
  });

  it('a fact of low trust can be vouched for', async () => {
    const t = await open({ facts: [GHENT], store: 'bundled' });
    outside(t.memory.store, (db) => db.exec('UPDATE facts SET trust_score = 0.1'));
    await t.decide({ kind: 'true', facts: (await t.inbox()).flatMap(({ facts }) => facts) });
    expect(await t.inbox()).toEqual([]);
  });

  it('a mirror stays while the other file has the same note', async () => {
    const t = await open({ notes: [GHENT], user: [GHENT], store: 'bundled' });
    const [keep, ...facts] = (await t.inbox()).flatMap((entry) => entry.facts);
    await t.decide({ kind: 'end', keep, facts });
    expect(t.state()).toEqual({ notes: [GHENT], facts: [GHENT] });
  });
});

it('"both true" holds when the pair is found again as another kind', async () => {
  const t = await open({ notes: [GHENT, TURIN] });
  const items = [{ kind: 'related' as const, facts: [t.seen(GHENT), t.seen(TURIN)] }];
  await t.call('review.dismiss', { ...t.memory, items, dismissed: true });
  expect(await t.inbox()).toEqual([]);
});

describe('editing into one', () => {
  async function rewriting(home: Home) {
    const t = await open(home);
    const verdict = (content: string) => ({
      kind: 'rewrite' as const,
      keep: t.seen(TURIN),
      facts: [t.seen(GHENT)],
      content,
    });
    return {
      ...t,
      save: (content: string) => t.decide(verdict(content)),
      check: (content: string) => t.call('review.check', { ...t.memory, verdict: verdict(content) }),
    };
  }

  it('has the room of both notes, and no more', async () => {
    const t = await rewriting({ notes: [GHENT, TURIN], limit: 41 });
    const tooLong = `${BOTH} in the spring`;
    expect((await t.check(tooLong)).problem).toMatchObject({ code: 'too_long' });
    await expect(t.save(tooLong)).rejects.toMatchObject({ code: 'too_long' });
    expect(t.state().notes).toEqual([GHENT, TURIN]);
    expect(await t.check(BOTH)).toMatchObject({ problem: null, used: BOTH.length, limit: 41 });
    await t.save(BOTH);
    expect(t.state().notes).toEqual([BOTH]);
  });

  it.each(HOMES.slice(2, 6))('on %s refuses a secret or no text, and loses nothing', async (_, home) => {
    const t = await rewriting(home);
    const before = t.state();
    for (const text of ['Use the key sk-ant-api03-Q7mK2vXb9LpR4tZc8WnH3sYd6FgA1234 for it.', ' ']) {
      const { problem } = await t.check(text);
      await expect(t.save(text)).rejects.toMatchObject({ code: problem?.code });
    }
    expect(t.state()).toEqual(before);
  });

  it('keeps a note that the agent adds meanwhile, and stops at one that it rewords', async () => {
    const t = await rewriting({ notes: [GHENT, TURIN] });
    const agentWrites = (...notes: string[]) =>
      writeFileSync(join(t.home, 'memories/MEMORY.md'), notesText(...notes));
    agentWrites(`${GHENT} with Tom`, TURIN);
    await expect(t.save(BOTH)).rejects.toMatchObject({ code: 'stale' });
    agentWrites(GHENT, TURIN, 'Tom keeps bees');
    await t.save(BOTH);
    expect(t.state().notes).toEqual([BOTH, 'Tom keeps bees']);
  });
});

describe('evidence', () => {
  async function compare(...facts: string[]) {
    const t = await open({ facts, store: 'history' });
    const rows = await t.call('review.evidence', { ...t.memory, factIds: [1, 2] });
    return rows.map(({ content, matches, claims }) => ({
      marked: matches.map(({ start, end }) => content.slice(start, end)),
      own: claims
        .filter(({ missingFrom }) => missingFrom.length > 0)
        .map(({ start, end }) => content.slice(start, end).trim()),
    }));
  }

  it('tells a changed claim from one that the other lacks', async () => {
    const [older, newer] = await compare(
      'Backups run nightly at 02:00 to the NAS; logs are kept for 30 days. Tom holds the encryption key.',
      'Backups run nightly at 04:30 to the NAS, and logs are kept for 30 days.',
    );
    expect(older?.own).toEqual(['Tom holds the encryption key.']);
    expect(older?.marked[0]).toBe('02:00');
    expect(newer).toEqual({ marked: ['04:30'], own: [] });
  });

  it('marks a denial, and takes a rewording of one claim for no loss', async () => {
    expect((await compare('Nora likes tea', 'Nora does not like tea'))[1]?.marked).toEqual(['not']);
    expect(
      (await compare('Takes sertraline daily', 'Is on an antidepressant')).flatMap(({ own }) => own),
    ).toEqual([]);
  });

  it('marks values that have changed places', async () => {
    const [older] = await compare(
      'Tom cooks dinner on Monday; Nora walks Rex on Friday.',
      'Tom cooks dinner on Friday; Nora walks Rex on Monday.',
    );
    expect(older?.marked).toEqual(['Monday', 'Friday']);
  });

  it('parts a text that has no spaces', async () => {
    const [older] = await compare('订单服务使用 Postgres。小王负责每周备份。', '订单服务使用 MariaDB。');
    expect(older?.own).toEqual(['小王负责每周备份。']);
  });
});
