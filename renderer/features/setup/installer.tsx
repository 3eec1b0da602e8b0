import { type ReactElement, type ReactNode, useState } from 'react';
import {
  describePlugin,
  type Plan,
  type ProfileSetup,
  type SetupOverview,
  type StepKind,
  type StepOutcome,
} from '../../../shared/setup.ts';
import { call, refresh, useApi, useAppEvent, useJob } from '../../app/index.ts';
import {
  Banner,
  Button,
  Checkbox,
  CopyCommand,
  Dialog,
  ErrorBanner,
  LoadingState,
  Muted,
  Spacer,
  Stack,
  toastError,
} from '../../ui/index.ts';
import { Checks, Output } from './checks.tsx';
import { HandOver } from './hand-over.tsx';
import {
  isPending,
  openInstaller,
  type Pending,
  STEP_TITLES,
  useInstaller,
  useOverview,
} from './use-setup.ts';

const MOST_OUTPUT = 100_000;

const EFFECTS: Record<StepKind, string> = {
  install:
    'Hermes downloads the holographic plugin from its catalog, with the Python packages that it needs.',
  update_hermes: 'Hermes updates itself, for every profile, and may restart its gateway.',
  update_plugin: 'Hermes moves the plugin to the release in its catalog.',
  select: 'Hermes makes holographic the memory provider.',
  enable: 'Hermes takes the plugin off its disabled list.',
};

const UNDONE: Record<StepOutcome['result'], string> = {
  done: '',
  failed: 'Hermes ended without making the change.',
  cancelled: 'Cancelled.',
  timed_out: 'Hermes ran out of time and was stopped.',
};

export function Installer(): ReactNode {
  const steps = useInstaller((state) => state.steps);
  const { data } = useOverview();
  const key = steps.map(({ step }) => step.command).join();
  return steps.length > 0 && data && <InstallerDialog key={key} steps={steps} overview={data} />;
}

function Consent({ plan }: { plan: Plan }): ReactElement {
  const commands = plan.steps.flatMap((step) => step.commands);
  const effects = new Set(
    plan.steps.filter((step) => step.commands.length > 0).map(({ kind }) => EFFECTS[kind]),
  );
  return (
    <Stack>
      <p>{[...effects].join(' ')} Palimpsest will run exactly this:</p>
      <CopyCommand command={commands.join('\n')} />
    </Stack>
  );
}

/** A profile whose step is behind it, with the one that follows, if any. */
function Settled({ setup }: { setup: ProfileSetup }): ReactElement {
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

function AskedAfter({ profile }: { profile: string }): ReactNode {
  const { data } = useApi('setup.ask', { profile });
  return data && <Checks checks={data} />;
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
  const replaced = (plan.data?.steps ?? []).flatMap(({ profile, replaces }) =>
    replaces ? `${replaces} in profile ${profile}` : [],
  );
  const ready = plan.data && (replaced.length === 0 || agreedTo === plan.data.consent);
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
    <Button autoFocus onPress={job.cancel}>
      Stop
    </Button>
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
      description={`For ${steps.map(({ profile }) => profile.name).join(', ')}. No facts are moved or changed.`}
      isLocked={job.isPending}
      onClose={close}
      footer={footer}
    >
      <ErrorBanner error={job.error ?? plan.error} />
      {!job.isPending && settled.map((setup) => <Settled key={setup.profile.name} setup={setup} />)}
      {job.data
        ?.filter(({ profile, result }) => result !== 'done' && profiles.includes(profile))
        .map(({ profile, result }) => (
          <Banner key={profile} tone="danger" title={`${profile}:`}>
            {UNDONE[result]}
          </Banner>
        ))}
      {asking &&
        !plan.error &&
        (plan.data ? <Consent plan={plan.data} /> : <LoadingState label="Asking Hermes" />)}
      {asking && replaced.length > 0 && (
        <Checkbox
          isSelected={Boolean(ready)}
          onChange={(agreed) => setAgreedTo((agreed && plan.data?.consent) || '')}
          description="Hermes uses one provider at a time. Its data stays where it is, but the agent will not recall it."
        >
          Stop using {replaced.join(' and ')}
        </Checkbox>
      )}
      {!asking && (job.isPending || output) && <Output follows label="Output of Hermes" text={output} />}
      {!job.isPending && handedOver.length > 0 && (
        <HandOver
          steps={handedOver}
          overview={overview}
          lead={whyByHand(overview, handedOver, Boolean(job.data))}
        />
      )}
      {job.data?.map(({ profile, checks }) => checks.length > 0 && <Checks key={profile} checks={checks} />)}
      {!job.data &&
        !job.isPending &&
        overview.program &&
        settled.map(({ profile }) => <AskedAfter key={profile.name} profile={profile.name} />)}
      {asking && <Muted>You can stop it at any time. It is stopped after 20 minutes.</Muted>}
    </Dialog>
  );
}

function whyByHand({ program }: SetupOverview, steps: Pending[], tried: boolean): string {
  if (tried) return 'In a terminal Hermes can ask what it needs to. Run this there:';
  if (program) return 'Hermes will ask you a question, which it does only in a terminal. Run this there:';
  const replaces = steps.some(({ step }) => step.replaces);
  return `The hermes program was not found. Run this where it is installed${replaces ? ', to replace the present provider' : ''}:`;
}
