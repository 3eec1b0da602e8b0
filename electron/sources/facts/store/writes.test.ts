import { describe, expect, it } from 'vitest';
import { Failure } from '../../../../shared/failure.ts';
import {
  add,
  change,
  confirm,
  correct,
  countRecalls,
  end,
  feedback,
  merge,
  prepareForEdits,
  readConfirmations,
  readHistory,
  restore,
  revert,
  revertTarget,
  update,
} from './index.ts';
import { Driver } from './testing/driver.ts';
import { expectSound } from './testing/invariants.ts';
import { addFacts } from './testing/stores.ts';
import { digestOf } from './tombstones.ts';

const factId = 1;

describe('a write', () => {
  it.each([
    [{ content: ' \u3000\n' }, 'invalid'],
    [{ content: '😀'.repeat(1001) }, 'too_long'],
    [{ content: 'half \ud83d' }, 'invalid'],
    [{ content: 'tea', category: 'drinks' }, 'invalid'],
    [{ content: 'tea', tags: 'x'.repeat(1001) }, 'too_long'],
    [{ content: 'tea', source: { origin: 'guessed' } }, 'invalid'],
  ])('refuses bad input %#', async (input, code) => {
    const d = new Driver();
    await expect(d.run(add, input)).rejects.toMatchObject({ code });
    expect(await d.run(add, { content: '😀'.repeat(1000) })).toMatchObject({ factId });
  });

  it('records its source on each version, with empty parts as NULL', async () => {
    const d = new Driver();
    const source = {
      via: 'tool',
      platform: 'telegram',
      chatType: 'group',
      chatId: '-100',
      threadId: '',
      sessionId: 's',
      userId: '7',
      userName: 'Leon',
      origin: 'said',
    };
    await d.run(add, { content: 'tea', source });
    await d.run(correct, { factId, content: 'green tea', source: { via: 'app' } });
    expect(d.versions().map((version) => version.source)).toMatchObject([
      { ...source, threadId: null },
      { via: 'app', userId: null, origin: 'said' },
    ]);
  });

  it('confirms a fact that is said again in another session, also through a merged copy', async () => {
    const d = new Driver();
    const said = (content: string, sessionId: string): Promise<unknown> =>
      d.run(add, { content, source: { origin: 'said', sessionId, userId: 'x' } });
    await said('tea', 'a');
    await said('Tea', 'a');
    expect(await said('Tea', 'a')).toEqual({ status: 'exists', factId: 2 });
    expect(await said('Tea', 'b')).toMatchObject({ confirmed: { confirmed: true, trust: 0.65 } });
    await expect(d.run(merge, { factId, from: [2], expect: { 2: 9 } })).rejects.toMatchObject({
      code: 'stale',
      details: { changedSince: [2] },
    });
    expect(await d.run(merge, { factId, from: [2], expect: { 2: 2 } })).toMatchObject({
      mergedConfirmations: 1,
    });
    expect(await d.run(confirm, { factId, source: { sessionId: 'b' } })).toMatchObject({ confirmed: false });
    await d.run(change, { factId, content: 'coffee' });
    expect(readConfirmations(d.store, factId)).toEqual([]);
  });

  it('puts back labels and trust exactly, and counts recalls without stamping', async () => {
    const d = new Driver();
    await d.at('03-01').run(add, { content: 'tea', tags: 'a , b', keywords: ['drink'] });
    const before = d.row();
    await d.run(update, { factId, tags: 'c', category: 'tool', trustDelta: 2 });
    await d.run(feedback, { factId, helpful: true });
    expect(d.row()).toMatchObject({ tags: 'c\nkeywords: drink', trust: 1 });
    await d.at('04-01').run(restore, { factId, ...before });
    await d.run(countRecalls, [
      [1, 3],
      [99, 1],
    ]);
    expect(d.row()).toEqual({ ...before, retrievalCount: 3 });
    expectSound(d.store);
  });

  it('says beforehand where a revert would lead', async () => {
    const d = new Driver();
    const target = (): unknown =>
      [readHistory(d.store, factId)].map((history) => history && revertTarget(history)?.seq)[0];
    await addFacts(d.store, 'tea');
    expect(target()).toBeUndefined();
    await d.run(change, { factId, content: 'coffee' });
    expect(target()).toBe(1);
    await d.run(end, { factId });
    expect([target(), (await d.run(revert, { factId })).currentVersion]).toEqual([2, 2]);
  });

  it('gives August the old text after a change, and never after a correction', async () => {
    const d = new Driver().at('10-01');
    await d.run(add, { content: 'Billing uses Redis', validFrom: '2025-01-01' });
    await d.run(change, { factId, content: 'Billing uses Valkey', validFrom: '2025-09-01' });
    expect(d.on('08-15')).toEqual(['Billing uses Redis']);
    await d.run(revert, { factId });
    await d.run(correct, { factId, content: 'Billing uses Valkey' });
    expect(d.on('08-15')).toEqual(['Billing uses Valkey']);
  });

  it('stores a forgotten text under a new id, with a notice', async () => {
    const d = new Driver();
    await addFacts(d.store, 'Nora lives on Hafenstraße   5!');
    expect(digestOf(d.store, 'Nora lives on Hafenstraße   5!')).toBe(
      'a2d4948a4e3d2970fbc728338e4a84cc8b71d91d287241263480bd5028b2de7d',
    );
    await d.forget(1);
    expect(await d.run(add, { content: 'nora lives on HAFENSTRASSE 5' })).toMatchObject({
      factId: 2,
      forgottenBefore: { factId },
    });
    expect(d.store.wasForgotten('Nora lives on Hafenstraße 6')).toBeUndefined();
  });

  it.each(['"tea" OR NOT *', '?!', '😀', 'a\0b', '林晓梅不吃香菜', 'ᏣᎳᎩ'])(
    'recognises %j as a past version',
    async (content) => {
      const d = new Driver();
      await addFacts(d.store, content);
      await d.run(end, { factId });
      expect(await d.run(add, { content })).toMatchObject({ status: 'past_version', factId });
    },
  );
});

