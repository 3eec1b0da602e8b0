import { NotebookPen } from 'lucide-react';
import type { ReactElement } from 'react';
import { goTo, useApi, useSession, useStoreInfo } from '../../app/index.ts';
import { Button, EmptyState, Loaded, Page, toastError } from '../../ui/index.ts';
import { openProfile } from '../switcher/switching.ts';
import { NotesPage } from './notes-page.tsx';

export function NotesView(): ReactElement {
  const profile = useSession((session) => session.profile);
  const inSample = useStoreInfo()?.sample;
  if (inSample) return <SampleNotes profile={profile} />;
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

/** The sample invites trying anything, so the agent's real notes stay out of its reach. */
function SampleNotes({ profile }: { profile: string | null }): ReactElement {
  const leave = profile && (
    <Button onPress={() => openProfile(profile).catch(toastError)}>Leave the sample and show my notes</Button>
  );
  return (
    <Page title="Notes">
      <EmptyState icon={NotebookPen} title="The sample has no notes" actions={leave}>
        Notes are your own agent’s MEMORY.md and USER.md, which it reads at the start of every session.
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
