import type { ReactElement } from 'react';
import { type Plan, STEP_LIMIT_MINUTES, type StepKind } from '../../../shared/setup.ts';
import { Checkbox, CopyCommand, Muted, Stack } from '../../ui/index.ts';

const EFFECTS: Record<StepKind, string> = {
  install:
    'Hermes downloads the holographic plugin from its catalog, with the Python packages that it needs.',
  update_hermes: 'Hermes updates itself, for every profile, and may restart its gateway.',
  update_plugin: 'Hermes moves the plugin to the release in its catalog.',
  repair: 'Hermes downloads the plugin again in place of its present files, with the packages that it needs.',
  select: 'Hermes makes holographic the memory provider.',
  enable: 'Hermes takes the plugin off its disabled list.',
};

export const providersReplaced = (plan: Plan): string[] =>
  plan.steps.flatMap(({ profile, replaces }) => (replaces ? `${replaces} in profile ${profile}` : []));

interface ConsentProps {
  plan: Plan;
  /** To replacing a provider, which is asked apart from the rest. */
  agreed: boolean;
  onAgree(agreed: boolean): void;
}

export function Consent({ plan, agreed, onAgree }: ConsentProps): ReactElement {
  const steps = plan.steps.filter(({ commands }) => commands.length > 0);
  const effects = new Set(steps.map(({ kind }) => EFFECTS[kind]));
  const replaced = providersReplaced(plan);
  return (
    <Stack>
      <p>{[...effects].join(' ')} Palimpsest will run exactly this:</p>
      <CopyCommand command={steps.flatMap(({ commands }) => commands).join('\n')} />
      <Muted>You can stop it at any time. It is stopped after {STEP_LIMIT_MINUTES} minutes.</Muted>
      {replaced.length > 0 && (
        <Checkbox
          isSelected={agreed}
          onChange={onAgree}
          description="Hermes uses one provider at a time. Its data stays where it is, but the agent will not recall it."
        >
          Stop using {replaced.join(' and ')}
        </Checkbox>
      )}
    </Stack>
  );
}
