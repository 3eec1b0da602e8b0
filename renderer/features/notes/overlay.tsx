import type { ReactElement, ReactNode } from 'react';
import { create } from 'zustand';
import type { Echo } from '../../../shared/contract/notes.ts';
import {
  call,
  closeEditor,
  refreshStore,
  type TextEdit,
  useAction,
  useApi,
  useSession,
} from '../../app/index.ts';
import {
  Badge,
  Button,
  Dialog,
  ErrorBanner,
  FramedList,
  plural,
  toastError,
  WordDiff,
} from '../../ui/index.ts';
import { announce } from './announce.ts';
import { useAutoEvict } from './auto-evict.ts';
import { placeLabel } from './labels.tsx';
import { NoteEditor } from './note-editor.tsx';
import styles from './notes.module.css';

const useEchoes = create<{ echoes: Echo[] }>(() => ({ echoes: [] }));

/** A note that keeps the old wording would go on telling the agent what the user has just put right. */
export function offerToUpdateNotes({ store, factId, before, after }: TextEdit): void {
  call('notes.echoes', { store, factId, before, after }).then(
    (echoes) => useEchoes.setState({ echoes }),
    toastError,
  );
}

export function NotesOverlay(): ReactNode {
  useAutoEvict();
  const { echoes } = useEchoes();
  const adding = useSession(({ editor }) => (editor?.mode === 'addNote' ? editor.memory : null));
  if (adding?.profile) return <NewNote store={adding.store} profile={adding.profile} />;
  return echoes.length > 0 && <EchoDialog echoes={echoes} />;
}

/** From the Memory view. */
function NewNote({ store, profile }: { store: string; profile: string }): ReactNode {
  const { data: view } = useApi('notes.view', { profile });
  return (
    view && (
      <NoteEditor
        profile={profile}
        view={view}
        place="MEMORY.md"
        onSaved={() => refreshStore(store)}
        onClose={closeEditor}
      />
    )
  );
}

function EchoDialog({ echoes }: { echoes: Echo[] }): ReactElement {
  const close = (): void => useEchoes.setState({ echoes: [] });
  const update = useAction(async (chosen: Echo[]) => {
    for (const echo of chosen) {
      await announce(
        call('notes.edit', { profile: echo.profile, note: echo.note, text: echo.updated }),
        'Note updated',
      );
      useEchoes.setState((state) => ({ echoes: state.echoes.filter((other) => other !== echo) }));
    }
  });
  const several = echoes.length > 1;
  return (
    <Dialog
      title={several ? 'Update the notes too?' : 'Update the note too?'}
      description={`${plural(echoes.length, 'note still says', 'notes still say')} what the fact used to say.`}
      onClose={close}
      onSubmit={() => update.run(echoes)}
      pinned={update.error && <ErrorBanner error={update.error} />}
      footer={
        <>
          <Button onPress={close}>{several ? 'Leave them' : 'Leave it'}</Button>
          <Button autoFocus type="submit" variant="primary" isPending={update.isPending}>
            {several ? 'Update all' : 'Update note'}
          </Button>
        </>
      }
    >
      <FramedList className={styles.rows}>
        {echoes.map((echo) => (
          <li key={`${echo.profile} ${echo.note.id}`}>
            <WordDiff
              before={echo.note.text}
              after={echo.updated}
              beforeFindings={echo.note.findings}
              afterFindings={echo.updatedFindings}
            />
            <Badge>
              {echo.profile} · {placeLabel(echo.note.place)}
            </Badge>
            {several && (
              <Button size="small" onPress={() => update.run([echo])}>
                Update
              </Button>
            )}
          </li>
        ))}
      </FramedList>
    </Dialog>
  );
}
