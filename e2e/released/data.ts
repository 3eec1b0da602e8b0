// A home, a data folder and exports as release 0.1.0 wrote them. All of it is invented.
import { createHmac } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../electron/testing/scratch.ts';

export const DATA = join(import.meta.dirname, 'data');

/** Stands for the folder in which the files were written. */
export const PLACEHOLDER = '/released';

/** Our state names a home by its path, and a home's note usage by a keyed hash of that. */
export function relocate(folder: string, from: string, to: string): void {
  const state = join(folder, 'state');
  const hash = createHmac('sha256', readFileSync(join(state, 'hash.key'))).update(join(to, 'hermes'));
  for (const name of readdirSync(state).filter((file) => file.endsWith('.json'))) {
    const path = join(state, name);
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(from, to));
    if (name.startsWith('note-marks-'))
      renameSync(path, join(state, `note-marks-${hash.digest('hex').slice(0, 12)}.json`));
  }
}

export function copyReleasedData(): { folder: string; env: NodeJS.ProcessEnv } {
  const folder = scratchFolder();
  cpSync(DATA, folder, { recursive: true });
  relocate(folder, PLACEHOLDER, folder);
  return { folder, env: { HERMES_HOME: join(folder, 'hermes'), PALIMPSEST_DATA_DIR: join(folder, 'state') } };
}
