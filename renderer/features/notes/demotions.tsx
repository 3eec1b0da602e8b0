import type { ReactNode } from 'react';
import type { FailureData } from '../../../shared/failure.ts';
import { type Note, type NoteRef, type NotesView, sameNote } from '../../../shared/notes.ts';
import { call, useAction } from '../../app/index.ts';
import { Button, ErrorBanner, FramedList, MemoryText, Stack } from '../../ui/index.ts';
import { announce } from './announce.ts';
import { TierBadge } from './labels.tsx';
import styles from './notes.module.css';

/** The notes that the validator suggests moving out of the prompt, to make room. */
export function Demotions(props: { profile: string; view: NotesView; problem: FailureData }): ReactNode {
  const { profile, view, problem } = props;
  const { remove, demote: movable } = problem.details ?? {};
  const suggested = (remove ?? movable ?? []) as NoteRef[];
  const notes = view.notes.filter((note) => suggested.some((other) => sameNote(note, other)));
  const demote = useAction((note: Note) =>
    announce(call('notes.edit', { profile, note, tier: 'ephemeral' }), 'Now ephemeral'),
  );
  if (notes.length === 0) return null;
  return (
    <Stack className={styles.demotions}>
      <h3>{remove ? 'To make room, shorten or remove' : 'To make room, move out of the prompt'}</h3>
      <FramedList label="Notes to demote" className={styles.rows}>
        {notes.map((note) => (
          <li key={note.id}>
            <MemoryText text={note.text} findings={note.findings} lines={2} />
            <TierBadge tier={note.tier} />
            {!remove && (
              <Button size="small" isDisabled={demote.isPending} onPress={() => demote.run(note)}>
                Demote
              </Button>
            )}
          </li>
        ))}
      </FramedList>
      <ErrorBanner error={demote.error} />
    </Stack>
  );
}