describe('a batch', () => {
  it('goes on after a refusal, which leaves nothing behind', async () => {
    const d = new Driver();
    await addFacts(d.store, 'Nora Vance rows');
    const replies = await d.store.write((tx) => [
      tx.attempt(() => {
        change(tx, { factId, content: 'Omar Reid rows' });
        add(tx, { content: 'Lena Ortiz rows' });
        throw new Failure('refused', 'No.');
      }),
      tx.attempt(() => add(tx, { content: 'nora vance sings' })),
    ]);
    expect([replies.map(({ ok }) => ok), d.names(2), d.count('entities')]).toEqual([
      [false, true],
      ['Nora Vance'],
      1,
    ]);
  });

  it('is undone whole by a fault', async () => {
    const d = new Driver();
    const write = d.store.write((tx) => {
      add(tx, { content: 'tea' });
      tx.attempt(() => JSON.parse('{'));
    });
    await expect(write).rejects.toThrow(SyntaxError);
    expect(d.count('facts')).toBe(0);
  });

  it('gives the same answers once it is long enough to use indexes in RAM', async () => {
    const d = new Driver();
    const person = (n: number): string => `Nora V${'aeiouy'[n % 6]}n${'bcdfg'[n % 5]}`;
    const texts = Array.from({ length: 220 }, (_, n) => `${person(n)} owes ${person(n * 7 + 1)} ${n}`);
    await addFacts(d.store, ...texts);
    const changeAll = (count: number, fail: boolean): Promise<void> =>
      d.store.write((tx) => {
        for (let id = 1; id <= count; id++) {
          change(tx, { factId: id, content: `${person(id + count)} paid ${id} of ${count}` });
          add(tx, { content: texts[id - 1] ?? '' });
        }
        if (fail) throw new Failure('refused', 'No.');
      });
    await expect(changeAll(60, true)).rejects.toThrow();
    await changeAll(61, false);
    d.raw(
      'INSERT INTO fact_entities SELECT 200, min(entity_id) FROM entities; UPDATE facts SET hrr_vector = NULL WHERE fact_id = 200',
    );
    await changeAll(62, false);
    await d.run(update, { factId: 200, content: texts[199] });
    expect(d.count('facts')).toBe(220);
    expect(await d.run(add, { content: `${person(62)} paid 1 of 61` })).toMatchObject({
      status: 'past_version',
      factId,
    });
    expect(await d.forget(1)).toBe('done');
    expectSound(d.store);
  });
});

describe.each([1, 6_000])('with ids from %i, an outside edit', (firstId) => {
  it.each([false, true])('is reconciled by the next edit of any fact (prepared: %s)', async (prepared) => {
    const d = new Driver();
    d.raw(`INSERT INTO sqlite_sequence VALUES ('facts', ${firstId - 1})`);
    const [a = 0, b, c, e] = await addFacts(d.store, 'tea', 'coffee', 'Nora Vance rows', 'milk');
    await d.run(change, { factId: a, content: 'green tea' });
    d.raw(`UPDATE facts SET content = 'cocoa' WHERE fact_id = ${b};
      DELETE FROM facts WHERE fact_id = ${c};
      UPDATE facts SET tags = 'cold' WHERE fact_id = ${e};
      INSERT INTO facts (content) VALUES ('juice');
      INSERT INTO entities (name) VALUES ('Left Over')`);
    if (prepared) await prepareForEdits(d.store);
    await expect(d.run(change, { factId: a, content: 'green tea' })).rejects.toMatchObject({
      code: 'refused',
    });
    expect(d.count('forgotten')).toBe(0);
    await d.run(change, { factId: a, content: 'black tea' });
    expect(
      d.store.sql.column(
        "SELECT content || tags FROM fact_versions WHERE status = 'current' ORDER BY fact_id",
      ),
    ).toEqual(['black tea', 'cocoa', 'milkcold', 'juice']);
    expect([d.count('forgotten'), d.count('entities')]).toEqual([1, 0]);
  });
});
