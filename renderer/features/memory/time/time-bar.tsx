import { ChevronLeft, ChevronRight, Pin } from 'lucide-react';
import { memo, type ReactElement, useRef } from 'react';
import { type Day, isDay } from '../../../../shared/days.ts';
import type { Clock } from '../../../../shared/facts.ts';
import type { Activity } from '../../../../shared/listing.ts';
import { runCommand, useApi, useMemory, useOpenStore, useSession } from '../../../app/index.ts';
import { IconButton, type IconButtonProps, Segmented } from '../../../ui/index.ts';
import { useList } from '../list-state.ts';
import { DayInput } from './day-input.tsx';
import { DaySlider } from './day-slider.tsx';
import { useDrawnAsOf } from './drawn-day.ts';
import { PinnedRange } from './pinned-range.tsx';
import styles from './time-bar.module.css';
import { setClock, travelTo } from './travel.ts';
import { useTimeCommands } from './use-time-commands.ts';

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
  const { today } = useOpenStore();
  const asOf = useSession((session) => session.asOf);
  const chosenClock = useList((list) => list.clock);
  const clock = asOf?.clock ?? chosenClock;
  const day = asOf?.day ?? today;
  const drawn = useDrawnAsOf()?.day ?? today;
  const { data: activity = NO_ACTIVITY } = useApi('memory.activity', { ...useMemory(), clock });
  const bar = useRef<HTMLElement>(null);
  const go = (to: Day): void => void (isDay(to) && travelTo(to, today));
  const focusDay = (): void => bar.current?.querySelector<HTMLElement>('[type=date]')?.focus();
  const { hasEarlier } = useTimeCommands({ activity, day, clock, go, focusDay });

  return (
    <section ref={bar} className={styles.bar} aria-label="Time" data-past={asOf ? '' : undefined}>
      <PinnedRange day={day} clock={clock} />
      <div className={styles.controls}>
        <ClockChoice clock={clock} />
        <TimeButton command="time.pin" icon={Pin} label="Pin this day, to compare it with another" keys="p" />
        <TimeButton
          command="time.earlier"
          icon={ChevronLeft}
          label="Previous change"
          keys="{"
          isDisabled={!hasEarlier}
        />
        <DayInput day={day} drawn={drawn} today={today} onChange={go} onLeave={onLeave} />
        <TimeButton
          command="time.later"
          icon={ChevronRight}
          label="Next change"
          keys="}"
          isDisabled={!asOf}
        />
      </div>
      <DaySlider activity={activity} day={day} drawn={drawn} today={today} onChange={go} />
    </section>
  );
}

// These two are memoised, since the bar renders on each step of the slider.
const ClockChoice = memo(
  ({ clock }: { clock: Clock }): ReactElement => (
    <>
      <Segmented label="Clock" options={CLOCKS} value={clock} onChange={setClock} />
      <span className={styles.meaning}>{CLOCKS.find(({ id }) => id === clock)?.description}</span>
    </>
  ),
);

const TimeButton = memo(
  ({ command, ...button }: IconButtonProps & { command: string }): ReactElement => (
    <IconButton {...button} onPress={() => runCommand(command)} />
  ),
);
