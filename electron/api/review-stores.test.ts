import { expect, test } from 'vitest';
import { readLabelled } from '../engine/review/testing/memories.ts';
import { scratchStoreFile } from '../sources/facts/store/testing/stores.ts';
import { agentAdds } from '../testing/lived-store.ts';
import { openClient } from './testing/client.ts';

// A miss here may be in the inbox as `related`: only the sure kinds count.
test.each([
  { name: 'developer', falseAlarms: 0, misses: 1 },
  { name: 'household', falseAlarms: 0, misses: 2 },
  { name: 'bakery', falseAlarms: 0, misses: 5 },
  { name: 'student', falseAlarms: 0, misses: 5 },
])('the inbox of a $name has $falseAlarms false alarms and $misses misses', async (known) => {
  const facts = readLabelled(known.name).map(({ label, text }, at) => ({
    label: label === 'j' ? `j${at}` : label,
    text,
  }));
  const store = scratchStoreFile();
  await agentAdds(store, ...facts.map(({ text }) => text));
  const { entries } = await openClient().call('review.inbox', { store });
  const unfound = new Map(facts.filter(({ label }) => label).map(({ label, text }) => [label, text]));
  const falseAlarms = entries
    .filter(({ kind }) => kind !== 'related' && kind !== 'passed')
    .filter(({ kind, facts: named }) => {
      const [label = '', ...others] = new Set(named.map(({ factId = 0 }) => facts[factId - 1]?.label));
      return others.length > 0 || label[0] !== kind[0] || !unfound.delete(label);
    });
  expect(falseAlarms.map(({ rows }) => rows.map(({ content }) => content))).toHaveLength(known.falseAlarms);
  expect([...unfound.values()]).toHaveLength(known.misses);
});
