import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { outside, scratchStoreFile } from '../sources/facts/store/testing/stores.ts';
import { openClient } from './testing/client.ts';

function largeStore(): string {
  const store = scratchStoreFile({ generation: 'bundled' });
  outside(store, (db) =>
    db.exec(`WITH RECURSIVE ids(id) AS (SELECT 1 UNION SELECT id + 1 FROM ids WHERE id < 4500)
      INSERT INTO facts (fact_id, content) SELECT id, 'Jar ' || id || ' holds plums' FROM ids`),
  );
  return store;
}

const table = {
  name: 'facts.csv',
  base64: Buffer.from(
    `content\n${Array.from({ length: 20_000 }, (_, at) => `Jar ${at} holds plums`).join('\n')}`,
  ).toString('base64'),
};

it.each([
  ['review.inbox', {}],
  ['memory.page', { query: { search: 'plums' } }],
  ['transfer.preview', { file: table }],
] as const)('%s reports its progress, can be cancelled, and then runs again', async (name, input) => {
  const { call, events } = openClient({}, { live: true });
  const asked = { store: largeStore(), ...input, job: 'long' };
  const running = call(name, asked).catch((error) => error.code);
  while (!events.some(({ type }) => type === 'jobs.progress')) await setImmediate();
  const latest = call('jobs.latest', { job: 'long' });
  await call('jobs.cancel', { job: 'long' });
  expect(await running).toBe('cancelled');
  expect(await latest).toMatchObject({ label: expect.any(String), done: expect.any(Number) });
  expect(await call('jobs.latest', { job: 'long' })).toBeNull();
  await expect(call(name, asked)).resolves.toBeTypeOf('object');
});

it('goes on building for one caller when another cancels', async () => {
  const { call } = openClient({}, { live: true });
  const store = largeStore();
  const [leaving, staying] = ['a', 'b'].map((job) =>
    call('review.inbox', { store, job }).catch((error) => error.code),
  );
  await call('jobs.cancel', { job: 'a' });
  expect([await leaving, await staying]).toMatchObject(['cancelled', { counts: { junk: 0 } }]);
});
