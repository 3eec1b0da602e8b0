import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Profile } from '../../shared/hermes.ts';
import type { ProfileSetup, StepKind } from '../../shared/setup.ts';
import { stampOf } from '../platform/stamp.ts';
import type { State, StateFile } from '../platform/state.ts';
import { PLUGIN } from './profile.ts';

type Attempt = ProfileSetup['mark'];

/** By home: the step that was last declined or that last failed there. */
const attempts: StateFile<Record<string, { step: string; mark: NonNullable<Attempt> }>> = {
  name: 'setup-marks',
  version: 1,
  schema: z.record(z.string(), z.object({ step: z.string(), mark: z.enum(['declined', 'failed']) })),
};

/** By home: the stamp of the plugin that an unfinished step left, or null if we never saw the step end. */
const unfinished: StateFile<Record<string, string | null>> = {
  name: 'setup-unfinished',
  version: 1,
  schema: z.record(z.string(), z.string().nullable()),
};

/** Changes when the plugin is installed anew. Empty while there is none. */
export const pluginStamp = ({ home }: Profile): string =>
  stampOf(join(home, 'plugins', PLUGIN, 'plugin.yaml'));

/** The plugin's files came from a step that did not succeed, and nobody has replaced them since. */
export function isUnfinished(state: State, profile: Profile): boolean {
  const left = state.read(unfinished)[profile.home];
  return left === null || left === pluginStamp(profile);
}

export function saveUnfinished(state: State, profile: Profile, step: 'running' | boolean): void {
  state.update(unfinished, (data) => {
    if (step) data[profile.home] = step === 'running' ? null : pluginStamp(profile);
    else delete data[profile.home];
  });
}

export function readAttempt(state: State, { home }: Profile, step: StepKind): Attempt {
  const saved = state.read(attempts)[home];
  if (saved?.step === step) return saved.mark;
  if (step === 'repair') return 'failed';
  // Hermes leaves this file when its own attempt at start fails, as it does offline.
  return step === 'install' && existsSync(join(home, 'cache', `left-core-${PLUGIN}.failed`))
    ? 'failed'
    : null;
}

export function saveAttempt(state: State, { home }: Profile, step: StepKind, mark: Attempt): void {
  state.update(attempts, (data) => {
    if (mark) data[home] = { step, mark };
    else delete data[home];
  });
}
