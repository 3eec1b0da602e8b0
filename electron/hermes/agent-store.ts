// Whether the store that a profile's config leads to is one that its agent really reads.
import { existsSync } from 'node:fs';
import type { PluginState, Profile } from '../../shared/hermes.ts';
import type { State } from '../platform/state.ts';
import { readConfig, valueAt } from './config.ts';
import { isOldProvider, isUnverified, pluginState } from './plugin-state.ts';
import { PLUGIN } from './profile.ts';
import { findProgram } from './program.ts';
import { SETTINGS_KEYS } from './settings.ts';
import { isUnfinished, readAttempt } from './setup-attempts.ts';
import { stateDbPath } from './state-db.ts';

/** The old provider reads config.yaml by itself, and expands no variable in it but HERMES_HOME. */
export function misreadsDbPath(profile: Profile, plugin: PluginState): boolean {
  if (!isOldProvider(plugin)) return false;
  return /\$\{(?!HERMES_HOME\})/.test(
    String(valueAt(readConfig(profile.home), [...SETTINGS_KEYS, 'db_path'])),
  );
}

/**
 * No Hermes is installed or has ever run here, and nothing would keep one from installing the plugin as it
 * first starts. Until then the only agent can be one on our own tools, and those read the store.
 */
const awaitsHermes = (profile: Profile, program: string | null, state: State): boolean =>
  program === null &&
  !existsSync(stateDbPath(profile.home)) &&
  profile.lazyInstalls &&
  !profile.pluginDisabled &&
  readAttempt(state, profile, 'install') === null;

/** Why the agent may not recall from `db_path` in every chat, if so. */
export function whyStoreIsUnread(profile: Profile, state: State): string | null {
  const { problem, provider, settings } = profile;
  if (problem) return problem.message;
  if (provider === null) return `The agent reads no fact store, as memory.provider is not set to ${PLUGIN}.`;
  if (provider !== PLUGIN) return `The agent uses another memory provider (${provider}), not the fact store.`;
  if (settings.scope !== 'profile') {
    return `The plugin's scope is one store for each ${settings.scope}, while a note is for all of them.`;
  }
  if (settings.dbPathIsRelative) {
    return 'db_path is relative, so the agent may read another file. Begin it with $HERMES_HOME/.';
  }
  const program = findProgram(profile.root);
  const plugin = pluginState(profile, program);
  if (plugin.state === 'disabled') return 'The plugin is turned off in plugins.disabled.';
  // A lazy install is only a promise: it fails offline, and the agent then runs without its facts.
  if (plugin.state === 'missing' && !awaitsHermes(profile, program, state)) {
    return isUnverified(profile, plugin, program)
      ? 'The plugin is not installed in this home, and Hermes, which may bundle it, was not found. Locate it in Set-up.'
      : 'The plugin is not installed, so the agent reads no fact store.';
  }
  if (plugin.copy === 'catalog' && isUnfinished(state, profile))
    return "The plugin's install is unfinished, so the agent may read no fact store.";
  return misreadsDbPath(profile, plugin)
    ? 'The old provider does not expand the variable in db_path, so the agent reads another file.'
    : null;
}
