import type { ReactElement } from 'react';
import type { NotesView } from '../../../shared/notes.ts';
import { Button, Dialog, MemoryText, Muted } from '../../ui/index.ts';
import styles from './notes.module.css';

export function PromptDialog({ view, onClose }: { view: NotesView; onClose(): void }): ReactElement {
  const prompt = view.files
    .map((file) => file.prompt)
    .filter(Boolean)
    .join('\n\n');
  return (
    <Dialog
      title="What the agent’s next session starts with"
      description="A running chat keeps the notes that it began with. Type /new there to start afresh."
      size="large"
      isDismissable
      onClose={onClose}
      footer={
        <Button autoFocus onPress={onClose}>
          Done
        </Button>
      }
    >
      <div className={styles.prompt}>
        {prompt ? <MemoryText text={prompt} /> : <Muted>No notes are in the prompt.</Muted>}
      </div>
      <Muted>
        Secrets are masked here only. A line that begins with “[BLOCKED:” is what Hermes sends instead of a
        note that trips its own scan.
      </Muted>
    </Dialog>
  );
}
