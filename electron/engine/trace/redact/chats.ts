// Redacts a state.db beside the agent that is writing it. Only for a process of its own.

import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite, { type Database } from 'better-sqlite3';
import { Failure } from '../../../../shared/failure.ts';
import type { Match } from '../../../../shared/trace.ts';
import { whyReadOnly, writableIn } from '../../../hermes/redact/schema.ts';
import {
  emptyLog,
  isInUse,
  LOCK_WAIT_MS,
  purgeIndexes,
  TURN_MS,
  takeTurn,
} from '../../../hermes/redact/scrub.ts';
import { columnsOf } from '../../../hermes/state-db.ts';
import type { Work } from '../../../platform/jobs.ts';
import { cutsOf } from '../../../sources/source.ts';
import { indexesHold } from '../read-index.ts';
import { hitsIn, type Row } from '../read-rows.ts';
import { changesTo, type RedactorOf } from './chat-rows.ts';
import { Finder } from './finder.ts';
import { Redactor } from './redactor.ts';
import { STEPS } from './steps.ts';

export interface ChatRedaction {
  path: string;
  texts: string[];
  ticked: Match<string>[];
  /** Up to this size the indexes are rebuilt in one go. */
  rebuildBytes: number;
}

interface Target {
  table: string;
  /** Its primary key. */
  key: Row;
}

function open(path: string): Database {
  const db = new Sqlite(path, { fileMustExist: true, timeout: LOCK_WAIT_MS });
  // No text may spill into a temporary file. Checkpoints are made between turns, where they block nobody.
  for (const pragma of ['temp_store = MEMORY', 'secure_delete = ON', 'wal_autocheckpoint = 0'])
    db.pragma(pragma);
  return db;
}

function redactorsFor(ticked: Match<string>[], finder: Finder): RedactorOf {
  const chosen = new Set(
    cutsOf(ticked, 'chat').map(({ part, sessionId, exact }) => [part, sessionId, exact].join()),
  );
  return (part, sessionId) =>
    new Redactor(finder, ({ exact }) => chosen.has([part, sessionId, exact].join()));
}

function targetsIn(db: Database, finder: Finder): Target[] {
  const keyOf = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?) WHERE pk').pluck();
  const targets: Target[] = [];
  for (const { table, row } of hitsIn(db, finder.matcher)) {
    const key = writableIn(table).length > 0 ? keyOf.all(table) : [];
    if (key.length > 0)
      targets.push({ table, key: Object.fromEntries(key.map((name) => [name, row[name]])) });
  }
  return targets;
}

/** No two chats may have the same title. */
function freeTitle(db: Database, title: string): string {
  const taken = db.prepare('SELECT 1 FROM sessions WHERE title = ?');
  let free = title;
  for (let number = 2; taken.get(free); number++) free = `${title} (${number})`;
  return free;
}

/** The row is read again under the lock, as the agent may have changed it. Hermes's triggers update its indexes. */
function redactRow(db: Database, { table, key }: Target, redactorOf: RedactorOf): void {
  const each = (row: Row): string[] => Object.keys(row).map((name) => `"${name}" = ?`);
  const [where, keys] = [each(key).join(' AND '), Object.values(key)];
  const row = db.prepare<unknown[], Row>(`SELECT * FROM ${table} WHERE ${where}`).get(keys);
  const changes = row ? changesTo(table, row, redactorOf) : {};
  if (!row || Object.keys(changes).length === 0) return;
  if (table === 'system_prompts') {
    if (columnsOf(db, 'sessions').has('system_prompt_hash'))
      db.prepare('UPDATE sessions SET system_prompt_hash = NULL WHERE system_prompt_hash = ?').run(row.hash);
    db.prepare(`DELETE FROM ${table} WHERE ${where}`).run(keys);
    return;
  }
  if (changes.title) changes.title = freeTitle(db, changes.title);
  db.prepare(`UPDATE ${table} SET ${each(changes)} WHERE ${where}`).run(Object.values(changes), keys);
}

function assertKnown(db: Database): void {
  const why = whyReadOnly(db);
  if (why) throw new Failure('read_only', why);
}

function explain(error: unknown): unknown {
  const code = String((error as { code?: unknown }).code);
  if (!code.startsWith('SQLITE_')) return error;
  if (/BUSY|LOCKED/.test(code))
    return new Failure('busy', 'Another program keeps it locked. Try again in a moment.');
  if (/FULL/.test(code)) return new Failure('disk_full', 'The disk has no room to rewrite it.');
  if (/CORRUPT|NOTADB/.test(code)) return new Failure('damaged', 'It is damaged. Try "hermes doctor".');
  return new Failure('read_only', `It cannot be written (${code}).`);
}

/**
 * Every step is whole transactions, so a kill loses nothing, and the next trace offers what is left.
 * False if another program's read keeps the old bytes alive.
 */
export async function redactChats(
  { path, texts, ticked, rebuildBytes }: ChatRedaction,
  { progress }: Work,
): Promise<boolean> {
  let db: Database | undefined;
  try {
    const inUse = isInUse(path);
    db = open(path);
    assertKnown(db);
    const finder = new Finder(texts);
    await redactRows(db, targetsIn(db, finder), redactorsFor(ticked, finder), { progress });

    progress?.({ label: STEPS.indexes, done: 0 });
    const isSmall = statSync(path).size <= rebuildBytes;
    await purgeIndexes(db, isSmall ? 'rebuild' : 'merge');
    // The agent's own merges can get in the way of ours.
    if (!isSmall && indexesHold(db, texts)) await purgeIndexes(db, inUse ? 'merge' : 'rebuild');

    // Behind a long read, a rewrite would only add another copy of the file to the log.
    if (!(await emptyLog(db))) return false;
    progress?.({ label: inUse ? STEPS.rewriteInUse : STEPS.rewrite, done: 0 });
    // The news must be on its way before this thread is blocked.
    await sleep(20);
    db.exec('VACUUM');
    progress?.({ label: STEPS.log, done: 0 });
    await sleep(20);
    return await emptyLog(db);
  } catch (error) {
    throw explain(error);
  } finally {
    db?.close();
  }
}

async function redactRows(
  db: Database,
  targets: Target[],
  redactorOf: RedactorOf,
  work: Work,
): Promise<void> {
  for (let done = 0; done < targets.length; ) {
    work.progress?.({ label: STEPS.rows, done, total: targets.length });
    await takeTurn(db, () => {
      assertKnown(db);
      const end = performance.now() + TURN_MS;
      do redactRow(db, targets[done++] as Target, redactorOf);
      while (done < targets.length && performance.now() < end);
    });
  }
}
