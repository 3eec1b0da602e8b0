import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import {
  add,
  change,
  confirm,
  correct,
  deleteEntity,
  end,
  feedback,
  merge,
  readHistory,
  readTombstones,
  revert,
  Store,
  scrub,
  scrubPending,
} from './index.ts';
import { reconcile } from './reconcile.ts';
import { fingerprint, wordsIn } from './testing/bytes.ts';
import { Driver } from './testing/driver.ts';

const G = 'Nora lives in Ghent';
const T = 'Nora lives in Turin';
const H = 'Ghent is home to Nora';
const factId = 1;

async function inGhent(validFrom: string | null = '2025-01-10'): Promise<Driver> {
  const d = new Driver();
  await d.at('03-01').run(add, { content: G, validFrom });
  return d.at('06-01');
}

async function moved(): Promise<Driver> {
  const d = await inGhent();
  await d.run(change, { factId, content: T, validFrom: '2025-05-01' });
  return d;
}

async function ended(): Promise<Driver> {
  const d = await inGhent();
  await d.run(end, { factId, validTo: '2025-04-01' });
  return d;
}

async function merged(): Promise<Driver> {
  const d = await inGhent();
  await d.run(add, { content: H, validFrom: '2025-01-10' });
  await d.run(merge, { factId, from: [2] });
  return d;
}

const refused = (write: Promise<unknown>, code = 'refused'): Promise<void> =>
  expect(write).rejects.toMatchObject({ code });

describe('add', () => {
  it('holds from its date', async () => {
    const d = await inGhent();
    expect([d.timeline(), d.row()?.trust]).toEqual([['current 01-10..'], 0.5]);
    expect([d.on('01-09'), d.on('01-10')]).toEqual([[], [G]]);
  });

  it('is undetermined before it was recorded, if it has no date', async () => {
    const d = await inGhent(null);
    expect([d.on('02-28'), d.on('03-01')]).toEqual([[`${G}? start_unknown`], [G]]);
  });

  it('compares trimmed text exactly', async () => {
    const d = await inGhent();
    expect(await d.run(add, { content: `  ${G} ` })).toEqual({ status: 'exists', factId });
    expect(await d.run(add, { content: G.toLowerCase() })).toEqual({ status: 'added', factId: 2 });
  });

  it.each(['2025-06-02', '2025-3-1', '2025-02-30'])('refuses the date %s', async (validFrom) => {
    const d = new Driver();
    await refused(d.run(add, { content: G, validFrom }), 'invalid');
    expect(d.count('facts')).toBe(0);
  });

  it("counts days in Hermes's timezone", async () => {
    const d = new Driver({ timezone: 'Asia/Tokyo' });
    await d.at('03-01', '16:30:00').run(add, { content: G, validFrom: '2025-03-02' });
    expect(d.versions()).toMatchObject([{ recordedAt: '2025-03-01 16:30:00', recordedOn: '2025-03-02' }]);
  });
});

