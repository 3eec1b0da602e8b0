import type { ReactElement } from 'react';
import * as Aria from 'react-aria-components';
import type { Progress } from '../../shared/jobs.ts';
import { Button } from './button.tsx';
import { formatCount } from './format.ts';
import styles from './gauges.module.css';

interface MeterProps {
  label: string;
  value: number;
  max: number;
  /** By default "value / max". */
  valueLabel?: string;
}

/** Use against a limit. It turns amber near the limit and red past it. */
export function Meter(props: MeterProps): ReactElement {
  const { label, value, max, valueLabel = `${formatCount(value)} / ${formatCount(max)}` } = props;
  const level = value > max ? 'over' : value > max * 0.9 ? 'near' : undefined;
  return (
    <Aria.Meter
      value={value}
      maxValue={max}
      valueLabel={valueLabel}
      className={styles.gauge}
      data-level={level}
    >
      {({ percentage }) => <Gauge label={label} figure={valueLabel} percentage={percentage} />}
    </Aria.Meter>
  );
}

interface ProgressBarProps {
  /** Null until the job first reports. */
  progress: Progress | null;
  label?: string;
  onCancel?(): void;
  cancelLabel?: string;
}

export function ProgressBar({
  progress,
  label = 'Working',
  onCancel,
  cancelLabel = 'Cancel',
}: ProgressBarProps): ReactElement {
  return (
    <div className={styles.job}>
      <Aria.ProgressBar
        value={progress?.done}
        maxValue={progress?.total || 1}
        isIndeterminate={!progress?.total}
        className={styles.gauge}
      >
        {({ percentage, valueText }) => (
          <Gauge label={progress?.label ?? label} figure={valueText} percentage={percentage} />
        )}
      </Aria.ProgressBar>
      {onCancel && (
        <Button size="small" onPress={onCancel}>
          {cancelLabel}
        </Button>
      )}
    </div>
  );
}

function Gauge(props: { label: string; figure?: string; percentage?: number }): ReactElement {
  return (
    <>
      <Aria.Label>{props.label}</Aria.Label>
      <span className={styles.figure}>{props.figure}</span>
      <span className={styles.track}>
        {props.percentage === undefined ? (
          <span className={styles.roaming} />
        ) : (
          <span style={{ width: `${props.percentage}%` }} />
        )}
      </span>
    </>
  );
}
