import type { ReactElement, ReactNode } from 'react';
import type { Ref } from '../../../shared/entries.ts';
import { factRef } from '../../../shared/entries.ts';
import type { Prediction } from '../../../shared/recall.ts';
import { FactLink, showEntry } from '../../app/index.ts';
import {
  Badge,
  Banner,
  Button,
  FramedList,
  plural,
  QuarantineBadge,
  Section,
  Spacer,
} from '../../ui/index.ts';
import { type Cursor, EntryItem } from './entry-item.tsx';
import styles from './recall.module.css';
import { whyNoneSent } from './wording.ts';

interface PredictionProps {
  prediction: Prediction;
  cursorOf(ref: Ref): Cursor;
}

export function SentFacts({
  prediction,
  cursorOf,
  isAsked,
}: PredictionProps & { isAsked: boolean }): ReactElement {
  const { ranking, exact, basis, facts } = prediction;
  const isRanked = ranking !== 'none' && ranking !== 'unknown';
  const [lead, rest] = whyNoneSent(prediction, isAsked);
  return (
    <Section
      title="Facts sent with this message"
      description={isRanked && basis}
      actions={isRanked && <Badge tone={exact ? 'success' : 'warning'}>{exact ? 'Exact' : 'Estimate'}</Badge>}
    >
      <div role="status">
        {facts.length > 0 ? (
          <FramedList label="Facts sent">
            {facts.map((fact) => (
              <EntryItem
                key={fact.factId}
                label={`Sent fact #${fact.factId}`}
                entry={fact}
                cursor={cursorOf(factRef(fact.factId))}
                badge={<QuarantineBadge findings={fact.findings} withholds={false} />}
              >
                <FactLink factId={fact.factId} />
                <Spacer />
                <span className={styles.figures}>trust {fact.trust.toFixed(2)}</span>
              </EntryItem>
            ))}
          </FramedList>
        ) : (
          <p className={styles.nothing}>
            <strong>{lead}</strong> {rest}
          </p>
        )}
      </div>
    </Section>
  );
}

export function RecentNotes({ prediction: { recent }, cursorOf }: PredictionProps): ReactNode {
  if (recent.length === 0) return null;
  return (
    <Section
      title="Recent notes"
      description="The guard gives each of these once in a chat, whatever is asked."
    >
      <FramedList label="Recent notes">
        {recent.map((note) => (
          <EntryItem key={note.ref} label="Recent note" entry={note} cursor={cursorOf(note.ref)} badge={null}>
            <Button variant="link" onPress={() => showEntry(note.ref)}>
              Ephemeral note
            </Button>
          </EntryItem>
        ))}
      </FramedList>
    </Section>
  );
}

export function SentNotes({ prediction: { notes, unreadable }, cursorOf }: PredictionProps): ReactNode {
  if (!notes) return null;
  const sent = notes.filter(({ unsent }) => !unsent).length;
  return (
    <Section
      title="Notes sent with every message"
      description="They are in the prompt whatever is asked, as they stood when the chat began."
      actions={notes.length > 0 && <Badge>{plural(sent, 'note')}</Badge>}
    >
      {unreadable.map((message) => (
        <Banner key={message} tone="warning">
          {message}
        </Banner>
      ))}
      {notes.length > 0 ? (
        <FramedList label="Notes">
          {notes.map((note) => (
            <EntryItem
              key={note.ref}
              label={`Note in ${note.file}`}
              entry={note}
              cursor={cursorOf(note.ref)}
              why={note.unsent?.reason}
              badge={
                note.unsent ? (
                  <Badge tone="warning">Not sent</Badge>
                ) : (
                  <QuarantineBadge findings={note.findings} withholds={false} />
                )
              }
            >
              <Button variant="link" onPress={() => showEntry(note.ref)}>
                {note.file}
              </Button>
            </EntryItem>
          ))}
        </FramedList>
      ) : (
        unreadable.length === 0 && <p className={styles.nothing}>The agent has no notes.</p>
      )}
    </Section>
  );
}
