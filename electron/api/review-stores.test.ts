import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchStoreFile } from '../sources/facts/store/testing/stores.ts';
import { agentAdds } from '../testing/lived-store.ts';
import { openClient } from './testing/client.ts';

function readStore(name: string): { label: string; text: string }[] {
  return readFileSync(new URL(`../engine/review/testing/stores/${name}.txt`, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line, at) => {
      const [, label = '', text = line] = /^([cd]\d+|j)\|(.*)/.exec(line) ?? [];
      return { label: label === 'j' ? `j${at}` : label, text };
    });
}

test.each([
  { name: 'developer', falseAlarms: 0, misses: 1 },
  { name: 'household', falseAlarms: 0, misses: 1 },
  { name: 'bakery', falseAlarms: 0, misses: 1 },
  { name: 'student', falseAlarms: 0, misses: 4 },
])('the inbox of a $name has $falseAlarms false alarms and $misses misses', async (known) => {
  const facts = readStore(known.name);
  const store = scratchStoreFile();
  await agentAdds(store, ...facts.map(({ text }) => text));
  const { entries } = await openClient().call('review.inbox', { store });
  const unfound = new Map(facts.filter(({ label }) => label).map(({ label, text }) => [label, text]));
  const falseAlarms = entries.filter(({ kind, facts: named }) => {
    const [label = '', ...others] = new Set(named.map(({ factId = 0 }) => facts[factId - 1]?.label));
    return others.length > 0 || label[0] !== kind[0] || !unfound.delete(label);
  });
  expect(falseAlarms.map(({ rows }) => rows.map(({ content }) => content))).toHaveLength(known.falseAlarms);
  expect([...unfound.values()]).toHaveLength(known.misses);
});
