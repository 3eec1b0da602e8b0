// Run as root, as under sudo or in a container, we would make files that the agent's own user cannot open.

import { closeSync, constants, existsSync, fchownSync, mkdirSync, openSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

export interface Owner {
  uid: number;
  gid: number;
}

const STICKY = 0o1000;

/** Whom `path` belongs to, or would by the nearest folder that exists. Undefined unless we are root. */
export function ownerFor(path: string): Owner | undefined {
  if (process.geteuid?.() !== 0) return undefined;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return dirname(path) === path ? undefined : ownerFor(dirname(path));
  // What is put in a folder like /tmp does not belong to the folder's owner.
  const isShared = stats.isDirectory() && stats.mode & STICKY;
  return isShared ? undefined : { uid: stats.uid, gid: stats.gid };
}

/** By descriptor, so that a link put in the file's place cannot win another file for its maker. */
export function handOver(descriptor: number, owner: Owner | undefined): void {
  try {
    if (owner) fchownSync(descriptor, owner.uid, owner.gid);
  } catch (error) {
    // Some mounts have no owners, or map them all to one.
    if (!['EPERM', 'EINVAL', 'ENOTSUP', 'ENOSYS'].includes((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
  }
}

function handOverAndClose(descriptor: number, owner: Owner | undefined): void {
  try {
    handOver(descriptor, owner);
  } finally {
    closeSync(descriptor);
  }
}

const unlessThere = (make: () => void): void => {
  try {
    make();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
};

/** Makes a private folder, and any above it, for the owner of the folder that they are in. */
export function makeFolder(path: string): void {
  const owner = existsSync(path) ? undefined : ownerFor(path);
  if (!owner) return void mkdirSync(path, { recursive: true, mode: 0o700 });
  makeFolder(dirname(path));
  unlessThere(() => {
    mkdirSync(path, 0o700);
    handOverAndClose(openSync(path, constants.O_DIRECTORY | constants.O_NOFOLLOW), owner);
  });
}

/** Makes an empty private file for the owner of its folder, unless something has that name. */
export function makeFile(path: string): void {
  const owner = ownerFor(dirname(path));
  unlessThere(() => handOverAndClose(openSync(path, 'wx', 0o600), owner));
}
