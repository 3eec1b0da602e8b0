import { Sparkles } from 'lucide-react';
import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { LANCEDB } from '../../../shared/hermes.ts';
import { describePlugin, type ProfileSetup } from '../../../shared/setup.ts';
import { call, goTo, refresh, useSession, useStoreInfo } from '../../app/index.ts';
import { Banner, Button, CopyButton, toastError } from '../../ui/index.ts';
import { LocateButton } from './program.tsx';
import styles from './setup.module.css';
import {
  isPending,
  lacksMemory,
  namesPlugin,
  openInstaller,
  type Pending,
  STEP_TITLES,
  useOverview,
} from './use-setup.ts';

/** More would crowd out the facts; Set-up lists them all. */
const MOST_LISTED = 3;

function Rest({ count }: { count: number }): ReactNode {
  return (
    count > MOST_LISTED && (
      <Button variant="link" onPress={() => goTo('setup')}>
        and {count - MOST_LISTED} more in Set-up
      </Button>
    )
  );
}

function whyMissing({ plugin, profile, mark, step }: Pending): string {
  if (step.kind === 'repair') return 'The plugin’s install failed or was stopped part of the way.';
  if (plugin.state === 'disabled') return 'The plugin is disabled.';
  if (mark === 'failed') return 'The plugin is missing, and the last install failed.';
  if (!profile.lazyInstalls) return 'The plugin is missing, and Hermes may not install it by itself.';
  return 'The plugin is missing.';
}

/** It cannot be dismissed: it goes when the disk says so. */
function NoMemory({ lacking }: { lacking: Pending[] }): ReactElement {
  const fix = (
    <Button size="small" onPress={() => openInstaller(lacking)}>
      Fix…
    </Button>
  );
  return (
    <Banner tone="warning" actions={fix}>
      {lacking.slice(0, MOST_LISTED).map((pending) => (
        <div key={pending.profile.name} className={styles.line}>
          <strong>
            Profile {pending.profile.name} {pending.step.kind === 'repair' ? 'may run' : 'runs'} without its
            facts.
          </strong>
          {whyMissing(pending)}
          <span className={styles.inlineCommand}>
            <code>{pending.step.command}</code>
            <CopyButton text={pending.step.command} label="Copy command" />
          </span>
        </div>
      ))}
      <Rest count={lacking.length} />
    </Banner>
  );
}

function HermesNotFound({ unverified }: { unverified: ProfileSetup[] }): ReactElement {
  const profiles = unverified.map(({ profile }) => profile.name);
  const actions = (
    <>
      <Button
        size="small"
        variant="ghost"
        onPress={() => call('setup.decline', { profiles }).catch(toastError)}
      >
        Not now
      </Button>
      <LocateButton />
    </>
  );
  return (
    <Banner title="Hermes was not found." actions={actions}>
      So there is no telling whether the agent has the plugin that reads these facts.
    </Banner>
  );
}

/** The first-run offer. It stays out of the way of the facts, and a decline is remembered. */
function Offer({ offered }: { offered: Pending[] }): ReactElement {
  const profiles = offered.map(({ profile }) => profile.name);
  const [only, second] = offered;
  const actions = (
    <>
      <Button
        size="small"
        variant="ghost"
        onPress={() => call('setup.decline', { profiles }).catch(toastError)}
      >
        No thanks
      </Button>
      <Button size="small" onPress={() => (second ? goTo('setup') : openInstaller(offered))}>
        {only && !second ? `${STEP_TITLES[only.step.kind]}…` : 'Open Set-up'}
      </Button>
    </>
  );
  return (
    <Banner tone="accent" icon={Sparkles} actions={actions}>
      {only && !second ? (
        <>
          <strong>
            Profile {only.profile.name}: {describePlugin(only).title}.
          </strong>{' '}
          {describePlugin(only).detail}
        </>
      ) : (
        <>
          <strong>{offered.length} profiles have a set-up step waiting.</strong>{' '}
          {offered
            .slice(0, MOST_LISTED)
            .map((pending) => `${pending.profile.name}: ${describePlugin(pending).title}`)
            .join(' · ')}{' '}
          <Rest count={offered.length} />
        </>
      )}
    </Banner>
  );
}

/** What a store withholds and which stores there are both follow the set-up. */
function useRefreshOnChange(profiles: ProfileSetup[] | undefined): void {
  const seen = useRef(profiles);
  useEffect(() => {
    if (seen.current && seen.current !== profiles) void refresh();
    seen.current = profiles;
  }, [profiles]);
}

export function SetupBanner(): ReactNode {
  const { data } = useOverview();
  const inSetup = useSession((session) => session.view.id === 'setup');
  const elsewhere = useStoreInfo()?.profiles.length === 0;
  useRefreshOnChange(data?.profiles);
  if (!data || inSetup) return null;
  const lacking = data.profiles.filter(lacksMemory);
  const unverified = data.profiles.filter((setup) => setup.unverified && setup.mark !== 'declined');
  const broken = data.profiles.find(({ profile }) => profile.problem)?.profile;
  const offered = data.profiles
    .filter(isPending)
    .filter((pending) => !lacking.includes(pending) && !pending.unverified && pending.mark !== 'declined')
    .filter((pending) => namesPlugin(pending) || data.program !== null)
    // Its facts are shown, so there is no call to leave it.
    .filter(({ profile }) => profile.provider !== LANCEDB);
  return (
    <>
      {broken && (
        <Banner tone="danger" title={`The settings of profile ${broken.name} cannot be read.`}>
          {broken.problem?.message}
        </Banner>
      )}
      {lacking.length > 0 && <NoMemory lacking={lacking} />}
      {unverified.length > 0 && !elsewhere && <HermesNotFound unverified={unverified} />}
      {offered.length > 0 && !elsewhere && <Offer offered={offered} />}
    </>
  );
}
