import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, formatDay } from '../../../ui/index.ts';
import { useDrawnAsOf } from './drawn-day.ts';
import styles from './time-bar.module.css';
import { backToToday } from './travel.ts';

// One element, so that a step of the slider does not render it again.
const BACK = (
  <Button size="small" onPress={backToToday}>
    Back to today
  </Button>
);

export function PastNotice(): ReactNode {
  const asOf = useDrawnAsOf();
  return (
    asOf && (
      <div className={styles.notice}>
        <History aria-hidden />
        <span>
          {asOf.clock === 'held' ? 'Held' : 'Believed'} on {formatDay(asOf.day)}
        </span>
        {BACK}
      </div>
    )
  );
}
