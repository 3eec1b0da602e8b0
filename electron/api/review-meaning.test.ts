// The window's inbox does not wait for many vectors: it shows what words find, and is told when there is more.

import { expect, test, vi } from 'vitest';
import { readLabelled, readMemories } from '../engine/review/testing/memories.ts';
import { scratchStoreFile } from '../sources/facts/store/testing/stores.ts';
import { scratchHome } from '../testing/hermes.ts';
import { agentAdds } from '../testing/lived-store.ts';
import { lacksModels, testModels } from '../testing/needs.ts';
import { openClient } from './testing/client.ts';

test.skipIf(lacksModels())('the live inbox gains a translated pair once the vectors are made', async () => {
  vi.stubEnv('PALIMPSEST_MODELS', testModels);
  const notes = readMemories('notes-tuning')[3] ?? [];
  const translated = notes.filter(({ label }) => label === 'p2').map(({ text }) => text);
  const store = scratchStoreFile({ generation: 'bundled' });
  await agentAdds(store, ...[...readLabelled('bakery').slice(0, 40), ...notes].map(({ text }) => text));
  const { call, engine, events } = openClient({ home: scratchHome(), db: store }, { live: true });
  const asked = async () =>
    (await call('review.inbox', { store })).entries
      .map(({ kind, rows }) => ({ kind, texts: rows.map(({ content }) => content).sort() }))
      .filter(({ texts }) => texts.some((text) => translated.includes(text)));

  expect(await asked()).toEqual([]);
  events.length = 0;
  await engine.memory({ store }).meaning?.settled();
  await vi.waitFor(() => expect(events).toContainEqual({ type: 'stores.changed', store }));
  expect(await asked()).toEqual([{ kind: 'related', texts: [...translated].sort() }]);
});
