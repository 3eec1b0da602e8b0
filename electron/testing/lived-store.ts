import { join } from 'node:path';
import { add, change, correct, end, Store, type Tx } from '../sources/facts/store/index.ts';
import { scratchStoreFile } from '../sources/facts/store/testing/stores.ts';

/** Writes as the agent would: from another process than the app's, and past our screen. */
export async function agentWrites<T>(db: string, work: (tx: Tx) => T, day?: string): Promise<T> {
  const store = Store.open(db, day ? { now: () => new Date(`${day}T09:30:00Z`) } : {});
  try {
    return await store.write(work);
  } finally {
    store.close();
  }
}

export const agentAdds = (db: string, ...texts: string[]): Promise<number[]> =>
  agentWrites(db, (tx) => texts.map((content) => add(tx, { content }).factId));

const slack = { via: 'tool', platform: 'slack', chatType: 'channel', userName: 'Alex' };
const telegram = { via: 'tool', platform: 'telegram', chatType: 'dm', userName: 'Nora' };

const LONG = `When a release is prepared, ${'the changelog is read aloud, the migration is rehearsed on a copy, '.repeat(8)}and then the lighthouse is lit`;

/** A small invented memory with a past. Facts 1 to 9 are numbered as they appear here. */
export async function livedStore(folder: string): Promise<string> {
  const db = scratchStoreFile({ path: join(folder, 'memory_store.db') });
  await agentWrites(
    db,
    (tx) => {
      add(tx, {
        content: 'Billing uses Redis',
        category: 'project',
        validFrom: '2025-02-01',
        source: slack,
        tags: 'billing, cache',
      });
      add(tx, {
        content: 'Nora keeps wasps',
        category: 'user_pref',
        validFrom: '2025-03-01',
        source: telegram,
      });
      add(tx, { content: 'The office is in Ghent', validFrom: '2025-01-15', source: slack });
      add(tx, {
        content: '用户每天早上喜欢喝一杯绿茶，下午不喝咖啡',
        category: 'user_pref',
        validFrom: '2025-03-01',
        source: telegram,
      });
      add(tx, {
        content: 'تفضل ليلى الاجتماعات في الصباح الباكر عبر Zoom.',
        validFrom: '2025-03-01',
        source: telegram,
      });
      add(tx, { content: LONG, category: 'project', validFrom: '2025-03-01', source: slack });
    },
    '2025-03-03',
  );
  await agentWrites(
    db,
    (tx) => {
      change(tx, { factId: 1, content: 'Billing uses Valkey', validFrom: '2025-09-01', source: telegram });
      correct(tx, { factId: 2, content: 'Nora keeps bees', source: telegram });
      end(tx, { factId: 3, validTo: '2025-08-20' });
      add(tx, { content: 'Nora dislikes early meetings', category: 'user_pref', source: telegram });
      add(tx, {
        content: "build-07 runs C++ at 09:30, don't reboot",
        category: 'tool',
        validFrom: '2025-09-02',
        trust: 0.2,
        source: slack,
      });
      add(tx, {
        content: 'Project Marrowgate meets in the quillfen room',
        category: 'project',
        validFrom: '2025-09-02',
        source: slack,
      });
    },
    '2025-09-05',
  );
  return db;
}
