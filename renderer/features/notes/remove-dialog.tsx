import type { ReactElement } from 'react';
import type { Note, NotesView } from '../../../shared/notes.ts';
import { call, dropForgotten, useAction } from '../../app/index.ts';
import { Button, Card, ConfirmDialog, Dialog, ErrorBanner, MemoryText } from '../../ui/index.ts';
import { announce } from './announce.ts';

interface RemoveDialogProps {
  profile: string;
  view: NotesView;
  note: Note;
  onRemoved(): void;
  onClose(): void;
}

export function RemoveDialog({ profile, view, note, onRemoved, onClose }: RemoveDialogProps): ReactElement {
  const forgets = note.place !== 'store' && view.mirrored && note.factId !== null;
  const remove = useAction(async () => {
    await announce(call('notes.remove', { profile, note }), 'Removed');
    if (forgets) await dropForgotten(view.store.path);
    onRemoved();
    onClose();
  });
  const text = (
    <Card>
      <MemoryText text={note.text} findings={note.findings} />
    </Card>
  );
  if (forgets) {
    return (
      <ConfirmDialog
        title="Remove this note?"
        description={`Notes are mirrored in this profile, so fact #${note.factId} is forgotten with it, history and all. Your earlier edits can then no longer be undone.`}
        word="forget"
        confirmLabel="Remove and forget"
        onConfirm={remove.run}
        isPending={remove.isPending}
        error={remove.error}
        onClose={onClose}
      >
        {text}
      </ConfirmDialog>
    );
  }
  return (
    <Dialog
      title="Remove this note?"
      description={
        note.place === 'store'
          ? `Fact #${note.factId} is ended and no longer recalled. Its history remains until you forget it.`
          : `It is taken out of ${note.place}.`
      }
      isDismissable
      onClose={onClose}
      onSubmit={remove.run}
      pinned={remove.error && <ErrorBanner error={remove.error} />}
      footer={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button autoFocus type="submit" variant="danger" isPending={remove.isPending}>
            Remove
          </Button>
        </>
      }
    >
      {text}
    </Dialog>
  );
}
