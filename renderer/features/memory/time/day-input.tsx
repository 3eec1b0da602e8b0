import { type ReactElement, useState } from 'react';
import type { Day } from '../../../../shared/days.ts';
import { DayField } from '../../../ui/index.ts';
import styles from './time-bar.module.css';

interface DayInputProps {
  day: Day;
  today: Day;
  onChange(day: Day): void;
  /** Enter or Escape. */
  onLeave(): void;
}

export function DayInput({ day, today, onChange, onLeave }: DayInputProps): ReactElement {
  // On the way to a date the field passes through blanks and years such as 0020, which are not journeys.
  const [typing, setTyping] = useState<{ value: string; over: Day } | null>(null);
  function type(value: string): void {
    const whole = value >= '1000' && value <= today;
    setTyping(whole ? null : { value, over: day });
    if (whole) onChange(value);
  }
  return (
    <DayField
      label="Day"
      hideLabel
      className={styles.day}
      max={today}
      value={typing?.over === day ? typing.value : day}
      onChange={type}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        onLeave();
      }}
      onBlur={() => setTyping(null)}
    />
  );
}
