import type { ReactElement, ReactNode } from 'react';
import type { OfferedMatch, PlaceKind, ShownText, TracedPlace } from '../../../shared/trace.ts';
import { useSession } from '../../app/index.ts';
import { Checkbox, FramedList, MemoryText, Muted, plural, ShowMore, WordDiff } from '../../ui/index.ts';
import styles from './trace.module.css';
import type { Tracing } from './use-trace.ts';

interface Copy {
  place: TracedPlace;
  match: OfferedMatch;
}

const copiesIn = (places: TracedPlace[] = []): Copy[] =>
  places.flatMap((place) => place.matches.map((match) => ({ place, match })));

const HOLDERS: Partial<Record<PlaceKind, string>> = {
  snapshot: ' in a snapshot',
  backup: ' in a backup',
  notes_backup: ' in a backup',
};

/** What ticking it will do. */
function actionOf({ place, match }: Copy, store: string | null): string {
  const inOtherStore = place.kind === 'store' && store !== null && place.path !== store;
  const where = inOtherStore ? ' in another memory file' : (HOLDERS[place.kind] ?? '');
  switch (match.type) {
    case 'fact':
      return `Forget fact #${match.factId}${where}`;
    case 'entry':
      return `${match.after ? 'Cut from a note' : 'Remove a note'}${where}`;
    case 'message':
      return 'Redact a message';
    case 'leftovers':
      return `Scrub deleted bytes${where}`;
  }
}

const placeOf = ({ place, match }: Copy): string =>
  match.type === 'message' ? `${place.name} · ${match.key}` : place.name;

/** The matches that we can erase, each whole and with its own tick. */
export function Copies({ trace, isDisabled }: { trace: Tracing; isDisabled?: boolean }): ReactNode {
  const copies = copiesIn(trace.places);
  if (copies.length === 0) return null;
  const ticked = new Set(trace.ticked);
  const ids = copies.map(({ match }) => match.id);
  return (
    <section className={styles.part} aria-label="Copies that can be erased">
      <div className={styles.heading}>
        <h3>{plural(copies.length, 'copy', 'copies')} that can be erased</h3>
        {copies.length > 1 && (
          <Checkbox
            className={styles.all}
            isDisabled={isDisabled}
            isSelected={ticked.size === ids.length}
            isIndeterminate={ticked.size > 0 && ticked.size < ids.length}
            onChange={(on) => trace.tick(ids, on)}
          >
            Tick all
          </Checkbox>
        )}
      </div>
      <ShowMore items={copies}>
        {(shown) => (
          <FramedList>
            {shown.map((copy) => (
              <li key={copy.match.id} className={styles.copy}>
                <Checkbox
                  className={styles.tick}
                  isDisabled={isDisabled}
                  isSelected={ticked.has(copy.match.id)}
                  onChange={(on) => trace.tick([copy.match.id], on)}
                >
                  <Label copy={copy} />
                </Checkbox>
                <Whole match={copy.match} />
              </li>
            ))}
          </FramedList>
        )}
      </ShowMore>
    </section>
  );
}

/** The ticked ones again, for the guard. */
export function TickedCopies({ trace }: { trace: Tracing }): ReactElement {
  const ticked = new Set(trace.ticked);
  return (
    <ShowMore items={copiesIn(trace.places).filter(({ match }) => ticked.has(match.id))}>
      {(shown) => (
        <FramedList>
          {shown.map((copy) => (
            <li key={copy.match.id} className={styles.row}>
              <Label copy={copy} />
              <Whole match={copy.match} />
            </li>
          ))}
        </FramedList>
      )}
    </ShowMore>
  );
}

function Label({ copy }: { copy: Copy }): ReactElement {
  const store = useSession((session) => session.forgetting?.memory.store ?? session.store);
  return (
    <span className={styles.label}>
      <span>{actionOf(copy, store)}</span> <code title={copy.place.path}>{placeOf(copy)}</code>
    </span>
  );
}

function Whole({ match }: { match: OfferedMatch }): ReactElement {
  const shown = (text: ShownText): ReactElement => <MemoryText key={text.text} {...text} />;
  return (
    <div className={styles.whole}>
      {match.type === 'fact' && match.wordings.map(shown)}
      {match.type === 'fact' && match.tags.map((tags) => <Muted key={tags.text}>Tags: {shown(tags)}</Muted>)}
      {match.type === 'entry' &&
        (match.after ? (
          <WordDiff
            before={match.entry.text}
            after={match.after.text}
            beforeFindings={match.entry.findings}
            afterFindings={match.after.findings}
          />
        ) : (
          shown(match.entry)
        ))}
      {match.type === 'message' && shown(match.content)}
      {match.type === 'leftovers' && (
        <Muted>No fact says it any more, but the file’s bytes do. Every fact stays.</Muted>
      )}
    </div>
  );
}
