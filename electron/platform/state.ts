import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { z } from 'zod';
import { Failure } from '../../shared/failure.ts';
import { writeAtomically } from './atomic-write.ts';
import { withLockSync } from './file-lock.ts';
import { stampOf } from './stamp.ts';

/** One JSON file of our own. It may hold settings, ids and keyed hashes, and never memory text. */
export interface StateFile<Data> {
  name: string;
  /** Raise it when an older release could no longer read the data. */
  version: number;
  /** Must accept `{}`, by giving every field a default. */
  schema: z.ZodType<Data>;
}

export function defaultStateFolder(env: NodeJS.ProcessEnv = process.env): string {
  if (env.PALIMPSEST_DATA_DIR) return env.PALIMPSEST_DATA_DIR;
  if (process.platform === 'win32')
    return join(env.APPDATA ?? join(homedir(), 'AppData', 'Roaming'), 'Palimpsest');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Palimpsest');
  return join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'palimpsest');
}

/** Our own data folder. Files are read afresh each time, as the app and the command share them. */
export class State {
  readonly folder: string;
  #key: Buffer | undefined;

  constructor(folder: string = defaultStateFolder()) {
    this.folder = folder;
  }

  read<Data>(file: StateFile<Data>): Data {
    const path = this.#path(file);
    if (!existsSync(path)) return file.schema.parse({});
    const saved = parseJson(readFileSync(path, 'utf8'));
    if (Number(saved?.version) > file.version) {
      throw new Failure('too_new', `${path} was written by a newer Palimpsest. Update this one.`);
    }
    const parsed = file.schema.safeParse(saved?.data);
    if (parsed.success) return parsed.data;
    // Marks can be made again, so a damaged file is set aside and does not stop the app.
    renameSync(path, `${path}.damaged`);
    return file.schema.parse({});
  }

  /** `change` edits the data in place. No other process gets in between the read and the write. */
  update<Data>(file: StateFile<Data>, change: (data: Data) => void): void {
    this.#write(() =>
      withLockSync(join(this.folder, 'state'), () => {
        const data = this.read(file);
        change(data);
        writeAtomically(this.#path(file), `${JSON.stringify({ version: file.version, data })}\n`);
      }),
    );
  }

  /** Differs after any update. */
  stamp(file: { name: string }): string {
    return stampOf(this.#path(file));
  }

  /** Recognises a text later without keeping it. */
  hash(text: string): string {
    this.#key ??= this.#loadKey();
    return createHmac('sha256', this.#key).update(text).digest('hex').slice(0, 32);
  }

  #path(file: { name: string }): string {
    return join(this.folder, `${file.name}.json`);
  }

  #write(work: () => void): void {
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      work();
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      if (!syscall) throw error;
      throw new Failure(
        code === 'ENOSPC' ? 'disk_full' : 'read_only',
        `Palimpsest cannot write its data folder ${this.folder} (${code}). PALIMPSEST_DATA_DIR can name another.`,
      );
    }
  }

  #loadKey(): Buffer {
    const path = join(this.folder, 'hash.key');
    try {
      if (!existsSync(path)) this.#write(() => createKey(path));
    } catch {
      // Memory can be read where our own folder takes nothing. Hashes then last as long as this process.
      return randomBytes(32);
    }
    return readFileSync(path);
  }
}

function createKey(path: string): void {
  // A link fails if the name is taken, so two first runs at once agree on one key.
  const draft = `${path}.${randomBytes(6).toString('hex')}`;
  writeFileSync(draft, randomBytes(32), { mode: 0o600 });
  try {
    linkSync(draft, path);
  } catch {
    if (!existsSync(path)) renameSync(draft, path);
  }
  rmSync(draft, { force: true });
}

function parseJson(text: string): { version?: unknown; data?: unknown } | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
