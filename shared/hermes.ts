import type { FailureData } from './failure.ts';

/** `memory.provider` of an agent that keeps its facts in a LanceDB table. */
export const LANCEDB = 'lancedb';

export const SCOPES = ['profile', 'user', 'chat', 'thread'] as const;
export type StoreScope = (typeof SCOPES)[number];

/** `plugins.hermes-memory-store` of config.yaml, with the plugin's defaults. */
export interface PluginSettings {
  /** Absolute, with symlinks resolved. */
  dbPath: string;
  /** As written it is relative, so the agent's file depends on where the agent was started. */
  dbPathIsRelative: boolean;
  scope: StoreScope;
  defaultTrust: number;
  minTrust: number;
  /** In days; 0 is off. */
  decayHalfLife: number;
  hrrDim: number;
  minCoverage: number;
  repeatTurns: number;
  /** 0 is no budget. */
  maxTokens: number;
  autoExtract: boolean;
  mirrorMemoryWrites: boolean;
  cronWrites: boolean;
  recallIndicator: boolean;
  recallSource: 'off' | 'short';
  recallHistory: boolean;
  absoluteDates: boolean;
}

/** How Hermes uses MEMORY.md and USER.md. Limits count code points. */
export interface NotesSettings {
  memoryEnabled: boolean;
  userEnabled: boolean;
  memoryCharLimit: number;
  userCharLimit: number;
}

export interface Profile {
  name: string;
  /** The profile's own folder. */
  home: string;
  /** The home of `default`, which holds the other profiles. */
  root: string;
  /** `memory.provider`; null for none. */
  provider: string | null;
  /** The zone in which the plugin counts days: UTC unless one is set. */
  timezone: string;
  settings: PluginSettings;
  notes: NotesSettings;
  /** `plugins.disabled` names the plugin. */
  pluginDisabled: boolean;
  /** Hermes may install a missing provider by itself. */
  lazyInstalls: boolean;
  /** Why the settings cannot be trusted. Those that could not be read hold defaults: do not write by them. */
  problem: FailureData | null;
  /** Settings that work, though perhaps not as their author meant. */
  warnings: string[];
}

/** Who is talking, which picks the store when the scope is not `profile`. */
export interface Identity {
  platform?: string;
  chat?: string;
  thread?: string;
  user?: string;
}

export interface StoreFile {
  /** With symlinks resolved. */
  path: string;
  kind: StoreScope;
  /** The file's name without `.db`, such as `telegram-42`; null for the profile's own store. */
  key: string | null;
  exists: boolean;
  /** The agent reads this file under the present scope. */
  inUse: boolean;
}

/** Where the plugin's code came from. */
export type PluginCopy = 'bundled' | 'interim' | 'catalog' | 'custom';

export type PluginStateName =
  PluginCopy | 'no_hermes' | 'bad_config' | 'other_provider' | 'not_selected' | 'missing' | 'disabled';

export interface PluginState {
  /** A copy's name when the agent runs that copy; otherwise why it runs none. */
  state: PluginStateName;
  /** The copy that Hermes would load, selected or not. */
  copy: PluginCopy | null;
  version: string | null;
}
