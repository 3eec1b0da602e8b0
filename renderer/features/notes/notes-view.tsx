import { NotebookPen } from 'lucide-react';
import type { ReactElement } from 'react';
import { SAMPLE_PROFILE } from '../../../shared/sample.ts';
import { goTo, useApi, useSession, useStoreInfo } from '../../app/index.ts';
import { Button, EmptyState, Loaded, Page } from '../../ui/index.ts';
import { NotesPage } from './notes-page.tsx';

export function NotesView(): ReactElement {
  const own = useSession((session) => session.profile);
  const profile = useStoreInfo()?.sample ? SAMPLE_PROFILE : own;
  if (profile) return <ProfileNotes key={profile} profile={profile} />;
  return (
    <Page title="Notes">
      <EmptyState
        icon={NotebookPen}
        title="Notes belong to a Hermes profile"
        actions={<Button onPress={() => goTo('setup')}>Open Set-up</Button>}
      >
        They are the MEMORY.md and USER.md that start each of the agent’s sessions. Choose a profile to see
        them.
      </EmptyState>
    </Page>
  );
}

function ProfileNotes({ profile }: { profile: string }): ReactElement {
  // Polled, as the files, the store, the agent's last message and the clock all bear on what is shown.
  const query = useApi('notes.view', { profile }, { refreshOn: ['notes.changed'], pollEvery: 2_000 });
  if (query.data) return <NotesPage profile={profile} view={query.data} error={query.error} />;
  return (
    <Page title="Notes">
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}
