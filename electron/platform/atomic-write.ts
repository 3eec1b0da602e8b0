import { randomBytes } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { handOver, ownerFor } from './owner.ts';

const IN_USE = /^(EPERM|EACCES|EBUSY)$/;
const LONGEST_PAUSE_MS = 1_024;

/** Windows refuses while any program has the target open: the agent reading it, or a virus scanner. */
function renameOver(from: string, to: string, pauseMs = 8): void {
  try {
    renameSync(from, to);
  } catch (error) {
    const mayPass = process.platform === 'win32' && IN_USE.test(String(Object(error).code));
    if (!mayPass || pauseMs > LONGEST_PAUSE_MS) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    renameOver(from, to, 2 * pauseMs);
  }
}

/** Replaces a file whole or not at all. A symlink and the file's mode and owner are kept; a new file is private. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.palimpsest-${randomBytes(6).toString('hex')}.tmp`);
  const descriptor = openSync(temporary, 'wx', 0o600);
  try {
    try {
      handOver(descriptor, ownerFor(target));
      if (exists) fchmodSync(descriptor, statSync(target).mode & 0o777);
      writeFileSync(descriptor, data);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameOver(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
