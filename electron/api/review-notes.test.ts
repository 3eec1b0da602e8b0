// What Review finds among notes, and beside the copies that the bundled provider makes of them.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchStoreFile } from '../sources/facts/store/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, notesText, scratchHome } from '../testing/hermes.ts';
import { agentAdds } from '../testing/lived-store.ts';
import { openClient } from './testing/client.ts';

const OLD = 'Deploy with ./ship.sh from the repo root; needs the VPN.';
const NEW = 'Deploys: connect to the VPN, then run make release (ship.sh is deprecated).';
const PASSING = 'The draft of the talk is in /tmp/talk.md';

async function open(notes: string[], facts: string[]) {
  const store = scratchStoreFile({ generation: 'bundled' });
  await agentAdds(store, ...facts);
  const home = scratchHome({
    'memories/MEMORY.md': notesText(...notes),
    'config.yaml': `${HOLOGRAPHIC_CONFIG}plugins:\n  hermes-memory-store:\n    db_path: ${store}\n`,
  });
  const { call } = openClient({ home });
  return {
    rewrite: (...next: string[]) => writeFileSync(join(home, 'memories', 'MEMORY.md'), notesText(...next)),
    inbox: async () =>
      (await call('review.inbox', { store, profile: 'default' })).entries.map(({ kind, rows }) => [
        kind,
        ...rows.map((row) => `${row.kind} ${row.content}`).sort(),
      ]),
  };
}

test('notes are asked about once, and never beside their own copies', async () => {
  const notes = [
    OLD,
    NEW,
    'Standup is at 9:30',
    'Standup is at 10:00',
    PASSING,
    'HEARTBEAT_OK',
    'Keeps bees',
  ];
  const { inbox } = await open(notes, notes);
  expect(await inbox()).toEqual([
    ['conflict', 'note Standup is at 10:00', 'note Standup is at 9:30'],
    ['related', `note ${OLD}`, `note ${NEW}`],
    ['passed', `note ${PASSING}`],
    ['junk', 'note HEARTBEAT_OK'],
  ]);
});

test('a note that the agent rewrites is paired with the copy that it leaves behind', async () => {
  const { inbox, rewrite } = await open([OLD], [OLD]);
  expect(await inbox()).toEqual([]);
  rewrite(NEW);
  await expect.poll(inbox).toEqual([['related', `fact ${OLD}`, `note ${NEW}`]]);
});

test('what is known to be new has not passed', async () => {
  const { inbox } = await open(['[scope:session] Currently debugging the login page'], [PASSING]);
  expect(await inbox()).toEqual([]);
});
