import { create } from 'zustand';
import type { ProfileSetup, Running, Step, StepKind } from '../../../shared/setup.ts';
import { useApi } from '../../app/index.ts';
import type { Tone } from '../../ui/index.ts';

/** Polled, so that a command run in a terminal or an edit of config.yaml is noticed. */
export const useOverview = (): ReturnType<typeof useApi<'setup.overview'>> =>
  useApi('setup.overview', {}, { refreshOn: ['setup.changed'], pollEvery: 3_000 });

export type Pending = ProfileSetup & { step: Step };

export const isPending = (setup: ProfileSetup): setup is Pending => setup.step !== null;

/** The config names the plugin, and the agent runs without it, or may. */
export const lacksMemory = (setup: ProfileSetup): setup is Pending =>
  isPending(setup) &&
  !setup.unverified &&
  namesPlugin(setup) &&
  (['missing', 'disabled'].includes(setup.plugin.state) || setup.step.kind === 'repair');

export const namesPlugin = ({ profile }: ProfileSetup): boolean => profile.provider === 'holographic';

export function toneOf(setup: ProfileSetup): Tone {
  if (lacksMemory(setup) || setup.profile.problem) return 'danger';
  if (!namesPlugin(setup)) return 'neutral';
  return setup.step ? 'warning' : 'success';
}

export const STEP_TITLES: Record<StepKind, string> = {
  install: 'Install the plugin',
  update_hermes: 'Update Hermes',
  update_plugin: 'Update the plugin',
  select: 'Select the plugin',
  enable: 'Enable the plugin',
  repair: 'Install the plugin again',
};

/** The steps in the installer dialog, as they were when it opened, and the run that it opened on, if any. */
export const useInstaller = create<{ steps: Pending[]; found: Running | null }>(() => ({
  steps: [],
  found: null,
}));

export const openInstaller = (steps: Pending[]): void => useInstaller.setState({ steps, found: null });
