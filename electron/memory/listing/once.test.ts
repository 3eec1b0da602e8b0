import { describe, expect, it, onTestFinished } from 'vitest';
import { copyReferenceStore, lacksReferenceData } from '../../../e2e/support/needs.ts';
import type { FactQuery } from '../../../shared/contract/facts.ts';
import { add, change, end } from '../../store/index.ts';
import { outside, scratchStoreFile } from '../../store/testing/stores.ts';
import { Memory } from '../memory.ts';
import { listQuarantine, listQuarantineOnce } from '../quarantine.ts';
import { listOnce, type OneQuery } from './once.ts';

function open(path: string): Memory {
  const memory = new Memory(path, { now: () => new Date('2026-12-01T12:00:00Z') });
  onTestFinished(() => memory.close());
  return memory;
}

const WHEN: OneQuery[] = [
  {},
  { ended: true },
  { asOf: { day: '2026-04-10', clock: 'held' } },
  { asOf: { day: '2026-04-10', clock: 'believed' } },
];
const FILTERS: OneQuery[] = [{}, { category: 'project' }, { minTrust: 0.55, limit: 3 }];
const SEARCHES = [undefined, 'the service uses', 'Nora'];

async function expectTheSameAsTheWindow(memory: Memory): Promise<void> {
  const queries = WHEN.flatMap((when) =>
    FILTERS.flatMap((filter) => SEARCHES.map((search) => ({ ...when, ...filter, search }))),
  );
  for (const query of queries) {
    const { category, ended, limit, ...rest } = query;
    const asked: FactQuery = {
      ...rest,
      categories: category ? [category] : [],
      ended: ended ? 'show' : 'hide',
      sort: query.search ? undefined : { by: 'id', descending: false },
    };
    const once = await listOnce(memory, query);
    for (const group of ['listed', 'undetermined'] as const) {
      const page = await memory.listing.page(asked, { group, limit });
      expect(once[group], JSON.stringify(query)).toEqual({
        rows: page.rows.map((row) => ({ ...row, matches: [] })),
        total: group === 'listed' ? page.total : page.undeterminedTotal,
      });
    }
  }
  expect(listQuarantineOnce(memory)).toEqual(await listQuarantine(memory));
}

describe('a listing that is asked for once', () => {
  it('reads rows that another program wrote, and ids that are far apart', async () => {
    const path = scratchStoreFile();
    const memory = open(path);
    await memory.write((tx) => {
      tx.setClock(new Date('2026-03-01T12:00:00Z'));
      for (const content of ['The service uses Redis', 'Nora rows', 'Nora sings', 'Ada rents a desk', 'Gone'])
        add(tx, { content });
      tx.setClock(new Date('2026-06-01T12:00:00Z'));
      change(tx, { factId: 1, content: 'The service uses Valkey' });
      end(tx, { factId: 2 });
    });
    outside(path, (db) =>
      db.exec(`
      UPDATE facts SET content = 'Nora has the password Heron47' WHERE fact_id = 1;
      UPDATE facts SET category = 'project', tags = 'Nora' WHERE fact_id = 4;
      DELETE FROM facts WHERE fact_id = 5;
      INSERT INTO facts (fact_id, content) VALUES (512, 'Nora walks'), (513, 'Nora runs'), (90000000, 'Nora swims')`),
    );
    const { listed } = await listOnce(memory, {});
    expect(listed.rows.map(({ factId }) => factId)).toEqual([1, 3, 4, 512, 513, 90_000_000]);
    await expectTheSameAsTheWindow(memory);
  });

  it.skipIf(lacksReferenceData()).each(['bundled.db', 'upgraded.db', 'history.db', 'lived-in.db'])(
    'agrees with the window on %s',
    (name) => expectTheSameAsTheWindow(open(copyReferenceStore(name))),
  );
});
