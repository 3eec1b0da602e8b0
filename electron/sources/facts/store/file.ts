import { accessSync, chmodSync, constants, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { Failure } from '../../../../shared/failure.ts';
import { canonicalPath } from '../../../hermes/files.ts';
import { makeFile, makeFolder } from '../../../platform/owner.ts';
import { damaged, readOnly } from './faults.ts';

/** Larger files are not read through on opening; their damage is reported when a query meets it. */
const CHECK_UP_TO_BYTES = 16 * 1024 * 1024;

export const statOf = (path: string): Stats | undefined => statSync(path, { throwIfNoEntry: false });

export const walBytes = (path: string): number => statOf(`${path}-wal`)?.size ?? 0;

/** The real path of a file that is fit to hand to SQLite. With `create`, it may be empty. */
export function locate(given: string, create: boolean): string {
  if (create && !statOf(given)) {
    makeFolder(dirname(given));
    makeFile(canonicalPath(given));
  }
  const stats = statOf(given);
  if (!stats) throw new Failure('missing', `There is no memory store at ${given}: the file does not exist.`);
  if (!stats.isFile()) throw new Failure('foreign', `${given} is not a memory store: it is not a file.`);
  const path = realpathSync(given);
  // SQLite would discard the log of an empty file, and the log may be all that is left.
  if (stats.size === 0 && (!create || walBytes(path) > 0)) throw damaged(path, 'the file is empty');
  // SQLite takes a file of one byte for an empty database.
  if (stats.size === 1) throw damaged(path, 'it is cut short');
  return path;
}

export function writeProtection(path: string): Failure | null {
  for (const [target, name] of [
    [path, 'the file'],
    [dirname(path), 'its folder'],
  ] as const) {
    const refusal = readOnly(path, `there is no permission to write to ${name}`);
    // Root may write anything, but a file without any write bit is meant to be left alone.
    if ((statSync(target).mode & 0o222) === 0 && process.platform !== 'win32') return refusal;
    try {
      accessSync(target, constants.W_OK);
    } catch {
      return refusal;
    }
  }
  return null;
}

/**
 * To read a write-protected file in WAL mode, SQLite makes two side files that are as protected, and
 * leaves them behind. They would keep the agent from writing after the protection is lifted.
 */
export function unprotectSideFiles(path: string): void {
  for (const side of [`${path}-wal`, `${path}-shm`]) {
    const stats = statOf(side);
    if (stats && stats.uid === process.getuid?.() && !(stats.mode & 0o200)) {
      try {
        chmodSync(side, stats.mode | 0o200);
      } catch {
        // On a read-only volume, they were not made by us.
      }
    }
  }
}

/** The header's bytes that say 2 in WAL mode, and 1 otherwise. */
const WAL_FLAGS = [18, 20] as const;

/**
 * SQLite reads a file in WAL mode only beside two side files, which a read-only folder has no room
 * for. Without a log the file holds everything, so a copy in RAM is read instead.
 */
function openCopy(path: string): Database | undefined {
  const before = statOf(path)?.mtimeMs;
  const bytes = readFileSync(path);
  if (bytes[WAL_FLAGS[0]] !== 2 || walBytes(path) > 0 || statOf(path)?.mtimeMs !== before) return undefined;
  return new Sqlite(bytes.fill(1, ...WAL_FLAGS), { readonly: true });
}

export function connect(path: string, readonly: boolean, timeout: number): Database {
  try {
    return configure(new Sqlite(path, { readonly, timeout, fileMustExist: true }));
  } catch (error) {
    const lacksSideFiles = /^SQLITE_(READONLY_DIRECTORY|CANTOPEN)$/.test(String(Object(error).code));
    const copy = readonly && lacksSideFiles ? openCopy(path) : undefined;
    if (!copy) throw error;
    return configure(copy);
  }
}

function configure(db: Database): Database {
  try {
    // Without temp_store, VACUUM and large deletes spill memory text into the system's temp folder.
    db.exec('PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY');
    db.exec('PRAGMA synchronous = FULL; PRAGMA checkpoint_fullfsync = ON');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

export function checkSoundness(db: Database, path: string): void {
  const { size } = statSync(path);
  const ragged = size % Number(db.pragma('page_size', { simple: true })) !== 0;
  // A checkpoint that met a full disk leaves part of a page, while the whole of it is still in the log.
  if (ragged && walBytes(path) === 0) throw damaged(path, 'it is cut short');
  if (size > CHECK_UP_TO_BYTES) return;
  const problems = db.prepare<[], string>('PRAGMA quick_check(5)').pluck().all();
  // A search index holds nothing of its own, and a forget rebuilds it.
  if (problems.some((problem) => problem !== 'ok' && !/fts5/i.test(problem))) {
    throw damaged(path, "it fails SQLite's integrity check");
  }
}
