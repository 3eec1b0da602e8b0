import { CalendarDays, ChevronLeft, ChevronRight, Clock3, History, Pin } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { addDays, type Day, isDay } from '../../../../shared/days.ts';
import type { Activity } from '../../../../shared/listing.ts';
import { runCommand, useApi, useCommands, useOpenStore, useSession } from '../../../app/index.ts';
import { IconButton, Segmented } from '../../../ui/index.ts';
import { useList } from '../list-state.ts';
import { DayInput } from './day-input.tsx';
import { DaySlider } from './day-slider.tsx';
import { PinnedRange } from './pinned-range.tsx';
import styles from './time-bar.module.css';
import { backToToday, setClock, travelTo } from './travel.ts';

const CLOCKS = [
  { id: 'held', label: 'Held', description: 'What was true on that day, as far as is known now' },
  {
    id: 'believed',
    label: 'Believed',
    description: 'What the agent had on record that day, mistakes included',
  },
] as const;

const NO_ACTIVITY: Activity = [];

/** `onLeave` gives the focus back to the table. */
export function TimeBar({ onLeave }: { onLeave(): void }): ReactElement {
  const { path: store, today } = useOpenStore();
  const asOf = useSession((session) => session.asOf);
  const chosenClock = useList((list) => list.clock);
  const clock = asOf?.clock ?? chosenClock;
  const day = asOf?.day ?? today;
  const { data: activity = NO_ACTIVITY } = useApi('facts.activity', { store, clock });
  const bar = useRef<HTMLElement>(null);
  const go = (to: Day): void => void (isDay(to) && travelTo(to, today));
  const earlier = activity.findLast((active) => active.day < day)?.day;
  const later = activity.find((active) => active.day > day)?.day ?? today;

  const time = { group: 'Time', repeats: true };
  useCommands([
    {
      ...time,
      id: 'time.day',
      title: 'Go to a day',
      icon: CalendarDays,
      keys: 'd',
      run: () => bar.current?.querySelector<HTMLElement>('[type=date]')?.focus(),
    },
    {
      ...time,
      id: 'time.back',
      title: 'A day earlier',
      icon: ChevronLeft,
      keys: '[',
      run: () => go(addDays(day, -1)),
    },
    {
      ...time,
      id: 'time.forward',
      title: 'A day later',
      icon: ChevronRight,
      keys: ']',
      isDisabled: !asOf,
      run: () => go(addDays(day, 1)),
    },
    {
      ...time,
      id: 'time.earlier',
      title: 'Previous change',
      icon: ChevronLeft,
      keys: '{',
      isDisabled: !earlier,
      run: () => earlier && go(earlier),
    },
    {
      ...time,
      id: 'time.later',
      title: 'Next change',
      icon: ChevronRight,
      keys: '}',
      isDisabled: !asOf,
      run: () => go(later),
    },
    {
      ...time,
      id: 'time.clock',
      title: 'Switch Held and Believed',
      icon: Clock3,
      keys: 'b',
      run: () => setClock(clock === 'held' ? 'believed' : 'held'),
    },
    {
      ...time,
      id: 'time.today',
      title: 'Back to today',
      icon: History,
      keys: 't',
      isDisabled: !asOf,
      run: backToToday,
    },
  ]);

  return (
    <section ref={bar} className={styles.bar} aria-label="Time" data-past={asOf ? '' : undefined}>
      <PinnedRange day={day} clock={clock} />
      <div className={styles.controls}>
        <Segmented label="Clock" options={CLOCKS} value={clock} onChange={setClock} />
        <span className={styles.meaning}>{CLOCKS.find(({ id }) => id === clock)?.description}</span>
        <IconButton
          icon={Pin}
          label="Pin this day, to compare it with another"
          keys="p"
          onPress={() => runCommand('time.pin')}
        />
        <IconButton
          icon={ChevronLeft}
          label="Previous change"
          keys="{"
          isDisabled={!earlier}
          onPress={() => runCommand('time.earlier')}
        />
        <DayInput day={day} today={today} onChange={go} onLeave={onLeave} />
        <IconButton
          icon={ChevronRight}
          label="Next change"
          keys="}"
          isDisabled={!asOf}
          onPress={() => runCommand('time.later')}
        />
      </div>
      <DaySlider activity={activity} day={day} today={today} onChange={go} />
    </section>
  );
}
