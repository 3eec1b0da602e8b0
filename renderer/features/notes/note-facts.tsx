import type { ReactElement } from 'react';
import type { Note, NotesView, NoteWriter } from '../../../shared/notes.ts';
import { runCommand, showFact } from '../../app/index.ts';
import { Button, formatAgo, plural } from '../../ui/index.ts';
import { timeLeft } from './labels.tsx';
import styles from './notes.module.css';

const SOURCES: Record<NoteWriter, string> = {
  found: 'By the agent, or in an editor',
  app: 'In this app',
  cli: 'On the command line',
  tool: 'By an agent, with Palimpsest’s notes tool',
};

function leaving(note: Note): string {
  if (note.tier === 'core') return 'Never.';
  if (note.held) return 'It stays until you remove it.';
  if (note.place === 'store') return 'It is ended after 7 days unused. Its history remains.';
  if (note.tier === 'ephemeral') return 'It belongs in the fact store, out of the prompt.';
  return 'It becomes ephemeral after 4 hours with no use and no message in any chat.';
}

/** Where a note is, how it has been used and when it will leave. */
export function NoteFacts({ view, note }: { view: NotesView; note: Note }): ReactElement {
  const { factId, accessCount } = note;
  const left = timeLeft(note, view);
  return (
    <dl className={styles.facts}>
      <dt>Kept in</dt>
      <dd>
        {note.place === 'store'
          ? 'The fact store, as '
          : `${note.place}, ${note.unsent ? 'but not' : 'so'} in the prompt`}
        {note.place !== 'store' && factId !== null && '; mirrored as '}
        {factId !== null && (
          <Button variant="link" onPress={() => showFact(factId, view.store.path)}>
            fact #{factId}
          </Button>
        )}
      </dd>
      <dt>Expiry</dt>
      <dd>
        {left && <strong>{left}. </strong>}
        {leaving(note)}
      </dd>
      {note.tier !== 'core' && !note.held && (
        <>
          <dt>Eviction</dt>
          <dd>
            {view.autoEvict
              ? 'Automatic while the app is open. '
              : 'Only when you ask, or by “palimpsest tidy”. '}
            <Button variant="link" onPress={() => runCommand('notes.settings')}>
              {view.autoEvict ? 'Change…' : 'Make it automatic…'}
            </Button>
          </dd>
        </>
      )}
      <dt>Used</dt>
      <dd>
        {accessCount > 0
          ? `${plural(accessCount, 'time')}, last ${formatAgo(note.lastAccessed)}`
          : `No use seen. ${note.source === 'found' ? 'First noticed' : 'Saved'} ${formatAgo(note.lastAccessed)}`}
      </dd>
      <dt>Written</dt>
      <dd>{SOURCES[note.source]}</dd>
    </dl>
  );
}
