import { type ReactElement, useRef, useState } from 'react';
import { type Day, dayFault } from '../../../../shared/days.ts';
import { DayField, toast } from '../../../ui/index.ts';
import styles from './time-bar.module.css';

interface DayInputProps {
  day: Day;
  drawn: Day;
  today: Day;
  onChange(day: Day): void;
  /** Enter or Escape. */
  onLeave(): void;
}

export function DayInput({ day, drawn, today, onChange, onLeave }: DayInputProps): ReactElement {
  // On the way to a date the field passes through blanks and years such as 0020, which are not journeys.
  const [typing, setTyping] = useState<{ value: string; over: Day } | null>(null);
  /** The day that was shown before the first key. Typing passes through other days, which a refused one must not leave open. */
  const origin = useRef<Day | null>(null);
  function type(value: string): void {
    origin.current ??= day;
    const refused = dayFault(value, today) !== undefined;
    const shown = value > today ? origin.current : refused ? day : value;
    setTyping(refused ? { value, over: shown } : null);
    if (shown !== day) onChange(shown);
  }
  function leave(): void {
    const fault = typing?.value && typing.over === day && dayFault(typing.value, today);
    if (fault) toast(fault, { tone: 'warning' });
    if (fault && origin.current) onChange(origin.current);
    origin.current = null;
    setTyping(null);
  }
  return (
    <DayField
      label="Day"
      hideLabel
      className={styles.day}
      max={today}
      value={typing?.over === day ? typing.value : day}
      cover={drawn}
      onChange={type}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        onLeave();
      }}
      onBlur={leave}
    />
  );
}