describe('change', () => {
  it('ends the old version where the new one begins', async () => {
    const d = await moved();
    expect(d.timeline()).toEqual(['changed 01-10..05-01', 'current 05-01..']);
    expect(d.versions()).toMatchObject([{ supersededBy: 2 }, { supersedes: 1 }]);
    expect([d.on('04-30'), d.on('05-01')]).toEqual([[G], [T]]);
  });

  it('invents no date', async () => {
    const d = await inGhent();
    await d.run(change, { factId, content: T });
    expect(d.timeline()).toEqual(['changed 01-10..~06-01', 'current ?..']);
    expect(['03-01', '04-01', '01-05', '06-01'].flatMap((day) => d.on(day))).toEqual([
      G,
      `${G}? end_inexact`,
      `${T}? start_unknown`,
      T,
    ]);
  });

  it('refuses the same text, and a date that is not later', async () => {
    const d = await inGhent();
    await refused(d.run(change, { factId, content: G }));
    await refused(d.run(change, { factId, content: T, validFrom: '2025-01-10' }));
    expect(d.timeline()).toEqual(['current 01-10..']);
  });

  it('brings back an old text, which add will not', async () => {
    const d = await moved();
    expect(await d.run(add, { content: G })).toMatchObject({ status: 'past_version', factId });
    await d.run(change, { factId, content: G, validFrom: '2025-06-01' });
    expect(d.timeline()).toEqual(['changed 01-10..05-01', 'changed 05-01..06-01', 'current 06-01..']);
  });

  it('ends the fact if another already has the text', async () => {
    const d = await inGhent();
    await d.run(add, { content: T });
    expect(await d.run(change, { factId, content: T })).toEqual({ status: 'exists', factId: 2, ended: 1 });
    expect([d.timeline(), d.row()]).toEqual([['ended 01-10..~06-01'], undefined]);
  });

  it('keeps tags and drops keywords', async () => {
    const d = new Driver();
    await d.run(add, { content: G, tags: 'home', keywords: ['City', 'city', 'address'] });
    expect(d.row()?.tags).toBe('home\nkeywords: City, address');
    expect(await d.run(change, { factId, content: T })).toMatchObject({ keywordsCleared: true });
    expect(d.row()?.tags).toBe('home');
  });
});

describe('correct', () => {
  it('takes the wrong text out of the past', async () => {
    const d = await inGhent(null);
    await d.at('03-09').run(correct, { factId, content: T });
    expect([d.timeline(), d.on('03-05')]).toEqual([
      ['corrected ?..', 'current ?..'],
      [`${T}? start_unknown`],
    ]);
    expect(await d.run(add, { content: G })).toMatchObject({ status: 'added' });
  });

  it('moves the end of the previous version with a date, and leaves the row', async () => {
    const d = await moved();
    const row = d.row();
    await d.at('06-01', '13:00:00').run(correct, { factId, validFrom: '2025-04-15' });
    expect(d.timeline()).toEqual(['changed 01-10..04-15', 'corrected 05-01..', 'current 04-15..']);
    expect(d.row()).toEqual(row);
  });

  it('refuses a date that leaves the previous version no day, and notices no difference', async () => {
    const d = await moved();
    await refused(d.run(correct, { factId, validFrom: '2025-01-10' }));
    expect(await d.run(correct, { factId, validFrom: '2025-05-01' })).toMatchObject({ status: 'unchanged' });
    expect(d.timeline()).toEqual(['changed 01-10..05-01', 'current 05-01..']);
  });
});

describe('end, resume and revert', () => {
  it('ends on a day, once', async () => {
    const d = await ended();
    expect([d.row(), d.on('03-31'), d.on('04-01')]).toEqual([undefined, [G], []]);
    await refused(d.run(end, { factId }));
    await refused(d.run(correct, { factId, content: T }));
  });

  it('ends at an unknown time', async () => {
    const d = await inGhent();
    await d.run(end, { factId });
    expect([d.on('03-01'), d.on('03-02'), d.on('06-01')]).toEqual([[G], [`${G}? end_inexact`], []]);
  });

  it('resumes under the same id, no earlier than the end', async () => {
    const d = await ended();
    await refused(d.run(change, { factId, content: G, validFrom: '2025-03-20' }));
    expect(await d.run(change, { factId, content: G, validFrom: '2025-05-01' })).toEqual({
      status: 'resumed',
      factId,
      version: 2,
    });
    expect([d.row()?.createdAt, d.on('04-15')]).toEqual(['2025-03-01 12:00:00', []]);
  });

  it('reverts a resume, then the end', async () => {
    const d = await ended();
    await d.run(change, { factId, content: G, validFrom: '2025-05-01' });
    expect(await d.run(revert, { factId })).toMatchObject({ currentVersion: null });
    expect([d.timeline(), d.row()]).toEqual([['ended 01-10..04-01', 'corrected 05-01..'], undefined]);
    await d.run(revert, { factId });
    expect(d.timeline()).toEqual(['current 01-10..', 'corrected 05-01..']);
  });

  it('brings back unrounded trust with the old text, but no counter', async () => {
    const d = await inGhent();
    await d.run(feedback, { factId, helpful: true });
    expect(await d.run(feedback, { factId, helpful: true })).toMatchObject({
      newTrust: 0.6000000000000001,
      helpfulCount: 2,
    });
    await d.run(change, { factId, content: T });
    expect(d.row()?.trust).toBe(0.5);
    await d.run(revert, { factId });
    expect(d.row()).toMatchObject({ content: G, trust: 0.6000000000000001, helpfulCount: 0 });
    await refused(d.run(revert, { factId }));
  });
});

