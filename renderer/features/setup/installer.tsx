import { Fragment, type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { Running, SetupOverview } from '../../../shared/setup.ts';
import { call, useApi } from '../../app/index.ts';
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
import { useRun } from './use-run.ts';
import {
  isPending,
  openInstaller,
  type Pending,
  STEP_TITLES,
  useInstaller,
  useOverview,
} from './use-setup.ts';

export function Installer(): ReactNode {
  const { steps, found } = useInstaller();
  useEffect(() => {
    // A run outlives a reload of the page.
    call('setup.running', {}).then(
      (running) =>
        running && useInstaller.setState({ steps: running.setups.filter(isPending), found: running }),
      () => undefined,
    );
  }, []);
  const { data } = useOverview();
  const key = steps.map(({ step }) => step.command).join();
  return (
    steps.length > 0 && data && <InstallerDialog key={key} steps={steps} found={found} overview={data} />
  );
}

interface InstallerProps {
  steps: Pending[];
  found: Running | null;
  overview: SetupOverview;
}

function InstallerDialog({ steps, found, overview }: InstallerProps): ReactElement {
  const now = overview.profiles.filter(({ profile }) =>
    steps.some((step) => step.profile.name === profile.name),
  );
  const waiting = now
    .filter(isPending)
    .filter(({ step }) => step.kind === 'repair' || steps.some((was) => was.step.command === step.command));
  const settled = now.filter((setup) => !waiting.some((pending) => pending === setup));
  const runnable = overview.program ? waiting.filter(({ step }) => !step.needsTerminal) : [];
  const profiles = runnable.map(({ profile }) => profile.name);

  const { output, ...job } = useRun(found);
  const undone = job.data?.filter(({ result }) => result !== 'done') ?? [];
  const asking = profiles.length > 0 && !job.isPending && !job.data;
  const plan = useApi('setup.plan', asking ? { profiles } : null, { keepPrevious: false });
  const [agreedTo, setAgreedTo] = useState('');
  const ready = plan.data && (providersReplaced(plan.data).length === 0 || agreedTo === plan.data.consent);
  const handedOver = job.data ? waiting : waiting.filter((pending) => !runnable.includes(pending));

  const close = (): void => openInstaller([]);
  const start = (): void => void job.run({ profiles, consent: plan.data?.consent ?? '' });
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
      {undone
        .filter(({ profile }) => now.some((setup) => setup.profile.name === profile && setup.step))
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
