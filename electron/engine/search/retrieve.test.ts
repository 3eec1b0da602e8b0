import { describe, expect, it, onTestFinished } from 'vitest';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { addDays } from '../../../shared/days.ts';
import { factRef, seenAt } from '../../../shared/entries.ts';
import { add, change, end, SMALL_STORE } from '../../sources/facts/store/index.ts';
import { listAsOf } from '../../sources/facts/store/testing/list-as-of.ts';
import { outside, scratchStoreFile } from '../../sources/facts/store/testing/stores.ts';
import { copyReferenceStore, lacksReferenceData } from '../../testing/needs.ts';
import { flaggedFacts } from '../quarantine.ts';
import { memoryOfFile } from '../testing/memories.ts';
import { pick, retrieve } from './retrieve.ts';
import { activityOf, facetsOf } from './summaries.ts';

function open(path = scratchStoreFile()) {
  const memory = memoryOfFile(path, { now: () => new Date('2025-09-30T12:00:00Z') });
  onTestFinished(() => memory.facts.close());
  const texts = async (query: EntryQuery, range = {}) =>
    (await retrieve(memory, query, range)).rows.map(({ content }) => content);
  return { memory, texts };
}

async function lived() {
  const { memory, texts } = open();
  await memory.facts.write((tx) => {
    const on = (day: string) => tx.setClock(new Date(`2025-${day}T12:00:00Z`));
    on('03-01');
    add(tx, { content: 'Billing uses Redis', category: 'project', validFrom: '2025-02-01', trust: 0.9 });
    add(tx, { content: 'Émile walks to work', source: { platform: 'telegram' }, trust: 0.2 });
    add(tx, { content: 'Ada rents a desk', validFrom: '2025-01-01' });
    on('09-05');
    change(tx, { factId: 1, content: 'Billing uses Valkey', validFrom: '2025-09-01' });
    end(tx, { factId: 3, validTo: '2025-06-01' });
  });
  return { memory, texts };
}

const held = (day: string) => ({ day: `2025-${day}`, clock: 'held' as const });

