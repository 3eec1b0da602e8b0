import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { EXAMPLES } from '../../index/words/testing/examples.ts';
import { Store } from '../../sources/facts/store/index.ts';
import { scratchFolder } from '../../testing/scratch.ts';
import { memoryOfFile } from '../testing/memories.ts';
import { snapshotFor } from './once.ts';
import { retrieve } from './retrieve.ts';

const examples = Object.values(EXAMPLES).flat();

it('finds the same facts with the same scores as the whole index, though it reads few of them', async () => {
  const path = join(scratchFolder(), 'memory_store.db');
  const store = Store.open(path, { create: true });
  await store.write((tx) => {
    const insert = tx.store.db.prepare('INSERT OR IGNORE INTO facts (content) VALUES (?)');
    for (let at = 0; at < 5_500; at++) insert.run(`Crate q${at} was weighed`);
    for (const [, text] of examples) insert.run(text);
  });
  store.close();
  const memory = memoryOfFile(path);
  onTestFinished(() => memory.facts.close());
  const whole = memory.snapshot({ past: false });
  const found = async (snapshot, search) =>
    (await retrieve(snapshot, { search })).rows.map(({ ref, score }) => [ref, score.toFixed(5)]);

  let answered = 0;
  for (const search of [...examples.map(([query]) => query), '#4242', 'q77']) {
    const sieved = await snapshotFor(memory, search);
    const wanted = await found(whole, search);
    answered += Number(wanted.length > 0);
    expect(await found(sieved, search), search).toEqual(wanted);
    expect(sieved.versions.ready.entries).toBeLessThan(700);
  }
  expect(answered).toBeGreaterThan(0.9 * examples.length);
});
