import { CircleAlert, Eraser, NotebookPen, SearchX, Wind } from 'lucide-react';
import type { ReactElement } from 'react';
import type { NotePlace, NotesView } from '../../../shared/notes.ts';
import { Button, EmptyState } from '../../ui/index.ts';

const PURPOSES: Record<NotePlace, string> = {
  'MEMORY.md':
    'The agent keeps here what it has learnt about its work, and reads it at the start of every session.',
  'USER.md':
    'The agent keeps here who you are and what you prefer, and reads it at the start of every session.',
  store: 'They are kept in the fact store, out of the prompt, and recalled only when they are relevant.',
};

interface NoNoteProps {
  view: NotesView;
  /** Null during a search. */
  place: NotePlace | null;
  /** There are notes, but the chosen one is no longer among them. */
  vanished: boolean;
  onAdd(): void;
}

export function NoNote({ view, place, vanished, onAdd }: NoNoteProps): ReactElement {
  if (vanished) {
    return (
      <EmptyState icon={Eraser} title="That note is no longer here">
        It was changed or removed elsewhere. Choose another from the list.
      </EmptyState>
    );
  }
  if (!place) {
    return (
      <EmptyState icon={SearchX} title="No note matches">
        Both files and the ephemeral notes were searched.
      </EmptyState>
    );
  }
  if (view.unreadable[place]) {
    return (
      <EmptyState icon={CircleAlert} tone="danger" title="These notes could not be read">
        {view.unreadable[place]}
      </EmptyState>
    );
  }
  const inStore = place === 'store';
  return (
    <EmptyState
      icon={inStore ? Wind : NotebookPen}
      title={inStore ? 'No ephemeral notes' : `${place} is empty`}
      actions={!(inStore && view.store.unavailable) && <Button onPress={onAdd}>Write the first</Button>}
    >
      {PURPOSES[place]}
    </EmptyState>
  );
}
