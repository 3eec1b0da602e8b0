import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openClient } from '../../api/testing/client.ts';
import { writeStore } from '../../hermes/testing/stores.ts';
import { outside } from '../../sources/facts/store/testing/stores.ts';
import { scratchHome } from '../../testing/hermes.ts';
import { Everywhere } from './everywhere.ts';

test('labels hits, names what it could not read, and follows the files', async () => {
  const root = scratchHome({
    'holographic-users/slack-U1.db': 'not a database, '.repeat(100),
    'profiles/work/config.yaml':
      'plugins: {hermes-memory-store: {db_path: $HERMES_HOME/../../memory_store.db}}',
  });
  const chat = join(root, 'holographic-chats/telegram--7-t9.db');
  await writeStore(join(root, 'memory_store.db'), ['Nora likes tea', 'Leon likes coffee']);
  await writeStore(
    chat,
    Array.from({ length: 205 }, (_, shelf) => `Green tea is kept on shelf ${shelf}`),
  );
  const everywhere = new Everywhere(openClient({ home: root }).engine);

  const found = await everywhere.search('tea');
  expect(found).toMatchObject({
    total: 206,
    searched: 2,
    unchecked: [{ store: join(root, 'holographic-users/slack-U1.db') }],
  });
  expect(found.hits).toHaveLength(200);
  expect(found.hits.slice(0, 2)).toMatchObject([
    {
      content: 'Nora likes tea',
      profiles: ['default', 'work'],
      label: 'All chats',
      matches: [{ start: 11, end: 14 }],
    },
    { store: chat, label: 'telegram · -7 · thread 9' },
  ]);

  outside(chat, (db) => db.exec('DELETE FROM facts'));
  expect((await everywhere.search('tea')).total).toBe(1);
});
