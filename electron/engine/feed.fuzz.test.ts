import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { EntryQuery } from '../../shared/contract/memory.ts';
import { isFactRow } from '../../shared/listing.ts';
import {
  add,
  change,
  correct,
  end,
  feedback,
  forget,
  revert,
  Store,
  type Tx,
} from '../sources/facts/store/index.ts';
import { scratchStoreFile } from '../sources/facts/store/testing/stores.ts';
import { FUZZ_SCALE } from '../testing/fuzz-scale.ts';
import type { Memory } from './memory.ts';
import { listQuarantine } from './quarantine.ts';
import { retrieve } from './search/retrieve.ts';
import { memoryOfFile } from './testing/memories.ts';

const TEXTS = ['red kite', 'red fox', 'grey fox', 'grey heron', 'The fox password is Tr0ub4dor&3x', 'otter'];

interface Step {
  factId: number;
  content: string;
}

const ACTIONS: Record<string, (tx: Tx, step: Step) => unknown> = {
  add,
  addAgain: add,
  change,
  correct,
  end,
  revert,
  praise: (tx, { factId }) => feedback(tx, { factId, helpful: true }),
  forget: (tx, { factId }) => forget(tx, [factId]),
  // As the old provider writes: the row alone, with no version.
  overwrite: (tx, { factId, content }) =>
    tx.sql.run('UPDATE OR IGNORE facts SET content = ? WHERE fact_id = ?', content, factId),
  drop: (tx, { factId }) => {
    tx.sql.run('DELETE FROM fact_entities WHERE fact_id = ?', factId);
    tx.sql.run('DELETE FROM facts WHERE fact_id = ?', factId);
  },
};

const byId = { by: 'id', descending: false } as const;
const QUERIES: EntryQuery[] = [
  {},
  { ended: 'show', sort: { by: 'content', descending: true } },
  { sort: { by: 'trust', descending: false } },
  { search: 'fox', sort: byId },
  { search: 'red', asOf: { day: '2025-03-04', clock: 'believed' }, sort: byId },
  { search: 'grey', asOf: { day: '2025-03-06', clock: 'held' }, sort: byId },
];

async function everything(memory: Memory) {
  const pages = [];
  for (const query of QUERIES) {
    const { rows } = await retrieve(memory, query);
    pages.push(
      rows.filter(isFactRow).map(({ factId, seq, content, trust }) => [factId, seq, content, trust]),
    );
  }
  return [pages, (await listQuarantine(memory)).map(({ row }) => row.ref)];
}

const steps = fc.array(
  fc.record({
    action: fc.constantFrom(...Object.keys(ACTIONS)),
    byAgent: fc.boolean(),
    look: fc.boolean(),
    factId: fc.integer({ min: 1, max: 3 }),
    content: fc.constantFrom(...TEXTS),
  }),
  { minLength: 10, maxLength: 30 },
);

it('shows, after any writes by us and the agent, what a fresh start would', async () => {
  const property = fc.asyncProperty(steps, async (steps) => {
    const path = scratchStoreFile();
    let time = Date.parse('2025-03-01T00:00:00Z');
    const now = () => new Date(time);
    const [memory, agent] = [memoryOfFile(path, { now }), Store.open(path, { now })];
    for (const { db } of [memory.facts.store, agent]) db.pragma('synchronous = OFF');
    await everything(memory);
    for (const { action, byAgent, look, ...step } of steps) {
      time += 12 * 3_600_000;
      await (byAgent ? agent : memory.facts).write((tx) => tx.attempt(() => ACTIONS[action]?.(tx, step)));
      if (look) await everything(memory);
    }
    const fresh = memoryOfFile(path, { now });
    expect(await everything(memory)).toEqual(await everything(fresh));
    for (const one of [memory.facts, fresh.facts, agent]) await one.close();
  });
  await fc.assert(property, { seed: 20_250_301, numRuns: 40 * FUZZ_SCALE });
});
