import { closeSync, constants, openSync } from 'node:fs';
import { constants as system } from 'node:os';
import { toNamespacedPath } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type Koffi from 'koffi';
import { Failure } from '../../shared/failure.ts';
import { makeFile } from './owner.ts';
import { requireLater } from './package-root.ts';

const PATIENCE_MS = 15_000;

interface LockFile {
  tryLock(): boolean;
  /** Also unlocks. */
  close(): void;
}

const cannotLock = (path: string, code: number): Failure =>
  new Failure('unreadable', `${path} cannot be locked (system error ${code}), so nothing was written.`);

/** flock(2), because Hermes's lock and an fcntl lock do not exclude each other on Linux. */
function posix(koffi: typeof Koffi): (path: string) => LockFile {
  const EXCLUSIVE_WITHOUT_WAITING = 2 | 4;
  const flock = koffi.load(null).func('int flock(int, int)');
  return (path) => {
    makeFile(path);
    const descriptor = openSync(path, constants.O_RDWR | constants.O_NOFOLLOW);
    return {
      tryLock() {
        if (flock(descriptor, EXCLUSIVE_WITHOUT_WAITING) === 0) return true;
        const code = koffi.errno();
        if (code === system.errno.EAGAIN || code === system.errno.EINTR) return false;
        throw cannotLock(path, code);
      },
      close: () => closeSync(descriptor),
    };
  };
}

/** The first byte, as Hermes locks it. Node's descriptors are not handles, so the file is opened here too. */
function windows(koffi: typeof Koffi): (path: string) => LockFile {
  const [READ_WRITE, SHARE_ALL, OPEN_ALWAYS, NO_FOLLOW, LOCK_VIOLATION] = [0xc0000000, 7, 4, 0x200000, 33];
  const kernel = koffi.load('kernel32.dll');
  const open = kernel.func('intptr __stdcall CreateFileW(str16, uint, uint, void *, uint, uint, void *)');
  const lock = kernel.func('int __stdcall LockFile(intptr, uint, uint, uint, uint)');
  const unlock = kernel.func('int __stdcall UnlockFile(intptr, uint, uint, uint, uint)');
  const close = kernel.func('int __stdcall CloseHandle(intptr)');
  const lastError = kernel.func('uint __stdcall GetLastError()');
  return (path) => {
    const handle = open(toNamespacedPath(path), READ_WRITE, SHARE_ALL, null, OPEN_ALWAYS, NO_FOLLOW, null);
    if (Number(handle) === -1) throw cannotLock(path, lastError());
    return {
      tryLock() {
        if (lock(handle, 0, 0, 1, 0)) return true;
        const code = lastError();
        if (code === LOCK_VIOLATION) return false;
        throw cannotLock(path, code);
      },
      close() {
        unlock(handle, 0, 0, 1, 0);
        close(handle);
      },
    };
  };
}

let openLockFile: ((path: string) => LockFile) | undefined;

/** Never deleted: a process waiting on the old file would no longer exclude one that made a new one. */
function lockFileOf(file: string): LockFile {
  openLockFile ??= (process.platform === 'win32' ? windows : posix)(requireLater('koffi'));
  return openLockFile(`${file}.lock`);
}

/** For long work on a file of our own. If another has the lock, it fails at once with `whenBusy`. */
export async function holdingLock<T>(file: string, whenBusy: string, work: () => Promise<T>): Promise<T> {
  const lock = lockFileOf(file);
  try {
    if (!lock.tryLock()) throw new Failure('busy', whenBusy);
    return await work();
  } finally {
    lock.close();
  }
}

/** Yields how long to pause, until `work` has run under the lock. */
function* locked<T>(file: string, work: () => T, patienceMs: number): Generator<number, T> {
  const lock = lockFileOf(file);
  try {
    const deadline = performance.now() + patienceMs;
    while (!lock.tryLock()) {
      if (performance.now() > deadline)
        throw new Failure(
          'busy',
          `Another program holds the lock on ${file}. Nothing was written; try again.`,
        );
      yield 2 + Math.random() * 10;
    }
    return work();
  } finally {
    lock.close();
  }
}

/**
 * Runs `work` under the lock that Hermes takes for `file`. It waits by polling, which leaves the thread
 * free. `work` is synchronous, so the agent is never kept waiting on anything else of ours.
 */
export async function withLock<T>(file: string, work: () => T, patienceMs = PATIENCE_MS): Promise<T> {
  const tries = locked(file, work, patienceMs);
  for (let step = tries.next(); ; step = tries.next()) {
    if (step.done) return step.value;
    await setTimeout(step.value);
  }
}

/** The same, but it blocks the thread. For our own files, whose lock is held for milliseconds. */
export function withLockSync<T>(file: string, work: () => T): T {
  const tries = locked(file, work, PATIENCE_MS);
  for (let step = tries.next(); ; step = tries.next()) {
    if (step.done) return step.value;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, step.value);
  }
}
