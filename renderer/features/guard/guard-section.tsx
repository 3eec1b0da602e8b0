import { ShieldAlert, ShieldCheck, ShieldOff } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { GuardStatus } from '../../../shared/contract/guard.ts';
import { call, refresh, useAction, useApi } from '../../app/index.ts';
import {
  Badge,
  Banner,
  Button,
  Card,
  Dialog,
  ErrorBanner,
  Muted,
  Row,
  Section,
  Spacer,
  Stack,
  SubmitOrCancel,
  Switch,
  toast,
} from '../../ui/index.ts';
import styles from './guard.module.css';

/** Polled, as it is the plugin that reports a failure. */
export const useGuards = (): GuardStatus[] =>
  useApi('guard.status', {}, { refreshOn: ['setup.changed'], pollEvery: 3_000 }).data ?? [];

const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

interface Asking {
  step: 'install' | 'remove';
  guard: GuardStatus;
}

function Consent({ step, guard: { profile, folder }, onClose }: Asking & { onClose(): void }): ReactElement {
  const installs = step === 'install';
  const action = useAction(async () => {
    const { installed, problem } = await call(`guard.${step}`, { profile });
    await refresh();
    if (problem) toast(`The guard is not working. ${problem}`, { tone: 'warning' });
    else toast(installed ? 'The guard is installed. Restart Hermes to load it.' : 'The guard is removed');
    onClose();
  });
  return (
    <Dialog
      title={`${installs ? 'Install' : 'Remove'} the guard for ${profile}?`}
      onClose={onClose}
      isLocked={action.isPending}
      onSubmit={action.run}
      pinned={action.error && <ErrorBanner error={action.error} />}
      footer={
        <SubmitOrCancel
          label={installs ? 'Install' : 'Remove'}
          onCancel={onClose}
          isPending={action.isPending}
          autoFocus
        />
      }
    >
      <Stack>
        <p>
          {installs
            ? 'Hermes will show each request to Palimpsest, on this machine, before sending it. This window need not be open. If the guard fails, the turn goes on unfiltered and Set-up says so.'
            : 'Running and resumed chats will again send all that they were given, even what has since been forgotten.'}
        </p>
        <ul className={styles.changes}>
          <li>
            {installs ? 'Writes a plugin to' : 'Deletes'} <code>{folder}</code>
          </li>
          <li>
            {installs ? 'Adds it to' : 'Takes it off'} <code>plugins.enabled</code> in config.yaml. Your
            comments and other settings stay.
          </li>
        </ul>
      </Stack>
    </Dialog>
  );
}

function StateBadge({ installed, working, workedAt }: GuardStatus): ReactElement {
  if (!installed) return <Badge icon={ShieldOff}>Not installed</Badge>;
  if (!working)
    return (
      <Badge tone="danger" icon={ShieldAlert}>
        Not working
      </Badge>
    );
  return (
    <Badge tone={workedAt ? 'success' : 'accent'} icon={ShieldCheck}>
      {workedAt ? 'Working' : 'Installed'}
    </Badge>
  );
}

function describe({ installed, problem, workedAt, lastFailure }: GuardStatus): string {
  if (!installed) return 'A chat keeps sending what it was given until you type /new in it.';
  if (problem) return `${problem} Requests go out unfiltered.`;
  if (!workedAt) return 'Hermes has not used it yet. Restart Hermes if it is running.';
  const failed =
    lastFailure && ` A request went out unfiltered on ${when(lastFailure.at)}. ${lastFailure.reason}`;
  return `Hermes last used it on ${when(workedAt)}.${failed ?? ''}`;
}

function RecallSwitch({ profile, recall, recallProblem, recallMissedAt }: GuardStatus): ReactElement {
  const action = useAction(async () => {
    await call('guard.recall', { profile, on: !recall });
    await refresh();
  });
  return (
    <div className={styles.recall}>
      <Switch
        isSelected={recall}
        isReadOnly={action.isPending}
        onChange={() => action.run()}
        description="With each message the agent gets the facts that Palimpsest chooses and its recent notes, in place of what its provider recalls."
      >
        Use Palimpsest’s recall
      </Switch>
      {action.error && <ErrorBanner error={action.error} />}
      {recallProblem && <Banner tone="warning">The provider’s recall stays. {recallProblem}</Banner>}
      {recallMissedAt && (
        <Muted>On {when(recallMissedAt)} it failed or came too late, so that turn kept the provider’s.</Muted>
      )}
    </div>
  );
}

export function GuardSection(): ReactNode {
  const guards = useGuards();
  const [asking, setAsking] = useState<Asking | null>(null);
  if (guards.length === 0) return null;
  return (
    <Section
      title="Guard"
      description="A small Hermes plugin that takes forgotten, superseded and dangerous memory out of each request, also in chats that are already running."
    >
      <Card className={styles.guards}>
        {guards.map((guard) => (
          <div key={guard.profile} className={styles.guard}>
            <Row>
              <strong>{guard.profile}</strong>
              <StateBadge {...guard} />
              <Spacer />
              {guard.installed && (
                <Button size="small" variant="ghost" onPress={() => setAsking({ step: 'remove', guard })}>
                  Remove the guard…
                </Button>
              )}
              {!guard.working && (
                <Button size="small" onPress={() => setAsking({ step: 'install', guard })}>
                  {guard.installed ? 'Repair the guard…' : 'Add the guard…'}
                </Button>
              )}
            </Row>
            <Muted>{describe(guard)}</Muted>
            {guard.installed && <RecallSwitch {...guard} />}
          </div>
        ))}
      </Card>
      {asking && <Consent {...asking} onClose={() => setAsking(null)} />}
    </Section>
  );
}
