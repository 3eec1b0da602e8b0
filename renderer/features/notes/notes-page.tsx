import { Plus, ScrollText, Settings2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import {
  NOTE_FILES,
  type NotePlace,
  type NoteRef,
  sameNote,
  type NotesView as View,
} from '../../../shared/notes.ts';
import { useApi, useCommands, useMoveKeys, ViewSearch } from '../../app/index.ts';
import { Button, formatCount, IconButton, ListDetail, Page, Segmented, Toolbar } from '../../ui/index.ts';
import { placeLabel } from './labels.tsx';
import { NoNote } from './no-note.tsx';
import { NoteDetail } from './note-detail.tsx';
import { NoteEditor } from './note-editor.tsx';
import { NoteList } from './note-list.tsx';
import styles from './notes.module.css';
import { Notices } from './notices.tsx';
import { PromptDialog } from './prompt-dialog.tsx';
import { SettingsDialog } from './settings-dialog.tsx';

const PLACES: NotePlace[] = [...NOTE_FILES, 'store'];

export function NotesPage({
  profile,
  view,
  error,
}: {
  profile: string;
  view: View;
  error: Error | null;
}): ReactElement {
  const [place, setPlace] = useState<NotePlace>('MEMORY.md');
  const [search, setSearch] = useState('');
  // By content, so that the selection never slides onto another note when the agent edits the file.
  const [chosen, setChosen] = useState<NoteRef | null>(null);
  const [dialog, setDialog] = useState<'add' | 'prompt' | 'settings' | null>(null);
  const found = useApi('notes.search', search.trim() ? { profile, query: search } : null, {
    pollEvery: 2_000,
  });

  const notesIn = (where: NotePlace) => view.notes.filter((note) => note.place === where);
  const listed = search.trim() ? view.notes.filter(({ id }) => found.data?.[id]) : notesIn(place);
  const selected = chosen ? listed.find((note) => sameNote(note, chosen)) : listed[0];
  const close = (): void => setDialog(null);
  const add = (): void => setDialog('add');
  const show = (where: NotePlace, note: NoteRef | null = null): void => {
    setPlace(where);
    setSearch('');
    setChosen(note);
  };
  const follow = (note: NoteRef | null): void => show(note?.place ?? place, note);

  const group = 'Notes';
  useMoveKeys(group, listed, selected ? listed.indexOf(selected) : -1, setChosen);
  useCommands([
    { id: 'notes.add', title: 'Add a note…', group, icon: Plus, keys: 'n', run: add },
    {
      id: 'notes.prompt',
      title: 'Preview the prompt',
      group,
      icon: ScrollText,
      keys: 'p',
      run: () => setDialog('prompt'),
    },
    {
      id: 'notes.settings',
      title: 'Tier limits and eviction',
      group,
      icon: Settings2,
      keys: 'l',
      run: () => setDialog('settings'),
    },
    ...PLACES.map((where, index) => ({
      id: `notes.show.${where}`,
      title: where === 'store' ? 'Show ephemeral notes' : `Show ${where}`,
      group,
      keys: String(index + 1),
      run: () => show(where),
    })),
  ]);

  return (
    <Page
      title="Notes"
      subtitle={view.notes.length > 0 && formatCount(view.notes.length)}
      actions={
        <>
          <IconButton
            icon={Settings2}
            label="Tier limits and eviction"
            keys="l"
            onPress={() => setDialog('settings')}
          />
          <Button icon={ScrollText} keys="p" onPress={() => setDialog('prompt')}>
            Preview prompt
          </Button>
          <Button icon={Plus} keys="n" onPress={add}>
            Add note
          </Button>
        </>
      }
    >
      <Toolbar>
        <Segmented
          label="Where the notes are kept"
          options={PLACES.map((id) => ({ id, label: placeLabel(id), count: notesIn(id).length }))}
          value={search.trim() ? null : place}
          onChange={(where) => show(where)}
        />
        <ViewSearch
          label="Search all notes"
          group={group}
          className={styles.search}
          value={search}
          onChange={(text) => {
            setSearch(text);
            setChosen(null);
          }}
        />
      </Toolbar>
      <Notices profile={profile} view={view} place={place} error={error} />
      <ListDetail
        list={
          <NoteList
            view={view}
            place={search.trim() ? null : place}
            notes={listed}
            matches={found.data}
            selected={selected}
            onSelect={setChosen}
          />
        }
        detail={
          <NoteDetail profile={profile} view={view} note={selected} onFollow={follow}>
            <NoNote
              view={view}
              place={search.trim() ? null : place}
              vanished={listed.length > 0}
              onAdd={add}
            />
          </NoteDetail>
        }
      />
      {dialog === 'add' && (
        <NoteEditor profile={profile} view={view} place={place} onSaved={follow} onClose={close} />
      )}
      {dialog === 'prompt' && <PromptDialog view={view} onClose={close} />}
      {dialog === 'settings' && <SettingsDialog profile={profile} view={view} onClose={close} />}
    </Page>
  );
}
