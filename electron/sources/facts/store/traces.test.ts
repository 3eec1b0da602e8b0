import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseTimestamp } from '../../../../shared/days.ts';
import { copyReferenceStore, lacksReferenceData, referencePath } from '../../../testing/needs.ts';
import {
  add,
  change,
  correct,
  end,
  feedback,
  forget,
  merge,
  revert,
  Store,
  type Tx,
  update,
} from './index.ts';
import { expectSound } from './testing/invariants.ts';
import { listAsOf } from './testing/list-as-of.ts';
import { scratchStore } from './testing/stores.ts';

interface Step {
  at: string;
  action: string;
  args: {
    fact_id: number;
    content: string;
    from: number[];
    valid_from?: string;
    valid_to?: string;
    trust_delta?: number;
    origin?: string;
  };
  outcome: string;
  fact_id?: number;
}

interface Trace {
  id: number;
  tombstone_key: string;
  steps: Step[];
  final: Record<string, unknown>;
}

const readLines = <Line>(name: string): Line[] =>
  readFileSync(referencePath('stores', name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function perform(tx: Tx, { action, args }: Step): { status: string; factId: number } {
  const { fact_id: factId, valid_from: validFrom, valid_to: validTo, trust_delta: trustDelta } = args;
  const input = { ...args, factId, validFrom, validTo, trustDelta, source: { origin: args.origin } };
  const operation = { add, change, correct, update, end, revert, merge }[action];
  if (operation) return operation(tx, input);
  if (action === 'forget') forget(tx, [factId]);
  else feedback(tx, { factId, helpful: action === 'helpful' });
  return { status: action === 'forget' ? 'forgotten' : 'ok', factId };
}

function finalRows({ sql }: Store): Record<string, unknown> {
  return {
    facts: sql.all(
      'SELECT fact_id, content, category, tags, trust_score, retrieval_count, helpful_count, created_at, updated_at FROM facts ORDER BY 1',
    ),
    fact_versions: sql.all(
      `SELECT version_id, fact_id, seq, content, category, tags, valid_from, valid_to, valid_to_exact, status,
         recorded_at, recorded_on, closed_at, supersedes, superseded_by, trust_score FROM fact_versions ORDER BY 1`,
    ),
    fact_merges: sql.all('SELECT * FROM fact_merges ORDER BY 1'),
    forgotten: sql.all('SELECT * FROM forgotten ORDER BY 1'),
    links: sql.tuples(
      'SELECT fact_id, name FROM fact_entities JOIN entities USING (entity_id) ORDER BY 1, 2',
    ),
    history_schema: sql.value("SELECT value FROM meta WHERE key = 'history_schema'"),
  };
}

const skip = lacksReferenceData();

describe.skipIf(skip)('sequences recorded from the plugin', () => {
  const traces = skip ? [] : readLines<Trace>('traces.jsonl');

  it.each(traces)('replays sequence $id', async ({ id, tombstone_key, steps, final }) => {
    const store = scratchStore();
    store.db.pragma('synchronous = OFF');
    store.sql.run("UPDATE meta SET value = ? WHERE key = 'tombstone_key'", tombstone_key);
    // Odd sequences run as one batch, which must come to the same as a transaction for each step.
    for (const batch of id % 2 ? [steps] : steps.map((step) => [step])) {
      await store.write((tx) => {
        for (const step of batch) {
          tx.setClock(parseTimestamp(step.at));
          const reply = tx.attempt(() => perform(tx, step));
          const outcome = reply.ok ? [reply.value.status, reply.value.factId] : ['refused', undefined];
          expect(outcome, JSON.stringify(step)).toEqual([step.outcome, step.fact_id]);
        }
      });
    }
    expect(finalRows(store)).toEqual(final);
    expectSound(store);
    store.close();
  });

  it.each(['history', 'lived-in'])('lists every recorded day of %s.db as the plugin did', (name) => {
    const store = Store.open(copyReferenceStore(`${name}.db`));
    const days = readLines<{ day: string }>(`${name}.as-of.jsonl`);
    expect(days.length).toBeGreaterThan(0);
    for (const expected of days) {
      const { holds, undetermined } = listAsOf(store, { day: expected.day, clock: 'held' });
      expect({
        day: expected.day,
        holds: holds.map(({ factId, seq }) => [factId, seq]),
        undetermined: undetermined.map(({ version }) => [version.factId, version.seq]),
      }).toEqual(expected);
    }
    store.close();
  });
});
