import { ArrowDownToLine, ArrowUpToLine, CalendarX, Merge, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { fits, type Proposal, type RoomChange } from '../../../shared/consolidation.ts';
import type { Undoable } from '../../../shared/contract/undo.ts';
import { type Day, isDay } from '../../../shared/days.ts';
import type { InboxEntry } from '../../../shared/review.ts';
import { call, offerUndo, refresh, useAction, useMemory, useOpenStore } from '../../app/index.ts';
import { Banner, formatCount, formatDay, MemoryText, Meter, Muted, plural } from '../../ui/index.ts';
import chats from '../chats/chats.module.css';
import { type Choice, DISMISS_KEY } from '../review/choices.ts';
import { EntryCard } from '../review/entry-card.tsx';
import { type CardProps, Question } from '../review/question.tsx';
import review from '../review/review.module.css';
import { useVerdicts } from '../review/use-verdicts.ts';
import { MERGE_WARNING } from '../review/wording.ts';
import styles from './consolidation.module.css';
import { Sayings, timesAndDays } from './said-again.tsx';

const WORDS: Record<Proposal['action'], Record<'title' | 'summary' | 'no', string>> = {
  promote: { title: 'Put this in the notes?', summary: 'Add to the notes', no: 'Leave it as a fact' },
  demote: { title: 'Take this out of the notes?', summary: 'Move to the fact store', no: 'Keep the note' },
  merge: { title: 'Do these two say the same?', summary: 'Merge two facts', no: 'They are different' },
  end: { title: 'Is this still worth keeping?', summary: 'End an unused fact', no: 'Keep it' },
};

function whyOf({ action, by, said, quietSince }: Proposal, today: Day): string {
  const [isOurs, isDreamt] = [by.includes('palimpsest'), by.includes('dreaming')];
  return [
    isOurs && said && `You said it again ${timesAndDays(said)}.`,
    quietSince && `Your messages have not mentioned it since ${formatDay(quietSince, today)}.`,
    isDreamt && `The dreaming plugin proposes it${isOurs ? ' too' : ''}.`,
    action === 'promote' && 'A note is in every prompt; a fact only when it is recalled.',
    action === 'demote' && 'As a fact, it is sent only when it is recalled.',
  ]
    .filter(Boolean)
    .join(' ');
}

const roomInWords = ({ change, file }: RoomChange): string =>
  `${change > 0 ? 'Takes' : 'Frees'} ${plural(Math.abs(change), 'character')} in ${file}`;

function Room({ room }: { room: RoomChange }): ReactElement {
  const { used, change, limit } = room;
  return (
    <>
      <Meter
        label={roomInWords(room)}
        value={used + change}
        max={limit}
        valueLabel={`${formatCount(used)} → ${formatCount(used + change)} of ${formatCount(limit)}`}
      />
      {!fits(room) && (
        <Banner tone="warning">
          It is {plural(used + change - limit, 'character')} too long to fit. Make room in Notes first.
        </Banner>
      )}
    </>
  );
}

function Grounds({ proposal: { said, dream } }: { proposal: Proposal }): ReactElement {
  const { today } = useOpenStore();
  // A quotation from a day on which we have the turn itself would show it twice.
  const quotes = dream?.quotes.filter(({ day }) => !said?.turns.some((turn) => turn.day === day)) ?? [];
  return (
    <>
      {said && said.times > 0 && (
        <section className={`${styles.said} ${chats.sayings}`} aria-label="What you said">
          <h3>What you said</h3>
          <Sayings said={said} />
        </section>
      )}
      {dream && (dream.why || quotes.length > 0) && (
        <section className={styles.said} aria-label="The dreaming plugin’s grounds">
          <h3>The dreaming plugin’s grounds</h3>
          <Muted>{dream.why}</Muted>
          {quotes.map(({ day, text, findings }) => (
            <div key={day + text} className={styles.quote}>
              <MemoryText text={text} findings={findings} lines={2} />
              <Muted>{isDay(day) ? formatDay(day, today) : day}</Muted>
            </div>
          ))}
        </section>
      )}
    </>
  );
}

export function ProposalCard({ entry, inbox }: CardProps): ReactNode {
  const [memory, { today }, verdicts] = [useMemory(), useOpenStore(), useVerdicts()];
  const { proposal, facts, id = '', rows } = entry;
  const settling = useAction(async (answer: 'accept' | 'reject') => {
    try {
      const settled = await call(`consolidation.${answer}`, { ...memory, id, facts });
      const { message, warning } = settled;
      offerUndo(
        warning ? `${message}. ${warning}` : message,
        settled as Undoable,
        memory,
        warning ? 'warning' : undefined,
      );
    } finally {
      await refresh();
    }
  });
  const [first, ...rest] = facts;
  if (!proposal || !first) return null;
  const { action, room } = proposal;
  const effect = room ? `${roomInWords(room)}.` : 'Its history stays.';
  const settle = (): unknown => settling.run('accept');
  const mergeTitle = `Merge into #${first.factId}`;
  const accept: Record<Proposal['action'], Omit<Choice, 'keys' | 'effect'>> = {
    promote: { title: 'Add it to the notes', icon: ArrowUpToLine, run: settle },
    demote: { title: 'Move it to the fact store', icon: ArrowDownToLine, run: settle },
    merge: {
      title: inbox.canMerge ? `${mergeTitle}…` : `Keep #${first.factId} and end the other`,
      icon: Merge,
      warning: inbox.canMerge
        ? { question: `${mergeTitle}?`, text: MERGE_WARNING, verb: 'Merge' }
        : undefined,
      run: () =>
        verdicts.decide({ kind: inbox.canMerge ? 'merge' : 'end', keep: first, facts: rest }, (done) =>
          done.refs.length > 0 ? `Kept #${first.factId} in place of both` : 'Nothing was changed',
        ),
    },
    end: {
      title: 'End it',
      icon: CalendarX,
      run: () =>
        verdicts.decide({ kind: 'end', facts }, (done) =>
          done.refs.length > 0 ? `Ended #${first.factId}` : 'Nothing was changed',
        ),
    },
  };
  const isPassedOn = proposal.by.includes('dreaming') && (action === 'promote' || action === 'merge');
  const choices: Choice[] = [
    { keys: 'y', effect, ...accept[action] },
    {
      keys: DISMISS_KEY,
      title: WORDS[action].no,
      effect: isPassedOn ? 'The dreaming plugin is told.' : 'It is not proposed again.',
      icon: X,
      run: () => settling.run('reject'),
    },
  ];
  return (
    <Question
      title={WORDS[action].title}
      why={whyOf(proposal, today)}
      choices={choices}
      verdicts={{
        isPending: verdicts.isPending || settling.isPending,
        error: verdicts.error ?? settling.error,
      }}
      subject={first.ref}
    >
      <div className={review.cards}>
        {rows.map((row) => (
          <EntryCard key={row.ref} row={row} />
        ))}
      </div>
      {room && <Room room={room} />}
      <Grounds proposal={proposal} />
    </Question>
  );
}

export function ProposalSummary({ entry: { rows, proposal } }: { entry: InboxEntry }): ReactElement {
  return (
    <>
      {rows.map(({ ref, content, findings }) => (
        <MemoryText key={ref} text={content} findings={findings} lines={1} />
      ))}
      {proposal && <Muted>{WORDS[proposal.action].summary}</Muted>}
    </>
  );
}
