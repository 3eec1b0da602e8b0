// Tells the dreaming plugin of a rejection, through its own script. Only that writes its files.

import { Failure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { findPython } from '../program.ts';
import { runHermes } from '../run-hermes.ts';
import { findRejectScript, readDreamSettings } from './files.ts';
import { readPairs, readRejections } from './night.ts';

const LIMIT_MS = 30_000;

/** Takes a rejection back. */
export type Lift = () => Promise<void>;

/** It fails unless `tookEffect` afterwards. The script's output quotes the text, so it is never shown. */
async function run(profile: Profile, args: string[], tookEffect: () => boolean): Promise<void> {
  const script = findRejectScript(profile.home);
  if (!script || tookEffect()) return;
  const failed = (why: string): Failure => new Failure('unsupported', why);
  const program = findPython(profile.root);
  if (!program) throw failed(`Hermes's Python was not found to run ${script}. Locate Hermes in Set-up.`);
  const { ended, exitCode } = await runHermes({ program, root: profile.home }, ['-B', script, ...args], {
    limitMs: LIMIT_MS,
  });
  if (tookEffect()) return;
  if (ended === 'timed_out') throw failed(`${script} did not finish in ${LIMIT_MS / 1000} seconds.`);
  if (exitCode === null) throw failed(`${script} could not be run.`);
  throw failed(
    exitCode === 0 ? `${script} ran, but its list is unchanged.` : `${script} failed with code ${exitCode}.`,
  );
}

/** Undefined if there was nothing to do: it is not installed, or has been told already. */
export async function rejectFact(
  profile: Profile,
  { factId, content }: { factId: number; content: string },
  reason: string,
): Promise<Lift | undefined> {
  if (!findRejectScript(profile.home)) return undefined;
  const settings = readDreamSettings(profile.home);
  const key = (): string | undefined => readRejections(settings)(content);
  if (key()) return undefined;
  // Joined to its option, no text can be taken for another. No argument can hold a NUL.
  const args = [String(factId), `--content=${content.replaceAll('\0', ' ')}`, `--reason=${reason}`];
  await run(profile, args, () => key() !== undefined);
  return () => run(profile, [`--undo=${key()}`], () => key() === undefined);
}

/** Answers its question `id`, such as D-17: the two facts are different. */
export async function rejectMerge(profile: Profile, id: string): Promise<Lift> {
  const settings = readDreamSettings(profile.home);
  const status = (): string | undefined => readPairs(settings)[id]?.status;
  await run(profile, [`--not-duplicates=${id}`], () => status() !== 'open');
  return () => run(profile, [`--undo=${id}`], () => status() !== 'declined');
}
