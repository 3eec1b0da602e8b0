import { create } from 'zustand';
import type { ProfileSetup, Step, StepKind } from '../../../shared/setup.ts';
import { useApi } from '../../app/index.ts';
import type { Tone } from '../../ui/index.ts';

/** Polled, so that a command run in a terminal or an edit of config.yaml is noticed. */
export const useOverview = (): ReturnType<typeof useApi<'setup.overview'>> =>
  useApi('setup.overview', {}, { refreshOn: ['setup.changed'], pollEvery: 3_000 });

export type Pending = ProfileSetup & { step: Step };

export const isPending = (setup: ProfileSetup): setup is Pending => setup.step !== null;

/** The config names the plugin, and the agent runs without it. */
export const lacksMemory = (setup: ProfileSetup): setup is Pending =>
  isPending(setup) && ['missing', 'disabled'].includes(setup.plugin.state);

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
};

/** The steps in the installer dialog, as they were when it opened. */
export const useInstaller = create<{ steps: Pending[] }>(() => ({ steps: [] }));

export const openInstaller = (steps: Pending[]): void => useInstaller.setState({ steps });
