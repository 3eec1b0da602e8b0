import { CalendarCheck, Check } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Day } from '../../../shared/days.ts';
import type { Clock } from '../../../shared/facts.ts';
import { CHANGE_KINDS, type Change, type ChangeKind, type Changes } from '../../../shared/review.ts';
import {
  call,
  goTo,
  offerUndo,
  refresh,
  runCommand,
  useApi,
  useCommands,
  useMemory,
  useOpenStore,
} from '../../app/index.ts';
import {
  Badge,
  Button,
  EmptyState,
  FramedList,
  formatCount,
  formatDay,
  formatMoment,
  Loaded,
  Muted,
  PageBody,
  plural,
  Section,
  ShowMore,
  Spacer,
  Toolbar,
  whoWrote,
} from '../../ui/index.ts';
import { ChangeRow } from './change-row.tsx';
import styles from './review.module.css';

export interface Days {
  from: Day;
  to: Day;
  clock: Clock;
}

const TITLES: Record<ChangeKind, string> = { added: 'Added', changed: 'Changed', ended: 'Ended' };

const isEmpty = ({ groups, forgotten }: Changes): boolean =>
  forgotten === 0 && CHANGE_KINDS.every((kind) => groups[kind].total === 0);

export function ChangesTab({ days }: { days: Days | undefined }): ReactElement {
  const { today, timezone } = useOpenStore();
  const memory = useMemory();
  const query = useApi('review.changes', { ...memory, days }, { keepPrevious: false });
  const { data } = query;
  const since = data?.since;
  const look = (at: string | null): Promise<void> =>
    call('review.looked', { ...memory, at }).then(() => refresh('review.changes'));
  async function markSeen(): Promise<void> {
    if (!data || !since) return;
    await look(data.readAt);
    offerUndo('Marked as seen');
  }
  const canMark = Boolean(data && since && !isEmpty(data));
  useCommands([
    {
      id: 'review.seen',
      title: 'Mark these changes as seen',
      group: 'Review',
      icon: Check,
      keys: 'd',
      isDisabled: !canMark,
      run: markSeen,
    },
  ]);

  const period = days
    ? `From ${formatDay(days.from, today)} to ${formatDay(days.to, today)}`
    : since &&
      (since.firstLook
        ? 'The last seven days'
        : `Since you last looked, on ${formatMoment(since.moment, timezone)}`);
  return (
    <>
      <Toolbar className={styles.period}>
        <strong>{period}</strong>
        {days && <Muted>{days.clock === 'held' ? 'What was true' : 'What the agent believed'}</Muted>}
        <Spacer />
        {days && <Button onPress={() => goTo('review', { tab: 'changes' })}>Since I last looked</Button>}
        {canMark && (
          <Button variant="primary" icon={Check} keys="d" onPress={() => runCommand('review.seen')}>
            Mark as seen
          </Button>
        )}
      </Toolbar>
      <Loaded query={query}>
        {(changes) =>
          isEmpty(changes) ? (
            <EmptyState
              icon={CalendarCheck}
              tone={changes.unknown ? undefined : 'success'}
              title={
                changes.unknown
                  ? 'No change is on record'
                  : days
                    ? 'No difference between these days'
                    : 'Nothing new'
              }
            >
              {changes.unknown ??
                'To compare two days, pin one on the slider in Memory and move to the other.'}
            </EmptyState>
          ) : (
            <Groups changes={changes} />
          )
        }
      </Loaded>
    </>
  );
}

function Groups({ changes: { groups, forgotten, unknown } }: { changes: Changes }): ReactElement {
  return (
    <PageBody isWholeView>
      {CHANGE_KINDS.filter((kind) => groups[kind].total > 0).map((kind) => {
        const { total, changes } = groups[kind];
        return (
          <Section
            key={kind}
            title={TITLES[kind]}
            description={total > changes.length && `The latest ${formatCount(changes.length)} are listed.`}
            actions={<Badge>{formatCount(total)}</Badge>}
          >
            <ShowMore items={changes}>
              {(shown) => (
                <FramedList>
                  {shown.map((change) => (
                    <Line key={change.ref} kind={kind} change={change} />
                  ))}
                </FramedList>
              )}
            </ShowMore>
          </Section>
        );
      })}
      {forgotten > 0 && (
        <Muted>
          {plural(forgotten, 'fact was', 'facts were')} forgotten in this time. No text is left to show.
        </Muted>
      )}
      {unknown && <Muted>{unknown}</Muted>}
    </PageBody>
  );
}

function Line({
  kind,
  change: { before, after, uncertain, dropped, cameBack },
}: {
  kind: ChangeKind;
  change: Change;
}): ReactElement | null {
  const { today } = useOpenStore();
  const row = after ?? before;
  if (!row) return null;
  const ending =
    row.status === 'merged'
      ? 'Merged into another fact'
      : row.status === 'corrected'
        ? 'Was wrong'
        : undefined;
  const until =
    row.validTo &&
    `${row.rebuilt ? 'Removed' : 'Ended'} ${row.validToExact ? 'on' : 'by'} ${formatDay(row.validTo, today)}`;
  const notes = after
    ? [
        cameBack && 'Brought back by a revert',
        `Recorded ${row.rebuilt && !row.validFrom ? 'by ' : ''}${formatDay(row.recordedOn, today)}`,
        whoWrote(row.source),
        before?.status === 'corrected' && 'A correction',
        kind === 'changed' && !before && 'No chat shows what it said before',
      ]
    : [ending ?? until, row.rebuilt?.endedBy && whoWrote(row.rebuilt.endedBy)];
  const note = [...notes, uncertain && 'Its dates are not fully known'].map(
    (text) => text && <bdi key={text}>{text}</bdi>,
  );
  return <ChangeRow kind={kind} row={row} from={after && before} note={note} dropped={dropped} />;
}
