import { statSync } from 'node:fs';
import { Failure } from '../../../../shared/failure.ts';

const codeOf = (error: unknown): string =>
  error instanceof Error && !(error instanceof Failure) && 'code' in error ? String(error.code) : '';

export const isBusy = (error: unknown): boolean => /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(codeOf(error));

export const damaged = (path: string, sign: string): Failure =>
  new Failure('damaged', `${path} is damaged: ${sign}. It was left as it is; restore it from a backup.`);

export const readOnly = (path: string, why: string): Failure =>
  new Failure('read_only', `${path} is read-only: ${why}.`);

export function busy(path: string, history = true): Failure {
  // The bundled provider leaves its transaction open after a duplicate add.
  const remedy = history
    ? 'Try again in a moment.'
    : 'Try again; if it lasts, restarting the agent frees it.';
  return new Failure(
    'busy',
    `${path} is busy: another program has it locked. Nothing was changed. ${remedy}`,
  );
}

export const needsPlugin = (what: string, release?: string): Failure =>
  new Failure(
    'unsupported',
    release
      ? `This store's layout is too old to ${what}. The holographic plugin adds that from release ${release}.`
      : `This store keeps no history, so it cannot ${what}. The holographic plugin would add versions, dates, end, revert and tombstones.`,
  );

function hasJournal(path: string): boolean {
  try {
    return statSync(`${path}-journal`).size > 0;
  } catch {
    return false;
  }
}

/** Names the cause of an error from SQLite or the file system. Any other error is returned as it is. */
export function explain(error: unknown, path: string): unknown {
  const code = codeOf(error);
  if (isBusy(error)) return busy(path);
  if (/^SQLITE_(CORRUPT|IOERR_SHORT_READ)/.test(code)) return damaged(path, 'SQLite found it malformed');
  if (code === 'SQLITE_NOTADB') {
    return new Failure(
      'foreign',
      `${path} is not a memory store: it is not a SQLite database, or its header is damaged.`,
    );
  }
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) {
    return new Failure(
      'disk_full',
      `The disk that holds ${path} is full. Nothing was changed; free some space and try again.`,
    );
  }
  if (/^SQLITE_IOERR_(WRITE|SHMSIZE|FSYNC|TRUNCATE)/.test(code)) {
    return new Failure(
      'disk_full',
      `${path} could not be written: the disk is full, over its quota or failing. Free some space and try again.`,
    );
  }
  if (
    code === 'SQLITE_READONLY_ROLLBACK' ||
    (/^SQLITE_(CANTOPEN|IOERR_DELETE)$/.test(code) && hasJournal(path))
  ) {
    return new Failure(
      'read_only',
      `A write to ${path} was interrupted, and left ${path}-journal. It must be rolled back before the store can be read, which takes write access: start the agent once, or open a writable copy of both files. Do not delete the journal.`,
    );
  }
  if (code === 'SQLITE_READONLY_DIRECTORY') {
    return readOnly(
      path,
      'SQLite must create its journal in that folder, and may not. Open a copy in a writable folder',
    );
  }
  if (/^(SQLITE_READONLY|EROFS)/.test(code)) return readOnly(path, 'it or its folder may not be written');
  if (/^(SQLITE_(CANTOPEN|PERM|IOERR)|E[A-Z]+$)/.test(code)) {
    return new Failure(
      'unreadable',
      `${path} cannot be opened (${code}). Check the permissions of the file and its folder.`,
    );
  }
  return error;
}
