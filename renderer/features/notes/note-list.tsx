import type { ReactElement } from 'react';
import type { Span } from '../../../shared/facts.ts';
import type { Note, NotePlace, NotesView } from '../../../shared/notes.ts';
import { List, ListFooter, MemoryText, Meter, Muted, plural, Row, Spacer } from '../../ui/index.ts';
import { NoteBadges, placeLabel, timeLeft } from './labels.tsx';
import styles from './notes.module.css';

interface NoteListProps {
  view: NotesView;
  /** Null during a search, which covers every place. */
  place: NotePlace | null;
  notes: Note[];
  /** By id, where a search matched. */
  matches: Record<string, Span[]> | undefined;
  selected: Note | undefined;
  onSelect(note: Note): void;
}

function Summary({ view, place, notes }: NoteListProps): ReactElement {
  const file = view.files.find(({ file }) => file === place);
  if (!place) return <Muted>{plural(notes.length, 'match', 'matches')}</Muted>;
  if (view.unreadable[place]) return <Muted>Unreadable</Muted>;
  if (!file) return <Muted>These take no room in the prompt.</Muted>;
  const { used, limits } = file;
  return (
    <>
      <Meter label="Characters" value={used.total} max={limits.total} />
      {limits.core < limits.total && <Meter label="Core notes" value={used.core} max={limits.core} />}
      {used.session > 0 && <Meter label="Session notes" value={used.session} max={limits.session} />}
    </>
  );
}

export function NoteList(props: NoteListProps): ReactElement {
  const { view, place, notes, matches, selected, onSelect } = props;
  return (
    <>
      <div className={styles.summary}>
        <Summary {...props} />
      </div>
      {notes.length > 0 && (
        <List
          label="Notes"
          items={notes}
          idOf={(note) => note.id}
          selectedId={selected?.id ?? null}
          onSelect={onSelect}
        >
          {(note) => (
            <>
              <MemoryText text={note.text} findings={note.findings} matches={matches?.[note.id]} lines={2} />
              <Row className={styles.meta}>
                <NoteBadges note={note} />
                {note.parts > 1 && <Muted>{plural(note.parts, 'line')}</Muted>}
                {!place && note.place !== 'store' && <Muted>{placeLabel(note.place)}</Muted>}
                <Spacer />
                <Muted>{timeLeft(note, view)}</Muted>
              </Row>
            </>
          )}
        </List>
      )}
      {place && place !== 'store' && notes.length > 0 && (
        <ListFooter>Edits apply from the next session.</ListFooter>
      )}
    </>
  );
}
