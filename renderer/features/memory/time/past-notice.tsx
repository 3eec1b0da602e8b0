import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, formatDay } from '../../../ui/index.ts';
import { useDrawnAsOf } from './drawn-day.ts';
import styles from './time-bar.module.css';
import { backToToday } from './travel.ts';

// Made once, so that a step of the slider does not render them again.
const ICON = <History aria-hidden />;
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
        {ICON}
        <span>
          {asOf.clock === 'held' ? 'Held' : 'Believed'} on {formatDay(asOf.day)}
        </span>
        {BACK}
      </div>
    )
  );
}
