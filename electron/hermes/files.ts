import { readdirSync, readFileSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

const MAX_SMALL_FILE_BYTES = 1024 * 1024;
const MAX_LINKS = 40;

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const statOf = (path: string): Stats | undefined => attempt(() => statSync(path));
export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;
export const namesIn = (folder: string): string[] => attempt(() => readdirSync(folder).sort()) ?? [];

/** For hints, where a file that is absent, huge or unreadable tells us nothing. */
export function readHint(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > MAX_SMALL_FILE_BYTES) return undefined;
  return attempt(() => readFileSync(path, 'utf8').replace(/^\uFEFF/, ''));
}

export const readJsonHint = (path: string): unknown => attempt(() => JSON.parse(readHint(path) ?? ''));

export const expandTilde = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());

/** Resolves symlinks as far as the path exists, so a file has one spelling before and after it is made. */
export function canonicalPath(path: string, links = 0): string {
  const absolute = resolve(path);
  const real = attempt(() => realpathSync(absolute));
  if (real !== undefined || dirname(absolute) === absolute) return real ?? absolute;
  const folder = canonicalPath(dirname(absolute), links);
  const dangling = links < MAX_LINKS ? attempt(() => readlinkSync(absolute)) : undefined;
  return dangling ? canonicalPath(resolve(folder, dangling), links + 1) : join(folder, basename(absolute));
}
