import { isAbsolute, resolve } from 'node:path';
import { type NotesSettings, type PluginSettings, SCOPES } from '../../shared/hermes.ts';
import { isMapping, type Lookup } from './config.ts';
import { canonicalPath, expandTilde } from './files.ts';

export const SETTINGS_KEYS = ['plugins', 'hermes-memory-store'] as const;

/** What was wrong with a config. Entries name the key and never its value, which could be a secret. */
export interface Complaints {
  problems: string[];
  warnings: string[];
}

const wordOf = (value: unknown): string =>
  typeof value === 'object' ? '?' : String(value).trim().toLowerCase();

export function switchOf(value: unknown): boolean | undefined {
  if (['true', 'yes', 'on', '1'].includes(wordOf(value))) return true;
  return ['false', 'no', 'off', '0'].includes(wordOf(value)) ? false : undefined;
}

/** Typed reads of one section. A bad value is noted, and its default returned. */
export class Section {
  readonly #lookup: Lookup;
  readonly #keys: readonly string[];
  readonly #complaints: Complaints;

  constructor(lookup: Lookup, keys: readonly string[], complaints: Complaints) {
    this.#lookup = lookup;
    this.#keys = keys;
    this.#complaints = complaints;
    for (let depth = 1; depth <= keys.length; depth++) {
      const parent = keys.slice(0, depth);
      if (!isMapping(lookup(...parent) ?? {})) {
        complaints.problems.push(`${parent.join('.')} must hold "name: value" lines`);
      }
    }
  }

  #read<T>(key: string, fallback: T, expected: string, convert: (value: unknown) => T | undefined): T {
    const value = this.#lookup(...this.#keys, key);
    if (value === undefined || value === '') return fallback;
    const converted = convert(value);
    if (converted === undefined) {
      this.#complaints.problems.push(`${[...this.#keys, key].join('.')} must be ${expected}`);
    }
    return converted ?? fallback;
  }

  text(key: string, fallback: string): string {
    return this.#read(key, fallback, 'text', (value) =>
      typeof value === 'string' ? value.trim() : undefined,
    );
  }

  switch(key: string, fallback: boolean): boolean {
    return this.#read(key, fallback, 'true or false', switchOf);
  }

  number(key: string, fallback: number, least: number, most: number): number {
    return this.#read(key, fallback, `a number from ${least} to ${most}`, (value) => {
      const number = Number(wordOf(value));
      return number >= least && number <= most ? number : undefined;
    });
  }

  whole(key: string, fallback: number, least: number, most: number): number {
    return Math.trunc(this.number(key, fallback, least, most));
  }

  choice<T extends string>(key: string, choices: readonly T[], fallback: T): T {
    return this.#read(key, fallback, `one of ${choices.join(', ')}`, (value) =>
      // YAML 1.1 reads a bare `off` as false.
      choices.find((choice) => choice === (value === false ? 'off' : wordOf(value))),
    );
  }
}

function resolveDbPath(
  written: string,
  home: string,
  complaints: Complaints,
): Pick<PluginSettings, 'dbPath' | 'dbPathIsRelative'> {
  const path = expandTilde(written.replace(/\$HERMES_HOME|\$\{HERMES_HOME\}/g, () => home));
  const unset = /\$\{[^}]+\}/.exec(path)?.[0];
  if (unset) {
    complaints.problems.push(`db_path uses ${unset}, which neither the environment nor .env sets`);
  } else if (!isAbsolute(path)) {
    complaints.warnings.push(
      'db_path is relative, so the agent uses a different file in each folder that it starts in. ' +
        `Palimpsest reads it from ${home}. Begin it with $HERMES_HOME/ to be sure.`,
    );
  }
  return { dbPath: canonicalPath(resolve(home, path)), dbPathIsRelative: !isAbsolute(path) };
}

export function readPluginSettings(lookup: Lookup, home: string, complaints: Complaints): PluginSettings {
  const section = new Section(lookup, SETTINGS_KEYS, complaints);
  return {
    ...resolveDbPath(section.text('db_path', '') || '$HERMES_HOME/memory_store.db', home, complaints),
    scope: section.choice('scope', SCOPES, 'profile'),
    defaultTrust: section.number('default_trust', 0.5, 0, 1),
    minTrust: section.number('min_trust_threshold', 0.3, 0, 1),
    decayHalfLife: section.number('temporal_decay_half_life', 0, 0, 1_000_000),
    hrrDim: section.whole('hrr_dim', 1024, 1, 65_536),
    minCoverage: section.number('prefetch_min_coverage', 0.3, 0, 1),
    repeatTurns: section.whole('prefetch_repeat_turns', 6, 0, 1_000_000),
    maxTokens: section.whole('prefetch_max_tokens', 0, 0, 100_000_000),
    autoExtract: section.switch('auto_extract', false),
    mirrorMemoryWrites: section.switch('mirror_memory_writes', false),
    cronWrites: section.switch('cron_writes', true),
    recallIndicator: section.switch('recall_indicator', true),
    recallSource: section.choice('recall_source', ['off', 'short'], 'off'),
    recallHistory: section.switch('recall_history', true),
    absoluteDates: section.switch('absolute_dates', true),
  };
}

export function readNotesSettings(memory: Section): NotesSettings {
  return {
    memoryEnabled: memory.switch('memory_enabled', true),
    userEnabled: memory.switch('user_profile_enabled', true),
    memoryCharLimit: memory.whole('memory_char_limit', 2200, 0, 100_000_000),
    userCharLimit: memory.whole('user_char_limit', 1375, 0, 100_000_000),
  };
}
