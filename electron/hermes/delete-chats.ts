// Has Hermes itself delete whole chats and compact its state.db. It exits with 0 whatever happens, so the file is asked.

import { statSync } from 'node:fs';
import { Failure } from '../../shared/failure.ts';
import type { Profile } from '../../shared/hermes.ts';
import type { Work } from '../platform/jobs.ts';
import { findProgram } from './program.ts';
import { isInUse } from './redact/scrub.ts';
import { runHermes } from './run-hermes.ts';
import { readStateDb, stateDbPath } from './state-db.ts';

const DELETE_LIMIT_MS = 2 * 60_000;
const COMPACT_LIMIT_MS = 30 * 60_000;
/** Hermes compacts under one lock. Up to this size that is well within the 10 s for which its gateway waits. */
const COMPACTED_IN_USE_BYTES = 32 * 1024 * 1024;

export interface Deleted {
  count: number;
  problems: string[];
}

function requireProgram({ root }: Profile): string {
  const program = findProgram(root);
  if (program) return program;
  throw new Failure(
    'missing',
    'The hermes program was not found. Locate it in Set-up, or set PALIMPSEST_HERMES. Nothing was deleted.',
  );
}

/** It stops at the first chat that Hermes leaves, and compacts the file all the same. */
export async function deleteChats(profile: Profile, ids: string[], { progress }: Work): Promise<Deleted> {
  const hermes = { program: requireProgram(profile), root: profile.root };
  const path = stateDbPath(profile.home);
  const name = profile.home === profile.root ? 'default' : profile.name;
  const isThere = (id: string): boolean =>
    readStateDb(path, (db) => db.prepare('SELECT 1 FROM sessions WHERE id = ?').get(id) !== undefined);
  // Its output is never passed on, as it could quote a chat.
  const succeeds = async (limitMs: number, ...args: string[]): Promise<boolean> => {
    const { exitCode, output } = await runHermes(hermes, ['-p', name, 'sessions', ...args], { limitMs });
    return exitCode === 0 && !/^Error\b/m.test(output);
  };

  const deleted: Deleted = { count: 0, problems: [] };
  for (const [done, id] of ids.entries()) {
    progress?.({ label: 'Hermes is deleting the chats', done, total: ids.length });
    // Hermes takes an id that it does not have for the start of another's.
    if (isThere(id))
      await succeeds(DELETE_LIMIT_MS, 'delete', '--yes', ...(id.startsWith('-') ? ['--'] : []), id);
    if (isThere(id)) {
      deleted.problems.push(
        `Hermes did not delete chat ${id}, so it and those after it were left. It may be in the middle of a turn.`,
      );
      break;
    }
    deleted.count++;
  }

  progress?.({ label: 'Hermes is compacting the file', done: 0 });
  const pending = (why: string): number => deleted.problems.push(`Deleted bytes remain in the file. ${why}`);
  if (statSync(path).size > COMPACTED_IN_USE_BYTES && isInUse(path))
    pending('Compacting it would keep the agent waiting too long. Quit Hermes and do this again.');
  else if (!(await succeeds(COMPACT_LIMIT_MS, 'optimize')))
    pending('Hermes did not compact it. Quit Hermes and do this again.');
  return deleted;
}
