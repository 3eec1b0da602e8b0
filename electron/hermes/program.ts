import { accessSync, constants } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { Failure } from '../../shared/failure.ts';
import { State, type StateFile } from '../platform/state.ts';
import { canonicalPath, expandTilde, isFile, isFolder, namesIn, readHint } from './files.ts';

/** A `hermes` that the user picked, for an install in a place that we do not know. */
const chosenProgram: StateFile<{ path: string | null }> = {
  name: 'hermes-program',
  version: 1,
  schema: z.object({ path: z.string().nullable().default(null) }),
};

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isAbsolute(path) && isFile(path);
  } catch {
    return false;
  }
}

export function chooseProgram(state: State, written: string | null): void {
  const path = written && expandTilde(written.trim());
  if (path !== null && !(isProgram(path) && /^hermes(\.exe|\.cmd|\.bat)?$/i.test(basename(path)))) {
    throw new Failure(
      'invalid',
      `${path} is not the hermes program. Give its full path, ending in "hermes".`,
    );
  }
  state.update(chosenProgram, (data) => {
    data.path = path;
  });
}

/** Where installers put the launcher. A desktop launch has little or no PATH. */
function usualFolders(root: string, env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'win32') {
    const aliases = join(env.LOCALAPPDATA ?? '', 'Microsoft', 'WindowsApps');
    return [join(root, 'bin'), join(root, 'hermes-agent', 'venv', 'Scripts'), aliases];
  }
  const bundles = ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
    ['Hermes.app', 'Hermes Agent.app'].map((app) =>
      join(folder, app, 'Contents/Resources/agent-payload/bin'),
    ),
  );
  const local = [join(homedir(), '.local', 'bin'), join(root, 'hermes-agent', 'venv', 'bin')];
  return [...local, ...bundles, '/opt/homebrew/bin', '/usr/local/bin'];
}

/** The `hermes` launcher: PALIMPSEST_HERMES, the user's choice, PATH, then the usual places. */
export function findProgram(root: string, env: NodeJS.ProcessEnv = process.env): string | null {
  if (env.PALIMPSEST_HERMES) return isProgram(env.PALIMPSEST_HERMES) ? env.PALIMPSEST_HERMES : null;
  const names = process.platform === 'win32' ? ['hermes.exe', 'hermes.cmd', 'hermes.bat'] : ['hermes'];
  const folders = [...(env.PATH ?? '').split(delimiter), ...usualFolders(root, env)];
  const candidates = [
    new State().read(chosenProgram).path ?? '',
    ...folders.flatMap((folder) => names.map((name) => join(folder, name))),
  ];
  return candidates.find(isProgram) ?? null;
}

function sitePackages(prefix: string): string[] {
  const lib = join(prefix, 'lib');
  const pythons = namesIn(lib).filter((name) => name.startsWith('python'));
  return [...pythons.map((name) => join(lib, name, 'site-packages')), join(prefix, 'Lib', 'site-packages')];
}

/** The launcher may be a link or a wrapper script; either leads to the environment that it runs. */
function installPrefixes(program: string): string[] {
  const real = canonicalPath(program);
  const script = readHint(real)?.slice(0, 4_096) ?? '';
  const named = script.startsWith('#!') ? script.matchAll(/(\/[^\n"'!]*?)\/bin\/(?:python|hermes)/g) : [];
  return [dirname(dirname(real)), ...[...named].map((match) => match[1] ?? '')];
}

/** The interpreters that Hermes may run on, likeliest first. */
export function findPythons(root: string): string[] {
  const program = findProgram(root);
  const [beside = '', ...named] = program ? installPrefixes(program) : [];
  const names = process.platform === 'win32' ? ['Scripts/python.exe'] : ['bin/python3', 'bin/python'];
  const checkouts = ['venv', '.venv'].map((name) => join(root, 'hermes-agent', name));
  return [...new Set([...named, beside, ...checkouts])].flatMap(
    (prefix) => names.map((name) => join(prefix, name)).find(isProgram) ?? [],
  );
}

/** The folders that may hold Hermes's code and its Python packages, likeliest first. */
export function codeFolders(root: string, program: string | null): string[] {
  const near = (program ? installPrefixes(program) : []).flatMap((prefix) => [
    ...sitePackages(prefix),
    dirname(prefix),
    join(prefix, 'hermes-agent'),
  ]);
  const own = near.some((folder) => isFolder(join(folder, 'hermes_cli')));
  return (own ? near : [...near, join(root, 'hermes-agent')]).filter(isFolder);
}

/** The Python that Hermes runs on. */
export function findPython(root: string): string | null {
  const program = findProgram(root);
  const prefixes = [
    ...(program ? installPrefixes(program) : []).reverse(),
    join(root, 'hermes-agent', 'venv'),
  ];
  const names = ['bin/python', 'bin/python3', 'Scripts/python.exe'];
  return prefixes.flatMap((prefix) => names.map((name) => join(prefix, name))).find(isProgram) ?? null;
}