describe('the listing', () => {
  it('shows current facts, the latest first, and ended ones only when asked', async () => {
    const { texts } = await lived();
    expect(await texts({})).toEqual(['Billing uses Valkey', 'Émile walks to work']);
    expect(await texts({ ended: 'only' })).toEqual(['Ada rents a desk']);
    expect(await texts({ ended: 'show' })).toHaveLength(3);
  });

  it('filters, sorts and pages', async () => {
    const { texts } = await lived();
    expect(await texts({ categories: ['project'] })).toEqual(['Billing uses Valkey']);
    expect(await texts({ sources: ['telegram'] })).toEqual(['Émile walks to work']);
    expect(await texts({ maxTrust: 0.3 })).toEqual(['Émile walks to work']);
    const byText: EntryQuery = { ended: 'show', sort: { by: 'content', descending: false } };
    expect(await texts(byText)).toEqual(['Ada rents a desk', 'Billing uses Valkey', 'Émile walks to work']);
    expect(await texts(byText, { offset: 1, limit: 1 })).toEqual(['Billing uses Valkey']);
  });

  it('tells what held from what was believed', async () => {
    const { texts } = await lived();
    expect(await texts({ asOf: held('09-03'), categories: ['project'] })).toEqual(['Billing uses Valkey']);
    const believed: EntryQuery = { asOf: { day: '2025-09-03', clock: 'believed' }, categories: ['project'] };
    expect(await texts(believed)).toEqual(['Billing uses Redis']);
  });

  it('sets apart a fact whose start is unknown', async () => {
    const { memory } = await lived();
    const page = await retrieve(memory, { asOf: held('02-10') }, { group: 'undetermined' });
    expect(page).toMatchObject({
      total: 2,
      undeterminedTotal: 1,
      rows: [{ content: 'Émile walks to work', undetermined: 'start_unknown' }],
    });
  });

  it('searches the present and the past apart, and marks the match', async () => {
    const { memory, texts } = await lived();
    expect(await texts({ search: 'redis' })).toEqual([]);
    expect(await texts({ search: 'valkey', asOf: held('08-01') })).toEqual([]);
    expect(await texts({ search: 'desk', ended: 'show' })).toEqual(['Ada rents a desk']);
    expect(await texts({ search: 'emile', sort: { by: 'trust', descending: true } })).toHaveLength(1);
    const { rows } = await retrieve(memory, { search: 'redis', asOf: held('08-01') });
    expect(rows).toMatchObject([{ content: 'Billing uses Redis', matches: [{ start: 13, end: 18 }] }]);
    expect(rows[0]?.score).toBeGreaterThan(0);
  });

  it('screens a text that the agent wrote since the facts were last compared', async () => {
    const path = scratchStoreFile({ generation: 'bundled' });
    outside(path, (db) =>
      db.exec(`WITH RECURSIVE ids(id) AS (SELECT 1 UNION SELECT id + 1 FROM ids WHERE id <= ${SMALL_STORE})
               INSERT INTO facts (fact_id, content) SELECT id, 'Jar ' || id FROM ids`),
    );
    const { memory } = open(path);
    await memory.build([memory.versions]);
    const flagged = await flaggedFacts(memory);
    const query: EntryQuery = { sort: { by: 'id', descending: false } };
    const first = async () =>
      (await retrieve(memory, query, { limit: 1, typing: true, hurried: true })).rows[0];
    expect(await first()).toMatchObject({ content: 'Jar 1', findings: [] });
    outside(path, (db) =>
      db.exec("UPDATE facts SET content = 'The password is Tr0ub4dor-77' WHERE fact_id = 1"),
    );
    expect(await first()).toMatchObject({ findings: [{ secret: true }] });
    expect(flagged).toEqual(new Set());
  });

  it('counts facets and the days on which something happened', async () => {
    const { memory } = await lived();
    const table = await memory.current(memory.versions);
    expect(facetsOf(table).categories).toEqual([
      { name: 'general', count: 1 },
      { name: 'project', count: 1 },
    ]);
    expect(activityOf(table, 'believed').map(({ day }) => day)).toEqual(['2025-03-01', '2025-09-05']);
  });

  it('answers from the file while a large store is being indexed', async () => {
    const path = scratchStoreFile({ generation: 'bundled' });
    outside(path, (db) =>
      db.exec("INSERT INTO facts (fact_id, content) VALUES (1, 'Oak door'), (9000, 'Pine doors')"),
    );
    const { memory } = open(path);
    const announced = new Promise((resolve) => memory.onChange(resolve));
    const page = () => retrieve(memory, { search: 'pin' }, { typing: true, hurried: true, limit: 10 });
    expect(await page()).toMatchObject({ provisional: true, rows: [{ factId: 9000 }] });
    await announced;
    await expect.poll(page).toMatchObject({ provisional: false, rows: [{ factId: 9000 }] });
  });
});

describe.skipIf(lacksReferenceData())("on the plugin's own files", () => {
  it.each(['history', 'lived-in', 'upgraded', 'bundled'])('agrees with the store on %s.db', async (name) => {
    const { memory } = open(copyReferenceStore(`${name}.db`));
    const table = await memory.current(memory.versions);
    for (const clock of ['held', 'believed'] as const) {
      const days = activityOf(table, clock).filter((_, at, all) => at % Math.ceil(all.length / 6) === 0);
      expect(days.length).toBeGreaterThan(0);
      for (const day of days.flatMap(({ day }) => [addDays(day, -1), day])) {
        const query: EntryQuery = { asOf: { day, clock }, sort: { by: 'id', descending: false } };
        const { holds, undetermined } = listAsOf(memory.facts.store, { day, clock });
        expect((await retrieve(memory, query)).rows).toMatchObject(
          holds.map(({ factId, seq }) => seenAt(factRef(factId), seq)),
        );
        expect(await pick(memory, query, {})).toMatchObject(holds.map(({ factId }) => ({ factId })));
        const { rows } = await retrieve(memory, query, { group: 'undetermined' });
        expect(rows.map((row) => [row.content, row.undetermined])).toEqual(
          undetermined.map(({ version, reason }) => [version.content, reason]),
        );
      }
    }
  });
});
