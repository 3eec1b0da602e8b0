import { type ReactElement, useState } from 'react';
import type { StoreScope } from '../../../shared/hermes.ts';
import type { ProfileSetup, SettingsChange, StoreSummary } from '../../../shared/setup.ts';
import { call, refresh, useAction, useApi, useSession } from '../../app/index.ts';
import {
  Banner,
  Button,
  Card,
  Dialog,
  ErrorBanner,
  Loaded,
  Muted,
  type Option,
  plural,
  RadioCards,
  Section,
  Select,
  Switch,
  toast,
} from '../../ui/index.ts';
import styles from './setup.module.css';

const SCOPE_OPTIONS: Option<StoreScope>[] = [
  { id: 'profile', label: 'One for all', description: 'Every chat shares it' },
  { id: 'user', label: 'Per person', description: 'It follows them between chats' },
  { id: 'chat', label: 'Per chat', description: 'A group shares one' },
  { id: 'thread', label: 'Per thread', description: 'Each topic has its own' },
];

const SWITCHES = [
  [
    'autoExtract',
    'Extract facts automatically',
    'When a session ends, keep the preferences and decisions stated in it.',
  ],
  [
    'cronWrites',
    'Let scheduled jobs write',
    'Cron jobs may store and change facts. They can always read them.',
  ],
  [
    'recallIndicator',
    'Show when facts are recalled',
    'The agent shows a short notice when it draws on its memory.',
  ],
] as const;

const isReadUnder = (scope: StoreScope, { kind }: StoreSummary): boolean =>
  kind === scope || (scope === 'thread' && kind === 'chat');

function describe(stores: StoreSummary[]): string {
  const facts = plural(
    stores.reduce((sum, store) => sum + (store.facts ?? 0), 0),
    'fact',
  );
  const unread = stores.some(({ problem }) => problem) ? 'at least ' : '';
  return `${unread}${facts} in ${plural(stores.length, 'file')}`;
}

function ScopeEffect({ scope, stores }: { scope: StoreScope; stores: StoreSummary[] }): ReactElement {
  const lost = stores.filter((store) => store.exists && store.inUse && !isReadUnder(scope, store));
  const back = stores.filter((store) => store.exists && !store.inUse && isReadUnder(scope, store));
  return (
    <>
      {lost.length > 0 && <Banner tone="warning">The agent will stop recalling {describe(lost)}.</Banner>}
      {back.length > 0 && <Banner tone="accent">The agent will again recall {describe(back)}.</Banner>}
      <p>
        No facts are moved, copied or deleted. You can still open every file here, and going back to the
        present setting brings them back to the agent.
      </p>
      {scope !== 'profile' && (
        <p>
          Each new {scope === 'user' ? 'person' : scope} starts with no facts. A session that has no{' '}
          {scope === 'user' ? 'user' : 'chat'} id, such as one in the terminal, has no memory at all.
        </p>
      )}
    </>
  );
}

interface ScopeDialogProps {
  profile: string;
  scope: StoreScope;
  onClose(): void;
}

async function saveSettings(profile: string, change: SettingsChange): Promise<void> {
  await call('setup.edit', { profile, change });
  await refresh('setup.overview');
  toast('Saved. The agent uses it from its next session.');
}

function ScopeDialog({ profile, scope, onClose }: ScopeDialogProps): ReactElement {
  const stores = useApi('setup.stores', { profile });
  const save = useAction(() => saveSettings(profile, { scope }).then(onClose));
  const footer = (
    <>
      <Button autoFocus onPress={onClose}>
        Cancel
      </Button>
      <Button type="submit" variant="primary" isPending={save.isPending}>
        Change scope
      </Button>
    </>
  );
  const each = scope === 'profile' ? 'for all chats' : `per ${scope === 'user' ? 'person' : scope}`;
  return (
    <Dialog
      title={`Keep one memory ${each}?`}
      description={`For profile ${profile}`}
      onClose={onClose}
      onSubmit={save.run}
      footer={footer}
    >
      <ErrorBanner error={save.error} />
      <Loaded query={stores}>{(data) => <ScopeEffect scope={scope} stores={data} />}</Loaded>
    </Dialog>
  );
}

function Settings({ setup: { profile, locks } }: { setup: ProfileSetup }): ReactElement {
  const [scope, setScope] = useState<StoreScope | null>(null);
  const save = useAction((change: SettingsChange) => saveSettings(profile.name, change));
  return (
    <>
      <ErrorBanner error={save.error} />
      <Card className={styles.rows}>
        <div className={styles.profile}>
          <RadioCards<StoreScope>
            label="Who shares a memory"
            className={styles.scopes}
            options={SCOPE_OPTIONS}
            value={profile.problem ? null : profile.settings.scope}
            onChange={setScope}
            isDisabled={Boolean(locks.scope)}
          />
          {locks.scope && <Muted>{locks.scope}</Muted>}
        </div>
        {SWITCHES.map(([setting, label, description]) => (
          <div key={setting} className={styles.row}>
            <Switch
              isSelected={profile.settings[setting]}
              isDisabled={Boolean(locks[setting])}
              description={locks[setting] ?? description}
              onChange={(on) => save.run({ [setting]: on })}
            >
              {label}
            </Switch>
          </div>
        ))}
      </Card>
      {scope && <ScopeDialog profile={profile.name} scope={scope} onClose={() => setScope(null)} />}
    </>
  );
}

export function SettingsSection({ profiles }: { profiles: ProfileSetup[] }): ReactElement {
  const open = useSession((session) => session.profile);
  const [picked, setPicked] = useState<string | null>(null);
  const setup = profiles.find(({ profile }) => profile.name === (picked ?? open)) ?? profiles[0];
  const options = profiles.map(({ profile: { name } }) => ({ id: name, label: name }));
  return (
    <Section
      title="Plugin settings"
      description="Saved to config.yaml. Your comments and variables stay as they are."
      actions={
        options.length > 1 && (
          <Select
            hideLabel
            label="Settings of profile"
            className={styles.picker}
            options={options}
            value={setup?.profile.name ?? null}
            onChange={setPicked}
          />
        )
      }
    >
      {setup && <Settings key={setup.profile.name} setup={setup} />}
    </Section>
  );
}
