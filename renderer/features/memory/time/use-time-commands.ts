import { CalendarDays, ChevronLeft, ChevronRight, Clock3, History } from 'lucide-react';
import { addDays, type Day } from '../../../../shared/days.ts';
import type { Clock } from '../../../../shared/facts.ts';
import type { Activity } from '../../../../shared/listing.ts';
import { useCommands, useOpenStore } from '../../../app/index.ts';
import { backToToday, setClock } from './travel.ts';

interface TimeInView {
  activity: Activity;
  day: Day;
  clock: Clock;
  go(day: Day): void;
  focusDay(): void;
}

export function useTimeCommands({ activity, day, clock, go, focusDay }: TimeInView): { hasEarlier: boolean } {
  const { today } = useOpenStore();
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
      run: focusDay,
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
      isDisabled: day === today,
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
      isDisabled: day === today,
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
      isDisabled: day === today,
      run: backToToday,
    },
  ]);
  return { hasEarlier: earlier !== undefined };
}
