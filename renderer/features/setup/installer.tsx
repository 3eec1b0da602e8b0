import { Fragment, type ReactElement, type ReactNode, useState } from 'react';
import type { SetupOverview } from '../../../shared/setup.ts';
import { call, refresh, useApi, useAppEvent, useJob } from '../../app/index.ts';
import {
  Button,
  Dialog,
  ErrorBanner,
  LoadingState,
  Muted,
  Spacer,
  Spinner,
  toastError,
} from '../../ui/index.ts';
import { Checks, Output } from './checks.tsx';
import { Consent, providersReplaced } from './consent.tsx';
import { HandOver } from './hand-over.tsx';
import { AskedAfter, Settled, Undone } from './outcomes.tsx';
import {
  isPending,
  openInstaller,
  type Pending,
  STEP_TITLES,
  useInstaller,
  useOverview,
} from './use-setup.ts';

const MOST_OUTPUT = 100_000;

export function Installer(): ReactNode {
  const steps = useInstaller((state) => state.steps);
  const { data } = useOverview();
  const key = steps.map(({ step }) => step.command).join();
  return steps.length > 0 && data && <InstallerDialog key={key} steps={steps} overview={data} />;
}

function InstallerDialog({ steps, overview }: { steps: Pending[]; overview: SetupOverview }): ReactElement {
  const now = overview.profiles.filter(({ profile }) =>
    steps.some((step) => step.profile.name === profile.name),
  );
  const waiting = now
    .filter(isPending)
    .filter(({ step }) => steps.some((was) => was.step.command === step.command));
  const settled = now.filter((setup) => !waiting.some((pending) => pending === setup));
  const runnable = overview.program ? waiting.filter(({ step }) => !step.needsTerminal) : [];
  const profiles = runnable.map(({ profile }) => profile.name);

  const job = useJob('setup.run');
  const [output, setOutput] = useState('');
  useAppEvent('setup.output', ({ text }) => setOutput((before) => (before + text).slice(-MOST_OUTPUT)));
  const asking = profiles.length > 0 && !job.isPending && !job.data;
  const plan = useApi('setup.plan', asking ? { profiles } : null, { keepPrevious: false });
  const [agreedTo, setAgreedTo] = useState('');
  const ready = plan.data && (providersReplaced(plan.data).length === 0 || agreedTo === plan.data.consent);
  const handedOver = job.data ? waiting : waiting.filter((pending) => !runnable.includes(pending));

  const close = (): void => openInstaller([]);
  async function start(): Promise<void> {
    setOutput('');
    await job.run({ profiles, consent: plan.data?.consent ?? '' });
    await refresh('setup.');
  }
  const decline = (): Promise<void> =>
    call('setup.decline', { profiles: waiting.map(({ profile }) => profile.name) }).then(close, toastError);

  const titles = new Set(steps.map(({ step }) => STEP_TITLES[step.kind]));
  const footer = job.isPending ? (
    <Fragment key="running">
      <Spinner />
      <Muted>Hermes is working. This can take a few minutes.</Muted>
      <Spacer />
      <Button autoFocus onPress={job.cancel}>
        Stop
      </Button>
    </Fragment>
  ) : (
    <>
      {waiting.length > 0 && (
        <Button variant="ghost" onPress={decline}>
          No thanks
        </Button>
      )}
      <Spacer />
      {job.data && profiles.length > 0 && <Button onPress={job.reset}>Try again</Button>}
      <Button autoFocus onPress={close}>
        {asking ? 'Cancel' : 'Close'}
      </Button>
      {asking && (
        <Button variant="primary" isDisabled={!ready} onPress={start}>
          Run
        </Button>
      )}
    </>
  );
  return (
    <Dialog
      size="large"
      title={titles.size === 1 ? [...titles].join() : 'Set up the plugin'}
      description={`For ${steps.length > 1 ? 'profiles' : 'profile'} ${steps.map(({ profile }) => profile.name).join(', ')}. No facts are moved or changed.`}
      isLocked={job.isPending}
      onClose={close}
      footer={footer}
    >
      <ErrorBanner error={job.error ?? plan.error} />
      {!job.isPending && settled.map((setup) => <Settled key={setup.profile.name} setup={setup} />)}
      {job.data
        ?.filter(({ profile }) => profiles.includes(profile))
        .map((outcome) => (
          <Undone key={outcome.profile} outcome={outcome} />
        ))}
      {asking &&
        !plan.error &&
        (plan.data ? (
          <Consent
            plan={plan.data}
            agreed={Boolean(ready)}
            onAgree={(agreed) => setAgreedTo(agreed ? plan.data.consent : '')}
          />
        ) : (
          <LoadingState label="Asking Hermes" />
        ))}
      {!asking && (job.isPending || output) && <Output follows label="Output of Hermes" text={output} />}
      {!job.isPending && handedOver.length > 0 && (
        <HandOver steps={handedOver} overview={overview} tried={Boolean(job.data)} />
      )}
      {job.data?.map(({ profile, checks }) => checks.length > 0 && <Checks key={profile} checks={checks} />)}
      {!job.data &&
        !job.isPending &&
        overview.program &&
        settled.map(({ profile }) => <AskedAfter key={profile.name} profile={profile.name} />)}
    </Dialog>
  );
}