it('counts a confirmation once per session, and its trust once per person', async () => {
  const d = new Driver();
  await d.run(add, { content: G, source: { origin: 'inferred' } });
  const trusts = [d.row()?.trust];
  for (const [sessionId, userId] of ['ax', 'ax', 'bx', 'cy']) {
    trusts.push((await d.run(confirm, { factId, source: { sessionId, userId } })).trust);
  }
  expect([trusts, d.count('fact_confirmations')]).toEqual([[0.4, 0.45, 0.45, 0.45, 0.5], 3]);
});

describe('merge', () => {
  it("marks the file, and the keep answers for the copy's text", async () => {
    const d = await merged();
    expect([d.meta('history_schema'), d.on('05-31'), d.on('06-01')]).toEqual(['2', [G, H], [G]]);
    expect(await d.run(add, { content: H })).toEqual({ status: 'exists', factId, mergedFrom: 2 });
  });

  it("puts the copy's text in the past when the keep changes", async () => {
    const d = await merged();
    await d.run(change, { factId, content: T });
    expect(await d.run(add, { content: H })).toMatchObject({ status: 'past_version', factId });
  });

  it('has the copies forgotten with the keep, and no id used again', async () => {
    const d = await merged();
    await d.forget(1);
    expect(readTombstones(d.store).map((tombstone) => tombstone.factId)).toEqual([2, 1]);
    expect([d.count('fact_merges'), d.meta('history_schema')]).toEqual([0, '2']);
    expect(await d.run(add, { content: T })).toMatchObject({ factId: 3 });
  });
});

describe('forget', () => {
  it('leaves a digest of each wording, and no wording', async () => {
    const d = await moved();
    expect(wordsIn(d.store.path, 'ghent', 'turin')).toHaveLength(2);
    expect(await d.forget(1)).toBe('done');
    expect(d.store.wasForgotten('NORA lives in  turin!')).toMatchObject({ factId, wordings: 2 });
    expect(wordsIn(d.store.path, 'ghent', 'turin')).toEqual([]);
  });

  it('is pending while another connection reads', async () => {
    const d = await moved();
    const reader = new Sqlite(d.store.path);
    reader.exec('BEGIN; SELECT * FROM facts');
    expect([await d.forget(1), scrubPending(d.store)]).toEqual(['pending', true]);
    expect(d.meta('scrub_pending')).toMatch(/^[0-9a-f]{16}$/);
    reader.exec('COMMIT');
    expect([await d.forget(1), scrubPending(d.store)]).toEqual(['done', false]);
    expect(wordsIn(d.store.path, 'ghent', 'turin')).toEqual([]);
    reader.close();
  });

  it('keeps a deleted name from being extracted again', async () => {
    const d = new Driver();
    await d.run(add, { content: 'Nora Vance keeps bees.' });
    await d.run(deleteEntity, { entity: 'Nora Vance' });
    await d.run(add, { content: 'Nora Vance rows.' });
    expect([d.count('facts'), d.count('fact_entities'), d.count('entities')]).toEqual([2, 0, 0]);
    expect(d.store.sql.column('SELECT digest FROM entity_tombstones')).toEqual([
      '15fd0e44499a052b94d8796c0f98295539cbd7d8b8e9dc523e5671bfe3c6c958',
    ]);
  });
});

