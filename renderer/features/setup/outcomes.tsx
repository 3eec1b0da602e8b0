import type { ReactElement, ReactNode } from 'react';
import { describePlugin, type ProfileSetup, type StepOutcome } from '../../../shared/setup.ts';
import { useApi } from '../../app/index.ts';
import { Banner, Button } from '../../ui/index.ts';
import { Checks } from './checks.tsx';
import { isPending, openInstaller, STEP_TITLES } from './use-setup.ts';

const UNDONE: Record<Exclude<StepOutcome['result'], 'done'>, string> = {
  failed: 'It did not work. What Hermes said is below.',
  cancelled: 'Cancelled.',
  timed_out: 'Hermes ran out of time and was stopped.',
};

export function Undone({ outcome: { profile, result } }: { outcome: StepOutcome }): ReactNode {
  return (
    result !== 'done' && (
      <Banner tone={result === 'cancelled' ? 'warning' : 'danger'} title={`${profile}:`}>
        {UNDONE[result]}
      </Banner>
    )
  );
}

/** A profile whose step is behind it, with the one that follows, if any. */
export function Settled({ setup }: { setup: ProfileSetup }): ReactElement {
  const { title, detail } = describePlugin(setup);
  const next = isPending(setup) && (
    <Button size="small" onPress={() => openInstaller([setup])}>
      {STEP_TITLES[setup.step.kind]}…
    </Button>
  );
  return (
    <Banner tone={next ? 'warning' : 'success'} title={`${setup.profile.name}: ${title}.`} actions={next}>
      {detail} {!next && 'The agent uses it from its next session.'}
    </Banner>
  );
}

/** For a step that was run elsewhere. */
export function AskedAfter({ profile }: { profile: string }): ReactNode {
  const { data } = useApi('setup.ask', { profile });
  return data && <Checks checks={data} />;
}
