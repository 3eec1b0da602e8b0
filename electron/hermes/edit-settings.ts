import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Failure, isFailure } from '../../shared/failure.ts';
import type { Profile } from '../../shared/hermes.ts';
import {
  EDITABLE_KEYS,
  type EditableSetting,
  type SettingLocks,
  type SettingsChange,
} from '../../shared/setup.ts';
import { writeAtomically } from '../platform/atomic-write.ts';
import { makeFolder } from '../platform/owner.ts';
import {
  configPath,
  parseConfig,
  profileEnvironment,
  readConfig,
  readConfigText,
  readManagedConfig,
  valueAt,
} from './config.ts';
import { setYamlValue } from './edit-yaml.ts';
import { canonicalPath } from './files.ts';
import { PLUGIN } from './profile.ts';
import { SETTINGS_KEYS } from './settings.ts';

const EDITABLE = Object.keys(EDITABLE_KEYS) as EditableSetting[];
const keysOf = (setting: EditableSetting): string[] => [...SETTINGS_KEYS, EDITABLE_KEYS[setting]];
const lockAll = (why: string): SettingLocks => Object.fromEntries(EDITABLE.map((setting) => [setting, why]));

/** The settings that we must leave alone, each with the reason. */
export function settingLocks({ home }: Profile): SettingLocks {
  if (existsSync(join(home, '.managed')))
    return lockAll('A package manager writes this config. Change it there.');
  let values: unknown;
  try {
    values = readConfig(home);
  } catch (error) {
    if (isFailure(error)) return lockAll('Correct config.yaml first.');
    throw error;
  }
  const managed = readManagedConfig(profileEnvironment(home, process.env));
  const locks: SettingLocks = {};
  for (const setting of EDITABLE) {
    const variable = /\$\{[^}]+\}/.exec(String(valueAt(values, keysOf(setting))))?.[0];
    if (valueAt(managed, keysOf(setting)) != null) locks[setting] = 'An administrator has set this.';
    else if (variable) locks[setting] = `This comes from ${variable}. Change that variable instead.`;
  }
  return locks;
}

export function saveConfig(path: string, text: string): void {
  try {
    // A rename would get past a file that its owner made read-only.
    if (existsSync(path)) accessSync(path, constants.W_OK);
    makeFolder(dirname(path));
    writeAtomically(canonicalPath(path), text);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (!['EACCES', 'EPERM', 'EROFS', 'EBUSY'].includes(code)) throw error;
    throw new Failure('read_only', `${path} cannot be written (${code}). Check its permissions.`);
  }
}

/** Saves all of the change or none of it. Every other byte of config.yaml stays. */
export function editSettings(profile: Profile, change: SettingsChange): void {
  const path = configPath(profile.home);
  const before = readConfigText(path);
  const locks = settingLocks(profile);
  let text = before;
  for (const setting of EDITABLE) {
    const value = change[setting];
    if (value === undefined) continue;
    text = setYamlValue(text, path, keysOf(setting), value);
    if (locks[setting]) throw new Failure('refused', `${EDITABLE_KEYS[setting]}: ${locks[setting]}`);
  }
  if (text !== before) saveConfig(path, text);
}

/**
 * `hermes config set` prints the file again without its comments. If selecting the plugin is all that
 * it did, this puts back the text from `before` with that one change.
 */
export function restoreComments(home: string, before: string): void {
  const path = configPath(home);
  try {
    const kept = setYamlValue(before, path, ['memory', 'provider'], PLUGIN);
    const same = isDeepStrictEqual(parseConfig(kept, path).values, readConfig(home));
    if (same && kept !== readConfigText(path)) saveConfig(path, kept);
  } catch (error) {
    // What Hermes wrote is valid, so it may stand.
    if (!isFailure(error)) throw error;
  }
}