describe('outside edits', () => {
  it('turns an overwritten row into an undated change, which reads the same before it is written', async () => {
    const d = await inGhent();
    d.raw(`UPDATE facts SET content = '${T}', updated_at = '2025-04-02 09:00:00'`);
    for (const stored of [1, 2]) {
      expect(d.count('fact_versions')).toBe(stored);
      expect(d.timeline()).toEqual(['changed 01-10..~04-02', 'current ?..']);
      expect(d.versions()[1]).toMatchObject({
        content: T,
        recordedOn: '2025-04-02',
        source: { via: 'legacy' },
      });
      await d.store.write((tx) => reconcile(tx));
    }
  });

  it('forgets a fact whose row was deleted', async () => {
    const d = await moved();
    d.raw('DELETE FROM facts');
    expect([readHistory(d.store, 1)?.state, d.on('04-01')]).toEqual(['forgotten', []]);
    await d.store.write((tx) => reconcile(tx));
    expect([d.count('fact_versions'), d.count('forgotten'), scrubPending(d.store)]).toEqual([0, 1, true]);
    expect([await scrub(d.store), wordsIn(d.store.path, 'ghent', 'turin')]).toEqual(['done', []]);
  });

  it('reads a file that is too new and never writes it, also if it was open already', async () => {
    const d = await inGhent();
    d.raw("UPDATE meta SET value = '3' WHERE key = 'history_schema'");
    const before = fingerprint(d.store.path);
    const later = Store.open(d.store.path);
    expect(later.readOnly?.code).toBe('too_new');
    for (const store of [later, d.store]) {
      await refused(
        store.write((tx) => add(tx, { content: T })),
        'too_new',
      );
      await refused(scrub(store), 'too_new');
      expect(readHistory(store, 1)?.fact?.content).toBe(G);
    }
    later.close();
    expect(fingerprint(d.store.path)).toBe(before);
  });
});

describe('what the agent believed', () => {
  it('follows recorded time, with wording that was corrected later', async () => {
    const d = await inGhent();
    await d.at('04-01').run(correct, { factId, content: H });
    await d.at('05-01').run(change, { factId, content: T, validFrom: '2025-02-01' });
    await d.at('06-01').run(end, { factId, validTo: '2025-03-01' });
    const days = ['02-28', '03-01', '03-31', '04-01', '05-01', '05-31', '06-01'];
    expect(days.map((day) => d.on(day, 'believed'))).toEqual([[], [G], [G], [H], [T], [T], []]);
  });

  it('goes back to the earlier wording after a revert', async () => {
    const d = await inGhent();
    await d.at('04-01').run(change, { factId, content: T });
    await d.at('05-01').run(revert, { factId });
    expect(['03-31', '04-01', '05-01'].flatMap((day) => d.on(day, 'believed'))).toEqual([G, T, G]);
  });

  it('is undetermined for a row that is older than its history', () => {
    const d = new Driver();
    d.raw(
      `INSERT INTO facts (content, created_at, updated_at) VALUES ('${G}', '2025-02-01 08:00:00', '2025-04-01 08:00:00')`,
    );
    expect(['01-31', '02-01', '04-01'].map((day) => d.on(day, 'believed'))).toEqual([
      [],
      [`${G}? before_history`],
      [G],
    ]);
  });

  it("closes a version on Hermes's day", async () => {
    const d = new Driver({ timezone: 'Asia/Tokyo' });
    await d.at('03-01').run(add, { content: G });
    await d.at('04-01', '16:30:00').run(end, { factId });
    expect([d.on('04-01', 'believed'), d.on('04-02', 'believed')]).toEqual([[G], []]);
  });
});
