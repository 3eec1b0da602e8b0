import { GitCompareArrows, Pin, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Day } from '../../../../shared/days.ts';
import type { Clock } from '../../../../shared/facts.ts';
import { goTo, runCommand, useCommands } from '../../../app/index.ts';
import { Button, formatDay, IconButton } from '../../../ui/index.ts';
import { useList } from '../list-state.ts';
import styles from './time-bar.module.css';

const pinDay = (pinned: Day | null): void => useList.setState({ pinned });

/** From a pinned day to the day in view, and the way to what changed between them. */
export function PinnedRange({ day, clock }: { day: Day; clock: Clock }): ReactNode {
  const pinned = useList((list) => list.pinned);
  const [from = day, to = day] = [pinned ?? day, day].sort();
  useCommands([
    {
      id: 'time.pin',
      title: pinned === day ? 'Unpin this day' : 'Pin this day',
      group: 'Time',
      icon: Pin,
      keys: 'p',
      run: () => pinDay(pinned === day ? null : day),
    },
    {
      id: 'time.compare',
      title: 'Compare with the pin',
      group: 'Time',
      icon: GitCompareArrows,
      keys: 'w',
      isDisabled: from === to,
      run: () => goTo('review', { from, to, clock }),
    },
  ]);
  if (!pinned) return null;
  return (
    <div className={styles.pinned}>
      <Pin aria-hidden />
      <span role="status">
        {from === to
          ? `${formatDay(pinned)} is pinned. Now pick another day.`
          : `${formatDay(from)} to ${formatDay(to)}`}
      </span>
      {from !== to && (
        <Button size="small" variant="primary" keys="w" onPress={() => runCommand('time.compare')}>
          What changed
        </Button>
      )}
      <IconButton size="small" icon={X} label="Unpin" onPress={() => pinDay(null)} />
    </div>
  );
}
