import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { PlaceKind } from '../../../../shared/trace.ts';
import { factStoreCall, writeStateDb } from '../../../hermes/testing/state-db.ts';
import { Store } from '../../../sources/facts/store/index.ts';
import {
  addFacts,
  type Generation,
  outside,
  scratchStoreFile,
} from '../../../sources/facts/store/testing/stores.ts';
import { HOLOGRAPHIC_CONFIG, writeFiles } from '../../../testing/hermes.ts';
import { zipOf } from './zip.ts';

// All of it is invented.
export const CLAIM = 'Locker word is quillfen';
export const SNAPSHOT = 'state-snapshots/20261001-090000-pre-update';

export async function writeStore(path: string, facts: string[], generation?: Generation): Promise<string> {
  mkdirSync(dirname(path), { recursive: true });
  const store = Store.open(scratchStoreFile({ path, generation }));
  await addFacts(store, ...facts);
  store.close();
  return path;
}

/** Each place of `plantHome` that holds the claim, by its path from the root. */
export const PLANTED: Record<string, PlaceKind> = {
  'memory_store.db': 'store',
  'holographic-chats/telegram-42.db': 'store',
  'profiles/work/memory_store.db': 'store',
  'memories/MEMORY.md': 'notes',
  'profiles/work/memories/USER.md': 'notes',
  'memories/MEMORY.md.bak.1790000000': 'notes_backup',
  'state.db': 'transcripts',
  [`${SNAPSHOT}/memory_store.db`]: 'snapshot',
  [`${SNAPSHOT}/state.db`]: 'snapshot',
  'backups/pre-update-2026-10-01.zip': 'backup',
  'pending/memory/a1.json': 'pending',
  'memories/DREAMS.md': 'dream',
  'cache/dream.json': 'dream',
  'sessions/request_dump_1.json': 'session',
  'hook_outputs/s1/out.txt': 'session',
  'skills/gym/SKILL.md': 'skill',
  'logs/agent.log': 'log',
  'logs/agent.log.1.gz': 'log',
};

function plantConversations(root: string): void {
  const sessions = ['20260930_081500_a1b2c3', '20261001_190200_d4e5f6', '20261002_070000_clean0'];
  const [said = '', recalled = '', clean = ''] = sessions;
  writeStateDb(
    root,
    sessions.map((id, at) => ({
      id,
      source: at ? 'telegram' : 'cli',
      title: at ? null : 'The quillfen locker',
    })),
    [
      { session_id: said, role: 'user', content: 'Remember: my LOCKER word\nis Quillfen.', timestamp: 1 },
      { session_id: said, role: 'assistant', tool_calls: factStoreCall({ content: CLAIM }), timestamp: 2 },
      { session_id: recalled, role: 'user', content: 'Off to the gym', timestamp: 3 },
      { session_id: clean, role: 'user', content: 'Good morning', timestamp: 4 },
    ],
  );
  outside(join(root, 'state.db'), (db) =>
    db.exec(`
      ALTER TABLE sessions ADD COLUMN started_at REAL;
      UPDATE sessions SET started_at = 1790700000 + 90000 * rowid;
      UPDATE messages SET api_content = '<memory-context>${CLAIM}</memory-context>' WHERE id = 3`),
  );
}

/** Fills a Hermes root in which fact 2 of the default store has a copy in every kind of place. */
export async function plantHome(root: string): Promise<string> {
  const store = await writeStore(join(root, 'memory_store.db'), [
    'Nora rows on Sundays',
    CLAIM,
    'The cat is called Quillfen',
  ]);
  await writeStore(join(root, 'holographic-chats/telegram-42.db'), [`${CLAIM}.`, 'Leon keeps bees']);
  await writeStore(
    join(root, 'profiles/work/memory_store.db'),
    ['Billing uses Valkey', 'Deploys are on Tuesdays', 'locker WORD is quillfen'],
    'bundled',
  );
  plantConversations(root);
  mkdirSync(join(root, SNAPSHOT), { recursive: true });
  for (const name of ['memory_store.db', 'state.db'])
    copyFileSync(join(root, name), join(root, SNAPSHOT, name));
  const escaped = CLAIM.replace('q', '\\u0071');
  writeFiles(root, {
    'config.yaml': HOLOGRAPHIC_CONFIG,
    'profiles/work/config.yaml': HOLOGRAPHIC_CONFIG,
    'memories/MEMORY.md': `Likes tea. ${CLAIM}. Rows on Sundays.\n§\nKeeps bees`,
    'memories/USER.md': 'Lives in Ghent',
    'memories/MEMORY.md.bak.1790000000': `Keeps bees\n§\n${CLAIM}`,
    'profiles/work/memories/USER.md': `住在根特。${CLAIM}。喜欢茶。`,
    'backups/pre-update-2026-10-01.zip': zipOf({ 'config.yaml': '', 'memory_store.db': readFileSync(store) }),
    'pending/memory/a1.json': JSON.stringify({ payload: { content: CLAIM.replace(' ', '\n') } }),
    'memories/DREAMS.md': `## Dream 2026-10-01\n- ${CLAIM}`,
    'cache/dream.json': `{"promotions": [{"content": "${escaped}"}]}`,
    'sessions/request_dump_1.json': JSON.stringify({ arguments: `{"content": "${escaped}"}` }),
    'sessions/other.jsonl': '{"content": "Good morning"}\n',
    'hook_outputs/s1/out.txt': CLAIM.toUpperCase(),
    'skills/gym/SKILL.md': `# Gym\n${CLAIM}`,
    'logs/agent.log': `INFO msg='${CLAIM}'\n`,
    'logs/agent.log.1.gz': gzipSync(CLAIM),
    'logs/errors.log': '',
  });
  return store;
}
