import type { ReactElement, ReactNode } from 'react';
import {
  actionOf,
  exactIds,
  type OfferedMatch,
  type PlaceKind,
  type ShownText,
  type TracedPlace,
} from '../../../shared/trace.ts';
import { useSession } from '../../app/index.ts';
import { Badge, Checkbox, FramedList, MemoryText, Muted, plural, ShowMore } from '../../ui/index.ts';
import { describeChat } from './conversations.tsx';
import { Cuts, cutsIn } from './cuts.tsx';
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

function whereOf({ place }: Copy, store: string | null): string {
  const inOtherStore = place.kind === 'store' && store !== null && place.path !== store;
  return inOtherStore ? ' in another memory file' : (HOLDERS[place.kind] ?? '');
}

const placeOf = ({ place, match }: Copy): string =>
  match.type === 'message' ? `${place.name} · ${match.key}` : place.name;

/** The matches that we can erase, each whole and with its own tick. */
export function Copies({ trace, isDisabled }: { trace: Tracing; isDisabled?: boolean }): ReactNode {
  const copies = copiesIn(trace.places);
  if (copies.length === 0) return null;
  const ticked = new Set(trace.ticked);
  const ids = exactIds(trace.places);
  const tickedExact = ids.filter((id) => ticked.has(id)).length;
  return (
    <section className={styles.part} aria-label="Copies that can be erased">
      <div className={styles.heading}>
        <h3>{plural(copies.length, 'copy', 'copies')} that can be erased</h3>
        {copies.length > 1 && ids.length > 0 && (
          <Checkbox
            className={styles.all}
            isDisabled={isDisabled}
            isSelected={tickedExact === ids.length}
            isIndeterminate={tickedExact > 0 && tickedExact < ids.length}
            onChange={(on) => trace.tick(ids, on)}
          >
            {ids.length === copies.length ? 'Tick all' : 'Tick all exact matches'}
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
                <Whole {...copy}>
                  <Cuts
                    match={copy.match}
                    trace={trace}
                    canMend={ticked.has(copy.match.id)}
                    isDisabled={isDisabled}
                  />
                </Whole>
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
              <Whole {...copy}>
                <Cuts match={copy.match} trace={trace} />
              </Whole>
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
      <span>
        {actionOf(copy.match) + whereOf(copy, store)}{' '}
        {!copy.match.exact && <Badge>Inside a longer word</Badge>}
      </span>{' '}
      <code title={copy.place.path}>{placeOf(copy)}</code>
    </span>
  );
}

function ChatLine({ place, sessionId }: { place: TracedPlace; sessionId: string }): ReactNode {
  const chat = place.conversations?.find(({ id }) => id === sessionId);
  const title = place.titles?.[sessionId];
  return (
    chat && (
      <Muted className={styles.chat}>
        {title && <MemoryText {...title} lines={1} />}
        <span>{describeChat(chat)}</span>
      </Muted>
    )
  );
}

function Whole({ place, match, children }: Copy & { children: ReactNode }): ReactElement {
  const shown = (text: ShownText): ReactElement => <MemoryText key={text.text} {...text} />;
  return (
    <div className={styles.whole}>
      {match.type === 'fact' && match.wordings.map(shown)}
      {match.type === 'fact' && match.tags.map((tags) => <Muted key={tags.text}>Tags: {shown(tags)}</Muted>)}
      {match.type === 'entry' && !match.after && shown(match.entry)}
      {children}
      {match.type === 'message' && shown(match.content)}
      {match.type === 'past' && match.wordings.map(shown)}
      {match.type === 'past' && <Muted>The fact stays as it is now: {shown(match.kept)}</Muted>}
      {match.type === 'label' && shown(match.label)}
      {match.type === 'chat' && <ChatLine place={place} sessionId={match.sessionId} />}
      {'excerpts' in match && cutsIn(match).length === 0 && match.excerpts.map(shown)}
      {match.type === 'chat' && match.part === 'prompts' && (
        <Muted>Every turn stays. Hermes builds the prompt afresh when a chat goes on.</Muted>
      )}
      {match.type === 'row' && [match.content, ...match.others].map(shown)}
      {match.type === 'table' && <Muted>Its files hold deleted rows. Every other row stays.</Muted>}
      {(match.type === 'row' || match.type === 'table') && <Muted>The agent must be stopped first.</Muted>}
      {match.type === 'leftovers' && (
        <Muted>No row says it any more, but the file’s bytes or search index do. Every row stays.</Muted>
      )}
    </div>
  );
}
