import { type ReactElement, useState } from 'react';
import { describePlugin, type ProfileSetup, type SetupOverview } from '../../../shared/setup.ts';
import { useApi } from '../../app/index.ts';
import { Badge, Banner, Button, Card, CopyCommand, Dialog, Loaded, Muted, Section } from '../../ui/index.ts';
import { Checks } from './checks.tsx';
import { LocateButton } from './program.tsx';
import styles from './setup.module.css';
import { isPending, namesPlugin, openInstaller, STEP_TITLES, toneOf } from './use-setup.ts';

function AskDialog({ profile, onClose }: { profile: string; onClose(): void }): ReactElement {
  const checks = useApi('setup.ask', { profile });
  return (
    <Dialog size="large" isDismissable title={`What Hermes says about ${profile}`} onClose={onClose}>
      <Loaded query={checks}>{(data) => <Checks checks={data} />}</Loaded>
    </Dialog>
  );
}

function ProfileRow({ setup, canAsk }: { setup: ProfileSetup; canAsk: boolean }): ReactElement {
  const [asking, setAsking] = useState(false);
  const { title, detail } = describePlugin(setup);
  const { name } = setup.profile;
  const tone = toneOf(setup);
  return (
    <section className={styles.profile} aria-label={`Profile ${name}`}>
      <div className={styles.line}>
        <h3>{name}</h3>
        <Badge tone={tone}>{title}</Badge>
        {setup.mark === 'failed' && <Muted>The last attempt failed</Muted>}
        <span className={styles.grow} />
        {canAsk && (
          <Button size="small" variant="ghost" onPress={() => setAsking(true)}>
            Ask Hermes
          </Button>
        )}
        {setup.unverified && <LocateButton />}
        {isPending(setup) && setup.plugin.state !== 'no_hermes' && (
          <Button
            size="small"
            variant={tone === 'danger' ? 'primary' : 'default'}
            onPress={() => openInstaller([setup])}
          >
            {STEP_TITLES[setup.step.kind]}…
          </Button>
        )}
      </div>
      <Muted>{detail}</Muted>
      {setup.step && namesPlugin(setup) && !setup.unverified && <CopyCommand command={setup.step.command} />}
      {setup.warnings.map((warning) => (
        <Banner key={warning} tone="warning">
          {warning}
        </Banner>
      ))}
      {asking && <AskDialog profile={name} onClose={() => setAsking(false)} />}
    </section>
  );
}

export function ProfilesSection({ overview }: { overview: SetupOverview }): ReactElement {
  const behind = overview.profiles.filter(isPending).filter(namesPlugin);
  return (
    <Section
      title="Memory plugin"
      description="The holographic plugin gives each profile’s agent its facts."
      actions={
        behind.length > 1 && (
          <Button onPress={() => openInstaller(behind)}>Set up all {behind.length} that use it…</Button>
        )
      }
    >
      <Card className={styles.rows}>
        {overview.profiles.map((setup) => (
          <ProfileRow key={setup.profile.name} setup={setup} canAsk={overview.program !== null} />
        ))}
      </Card>
    </Section>
  );
}
