import { Pencil } from 'lucide-react';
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
import {
  Badge,
  Button,
  Checkbox,
  FramedList,
  MemoryText,
  Muted,
  plural,
  ShowMore,
  TextField,
  WordDiff,
} from '../../ui/index.ts';
import { describeChat } from './conversations.tsx';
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
                <Whole {...copy} />
                <Mend match={copy.match} trace={trace} isDisabled={isDisabled} />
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
              <Whole {...copy} match={asMended(copy.match, trace.mended[copy.match.id])} />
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

function asMended(match: OfferedMatch, text: string | undefined): OfferedMatch {
  if (match.type !== 'entry' || text === undefined) return match;
  return { ...match, after: text.trim() ? { text, findings: [], matches: [] } : null };
}

/** A cut can leave half a sentence. */
function Mend({
  match,
  trace,
  isDisabled,
}: {
  match: OfferedMatch;
  trace: Tracing;
  isDisabled?: boolean;
}): ReactNode {
  if (match.type !== 'entry' || !match.after || !trace.ticked.includes(match.id)) return null;
  const { text } = match.after;
  const typed = trace.mended[match.id];
  return (
    <div className={styles.mend}>
      {typed === undefined ? (
        <Button size="small" icon={Pencil} isDisabled={isDisabled} onPress={() => trace.mend(match.id, text)}>
          Mend what is left
        </Button>
      ) : (
        <TextField
          autoFocus
          label="The note will read"
          rows={2}
          value={typed}
          isDisabled={isDisabled}
          onChange={(value) => trace.mend(match.id, value)}
        />
      )}
    </div>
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

function Whole({ place, match }: Copy): ReactElement {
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
      {match.type === 'past' && match.wordings.map(shown)}
      {match.type === 'past' && <Muted>The fact stays as it is now: {shown(match.kept)}</Muted>}
      {match.type === 'label' && shown(match.label)}
      {match.type === 'chat' && <ChatLine place={place} sessionId={match.sessionId} />}
      {'excerpts' in match && match.excerpts.map(shown)}
      {match.type === 'chat' && match.part === 'prompts' && (
        <Muted>Every turn stays. Hermes builds the prompt afresh when a chat goes on.</Muted>
      )}
      {match.type === 'leftovers' && (
        <Muted>No row says it any more, but the file’s bytes or search index do. Every row stays.</Muted>
      )}
    </div>
  );
}
