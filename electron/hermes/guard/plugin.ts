// Puts the guard's plugin in a profile, and takes it out again.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import { writeAtomically } from '../../platform/atomic-write.ts';
import { makeFolder } from '../../platform/owner.ts';
import { configPath, readConfigText } from '../config.ts';
import { saveConfig } from '../edit-settings.ts';
import { isFolder } from '../files.ts';
import { withListed, withoutListed } from './plugin-lists.ts';
import { GUARD, guardFolder, type Launch, optionsPath, SHIPPED_FILES, shippedPath } from './status.ts';

/** Works out the new config.yaml, and returns the step that saves it. */
function configChange({ home }: Profile, change: (text: string, path: string) => string): () => void {
  const path = configPath(home);
  const before = readConfigText(path);
  const after = change(before, path);
  if (after === before) return () => {};
  if (existsSync(join(home, '.managed')))
    throw new Failure(
      'refused',
      `A package manager writes this config. Change plugins.enabled there, for ${GUARD}.`,
    );
  return () => saveConfig(path, after);
}

/** Refuses where it cannot be installed. It writes nothing. */
export function checkInstall(profile: Profile): () => void {
  if (!isFolder(profile.home)) throw new Failure('missing', `There is no Hermes home at ${profile.home}.`);
  return configChange(profile, (text, path) =>
    withListed(withoutListed(text, path, 'disabled', GUARD), path, 'enabled', GUARD),
  );
}

function inFolder(folder: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall || code === 'ENOSPC') throw error;
    throw new Failure('read_only', `${folder} cannot be written (${code}). Check its permissions.`);
  }
}

export function writePlugin(profile: Profile, launch: Launch): void {
  const enable = checkInstall(profile);
  const folder = guardFolder(profile);
  const isNew = !existsSync(folder);
  try {
    inFolder(folder, () => {
      makeFolder(folder);
      writeAtomically(join(folder, 'launch.json'), `${JSON.stringify(launch, null, 2)}\n`);
      for (const name of SHIPPED_FILES) writeAtomically(join(folder, name), readFileSync(shippedPath(name)));
      rmSync(join(folder, 'status.json'), { force: true });
    });
    enable();
  } catch (error) {
    if (isNew && existsSync(folder)) rmSync(folder, { recursive: true });
    throw error;
  }
}

export function writeOptions(profile: Profile, options: { recall: boolean }): void {
  inFolder(guardFolder(profile), () => writeAtomically(optionsPath(profile), `${JSON.stringify(options)}\n`));
}

export function removePlugin(profile: Profile): void {
  configChange(profile, (text, path) => withoutListed(text, path, 'enabled', GUARD))();
  const folder = guardFolder(profile);
  inFolder(folder, () => rmSync(folder, { recursive: true, force: true }));
}
