import { describe, expect, it } from 'vitest';
import { copyReferenceStore, lacksReferenceData } from '../../../testing/needs.ts';
import {
  add,
  change,
  confirm,
  correct,
  end,
  feedback,
  forget,
  merge,
  planForget,
  readRecords,
  revert,
  scrubPending,
  update,
} from './index.ts';
import { HISTORY_SCHEMA } from './tables.ts';
import { wordsIn } from './testing/bytes.ts';
import { Driver } from './testing/driver.ts';
import { expectSound } from './testing/invariants.ts';
import { addFacts, TEST_TOMBSTONE_KEY } from './testing/stores.ts';

const factId = 1;

/** Adds, revises and forgets a fact, and checks that the file is as it was but for the tombstone. */
async function expectFullRound(d: Driver): Promise<void> {
  const schema = (): unknown => d.store.sql.all('SELECT name, sql FROM sqlite_master ORDER BY name');
  const before = { schema: schema(), records: readRecords(d.store) };
  const { factId } = await d.run(add, {
    content: 'Project Marrowgate uses quillfen',
    tags: 'zephyrtag',
    source: { via: 'app', origin: 'said' },
  });
  await d.run(change, { factId, content: 'Project Marrowgate uses brackwort' });
  await d.run(correct, { factId, content: 'Project Marrowgate uses thistlemere' });
  await d.run(update, { factId, category: 'project', keywords: ['oxlipword'] });
  await d.run(feedback, { factId, helpful: true });
  expect([d.row(factId)?.content, d.names(factId)]).toEqual([
    'Project Marrowgate uses thistlemere',
    ['Project Marrowgate'],
  ]);
  expectSound(d.store);

  expect(planForget(d.store, [factId]).entities).toMatchObject([{ name: 'Project Marrowgate' }]);
  expect(await d.forget(factId)).toBe('done');
  expect(
    wordsIn(d.store.path, 'marrowgate', 'quillfen', 'brackwort', 'thistlemere', 'zephyrtag', 'oxlipword'),
  ).toEqual([]);
  expect({ schema: schema(), records: readRecords(d.store) }).toEqual(before);
  expectSound(d.store);
}

describe.each(['bundled', 'history', 'newest'] as const)('a %s file', (generation) => {
  it.each(['wal', 'delete'] as const)(
    'is revised and forgotten in %s mode, which it keeps',
    async (journal) => {
      const d = new Driver({ generation, journal });
      await addFacts(d.store, 'Nora Vance keeps bees');
      await expectFullRound(d);
      expect(d.store.db.pragma('journal_mode', { simple: true })).toBe(journal);
    },
  );

  it('forgets many facts at once, and keeps a name that another fact shares', async () => {
    const d = new Driver({ generation });
    await addFacts(
      d.store,
      'Nora Vance leads Project Marrowgate',
      'Project Marrowgate is late',
      'Nora Vance rows',
    );
    await expect(d.forget(1, 99)).rejects.toMatchObject({ code: 'not_found' });
    expect(planForget(d.store, [1]).entities).toEqual([]);
    expect(await d.run(forget, [1, 2])).toMatchObject({
      factIds: [1, 2],
      versions: 2,
      entities: ['Project Marrowgate'],
    });
    expect([scrubPending(d.store), await d.forget(), scrubPending(d.store)]).toEqual([true, 'done', false]);
    expect(wordsIn(d.store.path, 'marrowgate', 'nora vance')).toEqual(['nora vance']);
  });
});

it.skipIf(lacksReferenceData()).each(['bundled.db', 'upgraded.db', 'history.db', 'lived-in.db'])(
  "revises and forgets in the plugin's own %s, and disturbs nothing else",
  (name) => expectFullRound(new Driver({ now: () => new Date('2027-01-01') }, copyReferenceStore(name))),
);

describe('a file without history', () => {
  it('says what the plugin would add', async () => {
    const d = new Driver({ generation: 'bundled' });
    await addFacts(d.store, 'tea', 'coffee');
    const writes = [
      d.run(end, { factId }),
      d.run(revert, { factId }),
      d.run(merge, { factId, from: [2] }),
      d.run(confirm, { factId }),
      d.run(add, { content: 'milk', validFrom: '2025-01-01' }),
      d.run(correct, { factId, validFrom: '2025-01-01' }),
    ];
    const reason = { code: 'unsupported', message: expect.stringContaining('holographic plugin') };
    expect(await Promise.allSettled(writes)).toMatchObject(writes.map(() => ({ reason })));
    await expect(d.run(change, { factId, content: 'coffee' })).rejects.toMatchObject({ code: 'duplicate' });
    expect(d.versions()).toMatchObject([
      { versionId: 0, seq: 1, content: 'tea', validFrom: null, source: { via: 'legacy' } },
    ]);
  });

  it('loses stale banks on an edit, and on a forget the names that its provider left behind', async () => {
    const d = new Driver({ generation: 'bundled' });
    await addFacts(d.store, 'tea');
    d.raw(`INSERT INTO entities (name) VALUES ('Oswin Tarrow');
      INSERT INTO memory_banks (bank_name, vector, dim) VALUES ('cat:general', x'00', 1), ('cat:tool', x'00', 1)`);
    await d.run(correct, { factId, content: 'green tea' });
    expect([d.count('entities'), d.count('memory_banks')]).toEqual([1, 1]);
    await d.forget(1);
    expect([wordsIn(d.store.path, 'tarrow'), d.count('memory_banks')]).toEqual([[], 0]);
  });

  it('is edited although it has no vector column', async () => {
    const d = new Driver({ generation: 'bundled' });
    d.raw('ALTER TABLE facts DROP COLUMN hrr_vector');
    expect(await addFacts(d.store, 'Nora Vance rows')).toEqual([1]);
    expect(await d.forget(1)).toBe('done');
  });

  it('gets versions once the plugin has marked it, and not for the tables alone', async () => {
    const d = new Driver({ generation: 'bundled' });
    d.raw(HISTORY_SCHEMA);
    await addFacts(d.store, 'tea');
    expect([d.store.layout.history, d.count('fact_versions')]).toEqual([false, 0]);
    d.raw(`INSERT INTO meta VALUES ('history_schema', '1'), ('tombstone_key', '${TEST_TOMBSTONE_KEY}')`);
    await d.run(change, { factId, content: 'coffee' });
    expect(d.versions().map(({ versionId, source }) => [versionId, source.via])).toEqual([
      [1, 'legacy'],
      [2, null],
    ]);
  });
});

describe('a file of release 0.13', () => {
  it('keeps trust through a correction and stamps feedback, as that release does', async () => {
    const d = new Driver({ generation: 'history' });
    await d.at('03-01').run(add, { content: 'tea' });
    await d.at('04-01').run(feedback, { factId, helpful: true });
    expect(d.row()?.updatedAt).toBe('2025-04-01 12:00:00');
    await d.run(correct, { factId, content: 'green tea' });
    expect(d.row()).toMatchObject({ trust: 0.55, helpfulCount: 1 });
  });

  it('is never merged, which would lock that release out', async () => {
    const d = new Driver({ generation: 'history' });
    await addFacts(d.store, 'tea', 'Tea');
    await expect(d.run(merge, { factId, from: [2] })).rejects.toMatchObject({ code: 'unsupported' });
    expect(d.meta('history_schema')).toBe('1');
  });
});
