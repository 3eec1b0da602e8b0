import { dirname } from 'node:path';
import type { PluginState, Profile } from '../../shared/hermes.ts';
import type { ProfileSetup, SetupOverview } from '../../shared/setup.ts';
import type { State } from '../platform/state.ts';
import { misreadsDbPath } from './agent-store.ts';
import { settingLocks } from './edit-settings.ts';
import { findRoot } from './homes.ts';
import { isOldProvider, isUnverified, pluginState } from './plugin-state.ts';
import { findProgram } from './program.ts';
import { readAttempt } from './setup-attempts.ts';
import { nextStep } from './steps.ts';
import { storeLocation } from './store-paths.ts';

function sharingWarnings(profile: Profile, places: Map<Profile, string>): string[] {
  const place = places.get(profile);
  const others = [...places.keys()].filter((other) => other !== profile && places.get(other) === place);
  if (others.length === 0) return [];
  const names = others.map(({ name }) => `"${name}"`).join(', ');
  return [`Shares ${place} with ${names}. What is edited or forgotten here changes there too.`];
}

/** The old provider reads config.yaml by itself, and knows few of its settings. */
function oldCopyWarnings(profile: Profile, plugin: PluginState): string[] {
  if (!isOldProvider(plugin) || plugin.state !== plugin.copy) return [];
  const { scope, dbPath } = profile.settings;
  return [
    scope !== 'profile' &&
      `This old copy ignores scope: until it is updated, the agent keeps every chat in ${dbPath}.`,
    misreadsDbPath(profile, plugin) &&
      `This old copy does not expand variables in db_path, so the agent's file is not in ${dirname(dbPath)}. Write the path out.`,
  ].filter((warning) => warning !== false);
}

/** Every profile's state and next step, from the disk alone. */
export function setupOverview(root: string, profiles: Profile[], state: State): SetupOverview {
  const program = findProgram(root);
  const places = new Map(profiles.map((profile) => [profile, storeLocation(profile)]));
  const describe = (profile: Profile): ProfileSetup => {
    const plugin = pluginState(profile, program);
    const step = nextStep(profile, plugin, program);
    return {
      profile,
      plugin,
      step,
      unverified: isUnverified(profile, plugin, program),
      mark: step && readAttempt(state, profile, step.kind),
      locks: settingLocks(profile),
      warnings: [
        ...profile.warnings,
        ...oldCopyWarnings(profile, plugin),
        ...sharingWarnings(profile, places),
      ],
    };
  };
  const unusualRoot = root !== findRoot({}, { ...process.env, HERMES_HOME: '' });
  return { root, unusualRoot, program, profiles: profiles.map(describe) };
}
