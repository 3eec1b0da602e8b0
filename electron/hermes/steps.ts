import { join } from 'node:path';
import type { PluginState, Profile } from '../../shared/hermes.ts';
import type { Step, StepKind } from '../../shared/setup.ts';
import { State } from '../platform/state.ts';
import { isMapping, valueAt } from './config.ts';
import { readJsonHint } from './files.ts';
import { findRoot } from './homes.ts';
import { isAtLeast, versionIn } from './plugin-state.ts';
import { PLUGIN } from './profile.ts';
import { codeFolders } from './program.ts';
import { isUnfinished } from './setup-attempts.ts';

/** The catalog has offered at least this, for when no copy of it is on disk. */
const KNOWN_CATALOG_VERSION = '0.16.1';

const STEP_ARGS: Record<StepKind, string[]> = {
  install: ['plugins', 'install', PLUGIN],
  update_hermes: ['update'],
  update_plugin: ['plugins', 'update', PLUGIN],
  select: ['config', 'set', 'memory.provider', PLUGIN],
  enable: ['plugins', 'enable', PLUGIN],
  repair: ['plugins', 'install', PLUGIN, '--force'],
};

/** `-p` is given even for `default`: without it Hermes follows `active_profile`. Its own update is for all. */
export const stepArgs = (kind: StepKind, profile: string): string[] =>
  kind === 'update_hermes' ? STEP_ARGS[kind] : ['-p', profile, ...STEP_ARGS[kind]];

/** A command for a terminal, where Hermes would otherwise work on another home. */
export function inHome(root: string, command: string): string {
  if (root === findRoot({})) return command;
  if (process.platform === 'win32')
    return `$env:HERMES_HOME='${root.replaceAll("'", "''")}'; ${command.replace(/^"/, '& "')}`;
  const quoted = /^[\w/.-]+$/.test(root) ? root : `'${root.replaceAll("'", "'\\''")}'`;
  return `HERMES_HOME=${quoted} ${command}`;
}

/** The release that `plugins update` would move to, by Hermes's cached catalog or else its shipped one. */
function catalogVersion(profile: Profile, program: string | null): string {
  const cached = readJsonHint(join(profile.home, 'cache', 'plugin-catalog.json'));
  const entries: unknown[] = [isMapping(cached) ? Object.values(cached) : cached].flat(2);
  const version = valueAt(
    entries.find((entry) => valueAt(entry, ['name']) === PLUGIN),
    ['version'],
  );
  if (typeof version === 'string' && version) return version;
  const shipped = codeFolders(profile.root, program).map((code) =>
    versionIn(join(code, 'plugin-catalog', `${PLUGIN}.yaml`)),
  );
  return shipped.find(Boolean) ?? KNOWN_CATALOG_VERSION;
}

function nextKind(profile: Profile, plugin: PluginState, program: string | null): StepKind | null {
  switch (plugin.state) {
    case 'no_hermes':
    case 'missing':
    case 'not_selected':
    case 'other_provider':
      return plugin.copy ? 'select' : 'install';
    case 'disabled':
      return 'enable';
    case 'bundled':
      return 'update_hermes';
    case 'interim':
      return 'update_plugin';
    case 'catalog':
      return isAtLeast(plugin.version, catalogVersion(profile, program)) ? null : 'update_plugin';
    case 'custom':
    case 'bad_config':
      return null;
  }
}

export function nextStep(profile: Profile, plugin: PluginState, program: string | null): Step | null {
  const broken = plugin.copy === 'catalog' && !profile.problem && isUnfinished(new State(), profile);
  const kind = broken ? 'repair' : nextKind(profile, plugin, program);
  return (
    kind && {
      kind,
      command: inHome(profile.root, ['hermes', ...stepArgs(kind, profile.name)].join(' ')),
      // Leaving the interim copy adds a Python dependency, and no flag can agree to that.
      needsTerminal: plugin.state === 'interim',
      replaces: plugin.state === 'other_provider' ? profile.provider : null,
    }
  );
}

/** Whether the disk shows what the step was for. */
export function isStepDone(
  kind: StepKind,
  profile: Profile,
  plugin: PluginState,
  program: string | null,
): boolean {
  if (profile.provider !== PLUGIN || profile.problem) return false;
  // An update that takes the bundled copy away has worked, even if the plugin is now to be installed.
  if (kind === 'update_hermes') return plugin.copy !== 'bundled';
  if (kind === 'select') return plugin.copy !== null;
  return plugin.state === plugin.copy && nextKind(profile, plugin, program) !== kind;
}
