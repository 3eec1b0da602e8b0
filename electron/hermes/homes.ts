import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { Failure } from '../../shared/failure.ts';
import { expandTilde, isFolder, namesIn, readHint } from './files.ts';

const DEFAULT_PROFILE = 'default';
const PROFILE_NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/;
/** Newer releases list a folder only if it has one of the first six; older ones list any, so memory counts too. */
const PROFILE_MARKS = [
  'config.yaml',
  '.env',
  'SOUL.md',
  'profile.yaml',
  'auth.json',
  'state.db',
  'memory_store.db',
  'memories/MEMORY.md',
  'memories/USER.md',
];

/** The `--home` and `--profile` options. */
export interface HomeOptions {
  home?: string;
  profile?: string;
}

function platformDefault(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string {
  const suffix = env.HERMES_DATA_DIR_SUFFIX?.trim() ?? '';
  if (platform !== 'win32') return join(homedir(), `.hermes${suffix}`);
  return join(env.LOCALAPPDATA?.trim() || join(homedir(), 'AppData', 'Local'), `hermes${suffix}`);
}

function expandVariables(path: string, env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string {
  const expanded = path.replace(/\$(?:\{(\w+)\}|(\w+))/g, (all, braced, bare) => env[braced ?? bare] ?? all);
  return platform === 'win32' ? expanded.replace(/%(\w+)%/g, (all, name) => env[name] ?? all) : expanded;
}

/** The folder that we were pointed at: the root, or one profile's home. */
function namedHome(options: HomeOptions, env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string {
  const named = options.home?.trim() || expandVariables(env.HERMES_HOME?.trim() ?? '', env, platform);
  return resolve(named ? expandTilde(named) : platformDefault(env, platform));
}

const isProfileHome = (home: string): boolean => basename(dirname(home)) === 'profiles';

/** The Hermes root, which need not exist. */
export function findRoot(
  options: HomeOptions = {},
  env: NodeJS.ProcessEnv = process.env,
  platform: NodeJS.Platform = process.platform,
): string {
  const home = namedHome(options, env, platform);
  return isProfileHome(home) ? dirname(dirname(home)) : home;
}

export const profileHome = (root: string, name: string): string =>
  name === DEFAULT_PROFILE ? root : join(root, 'profiles', name);

/** Whether the name may be opened. A folder too bare to be listed still may. */
function hasProfile(root: string, name: string): boolean {
  if (name === DEFAULT_PROFILE) return true;
  if (!PROFILE_NAME.test(name) || existsSync(join(root, 'profiles', '.deleted', name))) return false;
  return isFolder(profileHome(root, name));
}

/** Profile names, `default` first. It is always there, even in an empty folder. */
export function listProfiles(root: string): string[] {
  const named = namesIn(join(root, 'profiles')).filter(
    (name) =>
      name !== DEFAULT_PROFILE &&
      hasProfile(root, name) &&
      PROFILE_MARKS.some((mark) => existsSync(join(profileHome(root, name), mark))),
  );
  return [DEFAULT_PROFILE, ...named];
}

export function requireProfile(root: string, name: string): string {
  if (hasProfile(root, name)) return name;
  const known = listProfiles(root).join(', ');
  throw new Failure('not_found', `${root} has no profile named "${name}". Its profiles: ${known}.`);
}

/** The profile that Hermes would run: the option, a profile's home, `active_profile`, then `default`. */
export function selectedProfile(options: HomeOptions = {}, env: NodeJS.ProcessEnv = process.env): string {
  const root = findRoot(options, env);
  if (options.profile !== undefined) return requireProfile(root, options.profile.trim().toLowerCase());
  const home = namedHome(options, env, process.platform);
  if (isProfileHome(home)) return requireProfile(root, basename(home));
  const file = join(root, 'active_profile');
  const active = readHint(file)?.trim().toLowerCase() || DEFAULT_PROFILE;
  if (hasProfile(root, active)) return active;
  throw new Failure(
    'not_found',
    `${file} names a profile that does not exist. Choose one with --profile: ${listProfiles(root).join(', ')}.`,
  );
}
