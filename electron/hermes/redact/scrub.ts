// Clears deleted text out of a state.db's search indexes and bytes, in turns short enough for a running agent.

import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite, { type Database } from 'better-sqlite3';
import { searchIndexes } from './schema.ts';

export const LOCK_WAIT_MS = 15_000;
/** How long one of our transactions goes on taking new work. */
export const TURN_MS = 300;
/** A waiting Hermes looks at the lock every 100 ms, and rests up to 150 ms between its tries. */
const PAUSE_MS = 200;
const PAGES_PER_MERGE = 200;
const CHECKPOINT_TRIES = 8;

/** The last connection to close takes the log away. Without a log there is no telling. */
export function isInUse(path: string): boolean {
  const db = new Sqlite(path, { fileMustExist: true, timeout: LOCK_WAIT_MS });
  try {
    if (db.pragma('journal_mode', { simple: true }) !== 'wal') return true;
  } finally {
    db.close();
  }
  return existsSync(`${path}-wal`);
}

/** One write transaction, and then a pause in which the agent gets its own writes in. */
export async function takeTurn<T>(db: Database, write: () => T): Promise<T> {
  const result = db.transaction(write).immediate();
  db.pragma('wal_checkpoint(PASSIVE)');
  await sleep(PAUSE_MS);
  return result;
}

/** False if there was nothing left to merge. A negative count begins a merge of all the segments. */
function merge(db: Database, index: string, pages: number): boolean {
  const changes = db.prepare<[], number>('SELECT total_changes()').pluck();
  const before = changes.get() ?? 0;
  db.exec(`INSERT INTO ${index} (${index}, rank) VALUES ('merge', ${pages})`);
  return (changes.get() ?? 0) - before > 1;
}

/**
 * A merge drops the words of deleted rows only if it writes the index's top level, which is certain
 * only if the segments begin on different levels. Indexing a row anew puts one on the lowest.
 */
function addSegment(db: Database, index: string): void {
  const [column] = db.prepare(`SELECT * FROM ${index}`).columns();
  db.exec(`UPDATE ${index} SET "${column?.name}" = "${column?.name}"
           WHERE rowid = (SELECT max(id) FROM ${index}_docsize)`);
}

async function mergeWhole(db: Database, index: string): Promise<void> {
  let goesOn = await takeTurn(db, () => {
    addSegment(db, index);
    return merge(db, index, -PAGES_PER_MERGE);
  });
  while (goesOn) {
    goesOn = await takeTurn(db, () => {
      for (const end = performance.now() + TURN_MS; performance.now() < end; )
        if (!merge(db, index, PAGES_PER_MERGE)) return false;
      return true;
    });
  }
}

/** Deleting from an index only adds a marker. A rebuild cannot be done in turns, so a large index is merged. */
export async function purgeIndexes(db: Database, how: 'rebuild' | 'merge'): Promise<void> {
  for (const { name } of searchIndexes(db)) {
    if (how === 'merge') await mergeWhole(db, name);
    else await takeTurn(db, () => db.exec(`INSERT INTO ${name} (${name}) VALUES ('rebuild')`));
  }
}

/** False if another program's read keeps old pages alive. */
export async function emptyLog(db: Database): Promise<boolean> {
  const waits = db.pragma('busy_timeout', { simple: true });
  // A truncating checkpoint keeps writers out while it waits for readers.
  db.pragma(`busy_timeout = ${TURN_MS}`);
  try {
    for (let tries = 0; tries < CHECKPOINT_TRIES; tries++) {
      db.pragma('wal_checkpoint(PASSIVE)');
      if (db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0) return true;
      await sleep(PAUSE_MS);
    }
    return false;
  } finally {
    db.pragma(`busy_timeout = ${waits}`);
  }
}
