import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { addDays } from '../../../shared/days.ts';
import type { AsOf } from '../../../shared/facts.ts';
import { add, change, correct, end } from '../../sources/facts/store/index.ts';
import { listAsOf } from '../../sources/facts/store/testing/list-as-of.ts';
import { scratchStoreFile } from '../../sources/facts/store/testing/stores.ts';
import { FUZZ_SCALE } from '../../testing/fuzz-scale.ts';
import type { Memory } from '../memory.ts';
import { memoryOfFile } from '../testing/memories.ts';
import { retrieve } from './retrieve.ts';

const FACTS = 100;
const DAYS = 60;
const dayAt = (offset: number) => addDays('2025-01-01', offset);
const EDITS = { change, correct, end };

const edit = fc.record({
  action: fc.constantFrom('change', 'correct', 'end' as const),
  factId: fc.integer({ min: 1, max: FACTS }),
  dated: fc.boolean(),
});
const asOf = fc.record({
  day: fc.integer({ min: -2, max: DAYS + 2 }).map(dayAt),
  clock: fc.constantFrom('held', 'believed' as const),
});

async function livedMemory(seed: number) {
  const memory = memoryOfFile(scratchStoreFile(), { now: () => new Date(`${dayAt(DAYS)}T12:00:00Z`) });
  onTestFinished(() => memory.facts.close());
  const edits = fc.sample(edit, { seed, numRuns: 2 * FACTS, unbiased: true });
  await memory.facts.write((tx) => {
    for (const [at, { action, factId, dated }] of edits.entries()) {
      const today = dayAt(Math.floor((at / edits.length) * DAYS));
      const day = dated ? today : undefined;
      tx.setClock(new Date(`${today}T12:00:00Z`));
      const category = at % 3 === 0 ? 'project' : 'general';
      if (at % 2 === 0) add(tx, { content: `Kettle ${at} is blue`, category, validFrom: day });
      const content = `Kettle ${at} is red`;
      tx.attempt(() => EDITS[action](tx, { factId, content, validFrom: day, validTo: day }));
    }
  });
  return memory;
}

async function shown(memory: Memory, asOf: AsOf, categories?: string[]) {
  const query = { asOf, categories, sort: { by: 'id', descending: false } as const };
  const { rows, total, undeterminedTotal } = await retrieve(memory, query);
  const doubtful = await retrieve(memory, query, { group: 'undetermined' });
  return {
    totals: [total, undeterminedTotal],
    holds: rows.map(({ content }) => content),
    undetermined: doubtful.rows.map(({ content, undetermined }) => [content, undetermined]),
  };
}

function stored(memory: Memory, asOf: AsOf, categories?: string[]) {
  const all = listAsOf(memory.facts.store, asOf);
  const passes = ({ category }: { category: string }) => !categories || categories.includes(category);
  const holds = all.holds.filter(passes).map(({ content }) => content);
  const undetermined = all.undetermined
    .filter(({ version }) => passes(version))
    .map(({ version, reason }) => [version.content, reason]);
  return { totals: [holds.length, undetermined.length], holds, undetermined };
}

it('lists on each day what the store does, whatever days and edits came before', async () => {
  for (let seed = 0; seed < 2 * FUZZ_SCALE; seed++) {
    const memory = await livedMemory(seed);
    const categories = seed % 2 === 0 ? undefined : ['project'];
    for (const [at, day] of fc.sample(asOf, { seed, numRuns: 60, unbiased: true }).entries()) {
      expect(await shown(memory, day, categories)).toEqual(stored(memory, day, categories));
      if (at % 15 !== 0) continue;
      await memory.facts.write((tx) =>
        tx.attempt(() => change(tx, { factId: at + 1, content: `Urn ${at}` })),
      );
    }
  }
});

it('keeps apart the days of calls that overlap', async () => {
  const memory = await livedMemory(1);
  const days = [5, 50, 20, 35].map((offset): AsOf => ({ day: dayAt(offset), clock: 'held' }));
  const answers = await Promise.all(days.map((day) => shown(memory, day)));
  expect(answers).toEqual(days.map((day) => stored(memory, day)));
  expect(new Set(answers.map(({ totals }) => totals.join())).size).toBe(days.length);
});

it('pages through a search in the order of its whole answer', async () => {
  const memory = await livedMemory(2);
  const query = { search: 'kettle red', asOf: { day: dayAt(45), clock: 'held' as const } };
  const paged = [];
  for (let offset = 0; offset < FACTS; offset += 3)
    paged.push(...(await retrieve(memory, query, { offset, limit: 3 })).rows);
  await retrieve(memory, {});
  const whole = await retrieve(memory, query);
  expect(whole.total).toBeGreaterThan(30);
  expect(paged).toEqual(whole.rows);
  const scores = paged.map(({ score = 0 }) => score);
  expect(scores).toEqual([...scores].sort((a, b) => b - a));
  expect(scores.at(-1)).toBeGreaterThan(0);
});
