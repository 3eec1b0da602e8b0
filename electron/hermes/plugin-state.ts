import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { PluginCopy, PluginState, PluginStateName, Profile } from '../../shared/hermes.ts';
import { configPath, valueAt } from './config.ts';
import { isFile, isFolder, namesIn, readHint, readJsonHint } from './files.ts';
import { PLUGIN } from './profile.ts';
import { codeFolders, findProgram } from './program.ts';

interface Found {
  copy: PluginCopy;
  version: string | null;
}

export const versionIn = (yamlFile: string): string | null =>
  /^version:\s*["']?([\w.+-]+)/m.exec(readHint(yamlFile) ?? '')?.[1] ?? null;

function bundledCopy(code: string[]): Found | undefined {
  const folder = code
    .map((tree) => join(tree, 'plugins', 'memory', PLUGIN))
    .find((candidate) => isFile(join(candidate, '__init__.py')));
  return folder ? { copy: 'bundled', version: versionIn(join(folder, 'plugin.yaml')) } : undefined;
}

function installedCopy(home: string): Found | undefined {
  const folder = join(home, 'plugins', PLUGIN);
  if (!isFolder(folder) || namesIn(folder).length === 0) return undefined;
  const record = valueAt(readJsonHint(join(home, 'plugins', '.install-metadata.json')), [PLUGIN]);
  const source = String(valueAt(record, ['source'])).toLowerCase();
  const from = (owner: string): boolean =>
    new RegExp(`(^|[/:])${owner}/hermes-plugin-holographic(\\.git)?($|[/#@])`).test(source);
  const listed = valueAt(record, ['catalog']) ?? valueAt(record, ['catalog_name']);
  // Hermes may add a catalog record to the interim copy without changing its code, so the source decides.
  const copy = from('nousresearch') ? 'interim' : from('itpartypattaya') && listed ? 'catalog' : 'custom';
  return { copy, version: versionIn(join(folder, 'plugin.yaml')) };
}

function pipCopy(code: string[]): Found | undefined {
  const provides = new RegExp(`\\[hermes_agent\\.memory_providers\\][^[]*^${PLUGIN}\\s*=`, 'm');
  for (const folder of code) {
    const found = namesIn(folder)
      .filter((name) => /holographic.*\.dist-info$/i.test(name))
      .find((name) => provides.test(readHint(join(folder, name, 'entry_points.txt')) ?? ''));
    if (found) return { copy: 'custom', version: /-([^-]+)\.dist-info$/.exec(found)?.[1] ?? null };
  }
  return undefined;
}

function stateName(profile: Profile, found: Found | undefined, program: string | null): PluginStateName {
  if (profile.problem) return 'bad_config';
  if (profile.provider === null) {
    return program || found || existsSync(configPath(profile.home)) ? 'not_selected' : 'no_hermes';
  }
  if (profile.provider !== PLUGIN) return 'other_provider';
  if (!found) return 'missing';
  return profile.pluginDisabled && found.copy !== 'bundled' ? 'disabled' : found.copy;
}

/** Read from the disk alone: Hermes is not run. */
export function pluginState(
  profile: Profile,
  program: string | null = findProgram(profile.root),
): PluginState {
  const code = codeFolders(profile.root, program);
  // A bundled copy shadows any other.
  const found = bundledCopy(code) ?? installedCopy(profile.home) ?? pipCopy(code);
  return {
    state: stateName(profile, found, program),
    copy: found?.copy ?? null,
    version: found?.version ?? null,
  };
}

/** With no Hermes in sight, a plugin that looks missing may be bundled with one that we did not find. */
export const isUnverified = (profile: Profile, plugin: PluginState, program: string | null): boolean =>
  plugin.state === 'missing' && program === null && codeFolders(profile.root, null).length === 0;

/** False when the version is unknown. */
export function isAtLeast(version: string | null, least: string): boolean {
  const release = /^v?(\d+(?:\.\d+)*)/.exec(version ?? '')?.[1];
  return release !== undefined && release.localeCompare(least, 'en', { numeric: true }) >= 0;
}

/** The bundled provider, or Nous's copy of it. */
export const isOldProvider = ({ copy }: PluginState): boolean => copy === 'bundled' || copy === 'interim';

/** One merge locks releases 0.12 to 0.18 out of the file. */
export const canMerge = (plugin: PluginState): boolean =>
  !isOldProvider(plugin) && isAtLeast(plugin.version, '0.19');
