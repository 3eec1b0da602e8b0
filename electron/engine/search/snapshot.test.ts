import { describe, expect, it, onTestFinished } from 'vitest';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { factIdsOf } from '../../../shared/entries.ts';
import { add, change, end } from '../../sources/facts/store/index.ts';
import { outside, scratchStoreFile } from '../../sources/facts/store/testing/stores.ts';
import { copyReferenceStore, lacksReferenceData } from '../../testing/needs.ts';
import type { Memory } from '../memory.ts';
import { listQuarantine } from '../quarantine.ts';
import { memoryOfFile } from '../testing/memories.ts';
import { needsPast, retrieve } from './retrieve.ts';

function open(path: string): Memory {
  const memory = memoryOfFile(path, { now: () => new Date('2026-12-01T12:00:00Z') });
  onTestFinished(() => memory.facts.close());
  return memory;
}

const WHEN: EntryQuery[] = [
  {},
  { ended: 'show' },
  { asOf: { day: '2026-04-10', clock: 'held' } },
  { asOf: { day: '2026-04-10', clock: 'believed' } },
];
const FILTERS: EntryQuery[] = [{}, { categories: ['project'] }, { minTrust: 0.55 }];
const SEARCHES = [undefined, 'the service uses', 'Nora'];

async function expectTheSameAsTheWindow(memory: Memory): Promise<void> {
  const queries = WHEN.flatMap((when) =>
    FILTERS.flatMap((filter) => SEARCHES.map((search) => ({ ...when, ...filter, search }))),
  );
  for (const query of queries) {
    const snapshot = memory.snapshot({ past: needsPast(query) });
    for (const group of ['listed', 'undetermined'] as const)
      expect(await retrieve(snapshot, query, { group }), JSON.stringify(query)).toEqual(
        await retrieve(memory, query, { group }),
      );
  }
  expect(await listQuarantine(memory.snapshot({ past: false }))).toEqual(await listQuarantine(memory));
}

describe('a listing that is asked for once', () => {
  it('reads rows that another program wrote, and ids that are far apart', async () => {
    const path = scratchStoreFile();
    const memory = open(path);
    await memory.facts.write((tx) => {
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
    const { rows } = await retrieve(memory.snapshot({ past: false }), {
      sort: { by: 'id', descending: false },
    });
    expect(factIdsOf(rows.map(({ ref }) => ref))).toEqual([1, 3, 4, 512, 513, 90_000_000]);
    await expectTheSameAsTheWindow(memory);
  });

  it.skipIf(lacksReferenceData()).each(['bundled.db', 'upgraded.db', 'history.db', 'lived-in.db'])(
    'agrees with the window on %s',
    (name) => expectTheSameAsTheWindow(open(copyReferenceStore(name))),
  );
});
