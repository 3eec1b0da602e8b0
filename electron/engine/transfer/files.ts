import { createReadStream, existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { canonicalPath, expandTilde, statOf } from '../../hermes/files.ts';
import { writeAtomically } from '../../platform/atomic-write.ts';

export interface InputFile {
  /** Without its folder. */
  name: string;
  bytes: Buffer;
}

const DATABASE_NAME = /\.(db|sqlite3?)(-wal|-shm|-journal)?$/i;

/** Told without opening it: closing any descriptor of a database drops this process's locks on it. */
function isDatabase(path: string, store: string): boolean {
  const bare = path.replace(/-(wal|shm|journal)$/, '');
  const [file, open] = [statOf(bare), statOf(store)];
  const same = bare === store || (file !== undefined && file.ino === open?.ino && file.dev === open.dev);
  return same || DATABASE_NAME.test(path) || existsSync(`${bare}-shm`);
}

/** Whether it starts as a JSON object does, in UTF-8 or UTF-16. */
export const opensObject = (start: Buffer): boolean =>
  /^[\s\0\xef\xbb\xbf\xfe\xff]*\{/.test(start.toString('latin1', 0, 256));

export function assertSize(name: string, start: Buffer, size: number): void {
  const [limit, kind] = opensObject(start)
    ? [LIMITS.archiveBytes, 'an archive']
    : [LIMITS.importBytes, 'a table or list'];
  if (size > limit)
    throw new Failure('too_long', `${name} is too large: the limit for ${kind} is ${limit / 1e6} MB.`);
}

/** Stops as soon as the limit is passed, or at the first chunk if the `size` is known to pass it. */
export async function readStream(name: string, stream: AsyncIterable<Buffer>, size = 0): Promise<InputFile> {
  const chunks: Buffer[] = [];
  let read = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    read += chunk.length;
    assertSize(name, chunks[0] ?? chunk, Math.max(read, size));
  }
  return { name, bytes: Buffer.concat(chunks) };
}

function explain(error: unknown, path: string, verb: 'read' | 'written'): unknown {
  const code = error instanceof Failure ? undefined : (error as NodeJS.ErrnoException).code;
  if (!code || code === 'ENOSPC') return error;
  if (code === 'EISDIR') return new Failure('invalid', `${path} is a folder, not a file.`);
  if (code === 'ENOENT' || code === 'ENOTDIR')
    return new Failure(
      'missing',
      `${path} cannot be ${verb}: ${verb === 'read' ? 'it' : 'its folder'} does not exist.`,
    );
  return new Failure('unreadable', `${path} cannot be ${verb} (${code}). Check its permissions.`);
}

export async function readImportFile(given: string, store: string): Promise<InputFile> {
  const path = expandTilde(given);
  if (isDatabase(canonicalPath(path), store))
    throw new Failure('foreign', `${path} is a database. Open it, export it as an archive, and import that.`);
  try {
    return await readStream(basename(path), createReadStream(path), statOf(path)?.size);
  } catch (error) {
    throw explain(error, path, 'read');
  }
}

/** Whole or not at all, and private if it is new. */
export function saveExport(given: string, text: string, store: string): void {
  const path = canonicalPath(expandTilde(given));
  if (isDatabase(path, store))
    throw new Failure('refused', `${path} is the name of a database. Choose another.`);
  if (statOf(path)?.isFile() === false) throw new Failure('invalid', `${path} is not a plain file.`);
  try {
    writeAtomically(path, text);
  } catch (error) {
    throw explain(error, path, 'written');
  }
}
