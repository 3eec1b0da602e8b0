import type { FailureData } from './failure.ts';
import type { PluginSettings, PluginState, Profile, StoreFile } from './hermes.ts';
import { LANCEDB } from './hermes.ts';

/** The settings that the Set-up page edits, with their keys in config.yaml. */
export const EDITABLE_KEYS = {
  scope: 'scope',
  autoExtract: 'auto_extract',
  cronWrites: 'cron_writes',
  recallIndicator: 'recall_indicator',
} as const;
export type EditableSetting = keyof typeof EDITABLE_KEYS;
export type SettingsChange = Partial<Pick<PluginSettings, EditableSetting>>;
export type SettingLocks = Partial<Record<EditableSetting, string>>;

export const STEP_LIMIT_MINUTES = 20;

export type StepKind = 'install' | 'update_hermes' | 'update_plugin' | 'select' | 'enable' | 'repair';

/** What to do next about a profile's plugin. */
export interface Step {
  kind: StepKind;
  /** As a person would type it. */
  command: string;
  /** Hermes will ask a question, which it does only in a terminal. */
  needsTerminal: boolean;
  /** The provider that the agent would stop using. */
  replaces: string | null;
}

export interface ProfileSetup {
  profile: Profile;
  plugin: PluginState;
  step: Step | null;
  /** Hermes was not found, so the plugin that looks missing may be bundled with it. */
  unverified: boolean;
  /** What came of this step so far. */
  mark: 'declined' | 'failed' | null;
  locks: SettingLocks;
  /** The profile's own, and those about its plugin and about files that it shares. */
  warnings: string[];
}

export interface SetupOverview {
  root: string;
  /** A terminal needs HERMES_HOME set to `root`, as it is not the usual folder. */
  unusualRoot: boolean;
  /** The `hermes` launcher, if one was found. */
  program: string | null;
  profiles: ProfileSetup[];
}

/** Exactly what will run, for the user to agree to. */
export interface Plan {
  steps: (Step & { profile: string; commands: string[] })[];
  /** Names this plan. A run is refused if the plan would now be another. */
  consent: string;
}

/** What one of Hermes's own commands says. */
export interface Check {
  command: string;
  output: string;
}

export interface StepOutcome {
  profile: string;
  /** `done` needs the disk, the exit code and `hermes memory status` to agree. */
  result: 'done' | 'failed' | 'cancelled' | 'timed_out';
  checks: Check[];
}

/** A run that is under way, for a window that was loaded since it began. */
export interface Running {
  job: string;
  /** Its profiles as they were at the start. */
  setups: ProfileSetup[];
  output: string;
}

export interface StoreCount {
  /** `ok`, `missing`, or the code of `problem`. */
  state: string;
  /** Null unless the file was read. */
  facts: number | null;
  /** Why it cannot be read, or cannot be written. */
  problem: FailureData | null;
}

export interface UsedStore extends StoreFile {
  /** When it was last written, in epoch milliseconds. */
  usedAt: number;
}

/** The stores that the agent reads come first, and of those the one last written. */
export const byUse = (a: UsedStore, b: UsedStore): number =>
  Number(b.inUse) - Number(a.inUse) || b.usedAt - a.usedAt;

export interface StoreSummary extends UsedStore, StoreCount {
  /** For people: "All chats", or the platform and the chat. */
  label: string;
  /** Other profiles that use this file. */
  sharedWith: string[];
}

/** A state in a few words, then what it means for the agent. */
export function describePlugin({ profile, plugin, step, unverified }: ProfileSetup): {
  title: string;
  detail: string;
} {
  if (step?.kind === 'repair') {
    const detail = 'The plugin’s files are there, but its set-up failed or was stopped, so it may not load.';
    return { title: 'Install unfinished', detail };
  }
  if (unverified) {
    const detail = 'So there is no telling whether the agent has the plugin, which may be bundled with it.';
    return { title: 'Hermes was not found', detail };
  }
  const named = (name: string): string => (plugin.version ? `${name} ${plugin.version}` : name);
  const old = 'It keeps no history and withholds nothing from recall.';
  const descriptions: Record<PluginState['state'], [string, string]> = {
    no_hermes: ['Hermes was not found', 'Install Hermes first, or say where it is.'],
    bad_config: ['Settings cannot be read', profile.problem?.message ?? ''],
    other_provider:
      profile.provider === LANCEDB
        ? [
            'Uses LanceDB',
            'Its facts are read through Hermes’s Python, and can be forgotten while the agent is stopped. It has no edit or history, and withholds nothing from recall.',
          ]
        : [`Uses ${profile.provider}`, 'The agent keeps its facts with another provider.'],
    not_selected: ['No memory provider', 'The agent keeps only its notes, and stores no facts.'],
    missing: [
      'Plugin missing',
      'The config names holographic, but it is not installed. The agent has no facts.',
    ],
    disabled: ['Plugin disabled', 'It is installed but listed in plugins.disabled. The agent has no facts.'],
    bundled: [
      named('Bundled copy'),
      'This provider keeps no history, withholds nothing from recall, and overrides a newer one.',
    ],
    interim: [named("Nous's interim copy"), `The old provider, moved out of Hermes. ${old}`],
    catalog: [named('Catalog copy'), step ? 'A newer release is in the catalog.' : 'Installed and selected.'],
    custom: [named('Custom copy'), 'Installed from outside the catalog, so its updates are up to you.'],
  };
  const [title, detail] = descriptions[plugin.state];
  return { title, detail };
}
