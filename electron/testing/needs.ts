import { chmodSync, copyFileSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { scratchFolder } from './scratch.ts';

/** What a CI machine cannot have at all, as the words that a `why` begins with, between bars. */
const excused = (process.env.PALIMPSEST_MAY_LACK ?? '').split('|').filter(Boolean);

/** True when a suite must skip for want of `found`. It says why, and in CI that is a failure. */
export function lacks(found: string | undefined, why: string): boolean {
  if (found) return false;
  if (process.env.CI && !excused.some((start) => why.startsWith(start)))
    throw new Error(`CI must not skip: ${why}`);
  console.warn(`Skipped: ${why}`);
  return true;
}

export function onPath(...programs: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
}

const referenceData = process.env.PALIMPSEST_REFERENCE_DATA;

export const lacksReferenceData = (): boolean =>
  lacks(referenceData, 'PALIMPSEST_REFERENCE_DATA does not name the folder of reference data');

export const referencePath = (...parts: string[]): string => join(referenceData ?? '', ...parts);

/** A writable copy of one of the plugin's own stores. */
export function copyReferenceStore(name: string, folder = scratchFolder()): string {
  const copy = join(folder, 'memory_store.db');
  copyFileSync(referencePath('stores', name), copy);
  chmodSync(copy, 0o600);
  return copy;
}

/** The two default models, as `<owner>/<name>/`. A test turns them on by passing this as PALIMPSEST_MODELS. */
export const testModels = process.env.PALIMPSEST_TEST_MODELS ?? '';

export const lacksModels = (): boolean =>
  lacks(testModels, 'PALIMPSEST_TEST_MODELS does not name a folder with the two default models');

/** A virtual environment with the real `hermes-agent` in it. */
export const hermesVenv = process.env.PALIMPSEST_HERMES_VENV ?? '';

export const lacksHermes = (): boolean =>
  lacks(hermesVenv, 'PALIMPSEST_HERMES_VENV does not name a virtual environment with hermes-agent');

/** A virtual environment with the real `lancedb` in it. */
export const lancedbVenv = process.env.PALIMPSEST_LANCEDB_VENV ?? '';

export const lacksLancedb = (): boolean =>
  lacks(lancedbVenv, 'PALIMPSEST_LANCEDB_VENV does not name a virtual environment with lancedb');
