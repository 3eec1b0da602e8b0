import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Profile } from '../../shared/hermes.ts';
import type { ProfileSetup, StepKind } from '../../shared/setup.ts';
import type { State, StateFile } from '../platform/state.ts';
import { PLUGIN } from './profile.ts';

type Attempt = ProfileSetup['mark'];

/** By home: the step that was last declined or that last failed there. */
const attempts: StateFile<Record<string, { step: string; mark: NonNullable<Attempt> }>> = {
  name: 'setup-marks',
  version: 1,
  schema: z.record(z.string(), z.object({ step: z.string(), mark: z.enum(['declined', 'failed']) })),
};

export function readAttempt(state: State, { home }: Profile, step: StepKind): Attempt {
  const saved = state.read(attempts)[home];
  if (saved?.step === step) return saved.mark;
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
