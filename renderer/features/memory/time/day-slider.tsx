import { memo, type PointerEvent, type ReactElement, useMemo, useState } from 'react';
import { type Day, dayFromNumber, dayNumber } from '../../../../shared/days.ts';
import type { Activity } from '../../../../shared/listing.ts';
import { formatDay, MONTHS } from '../../../ui/index.ts';
import { useList } from '../list-state.ts';
import { barHeights, type DayRange, monthTicks, sliderRange } from './scale.ts';
import styles from './time-bar.module.css';

interface DaySliderProps {
  activity: Activity;
  day: Day;
  drawn: Day;
  today: Day;
  onChange(day: Day): void;
}

const percentAt = (day: Day, { first, last }: DayRange): number =>
  Math.max(0, ((dayNumber(day) - first) / (last - first)) * 100);

/** A native range input, unseen, over a histogram of how many versions began or ended each day. */
export function DaySlider({ activity, day, drawn, today, onChange }: DaySliderProps): ReactElement {
  const range = useMemo(() => sliderRange(activity, today), [activity, today]);
  const percent = percentAt(drawn, range);
  const pinned = useList((list) => list.pinned);
  const [pointed, setPointed] = useState<Day | null>(null);
  function point({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (clientX - left) / width));
    setPointed(dayFromNumber(Math.round(range.first + share * (range.last - range.first))));
  }
  return (
    <div className={styles.slider} onPointerMove={point} onPointerLeave={() => setPointed(null)}>
      <input
        type="range"
        aria-label="As of"
        aria-valuetext={day === today ? 'Today' : formatDay(day)}
        min={range.first}
        max={range.last}
        value={dayNumber(day)}
        onChange={(event) => onChange(dayFromNumber(event.target.valueAsNumber))}
      />
      <div className={styles.chart} aria-hidden>
        {pinned && <PinnedBand pinned={percentAt(pinned, range)} day={percent} />}
        <Bars activity={activity} range={range} />
        <div className={styles.elapsed} style={{ clipPath: `inset(0 ${100 - percent}% 0 0)` }}>
          <Bars activity={activity} range={range} />
        </div>
        <span className={styles.thumb} style={{ left: `${percent}%` }} />
      </div>
      <Ticks range={range} />
      {pointed && (
        <span
          aria-hidden
          className={styles.pointed}
          style={{ left: `clamp(34px, ${percentAt(pointed, range)}%, 100% - 34px)` }}
        >
          {pointed === today ? 'Today' : formatDay(pointed)}
        </span>
      )}
    </div>
  );
}

function PinnedBand({ pinned, day }: { pinned: number; day: number }): ReactElement {
  return (
    <>
      <span
        className={styles.band}
        style={{ left: `${Math.min(pinned, day)}%`, width: `${Math.abs(day - pinned)}%` }}
      />
      <span className={styles.pin} style={{ left: `${pinned}%` }} />
    </>
  );
}

const Bars = memo(({ activity, range }: { activity: Activity; range: DayRange }): ReactElement => {
  const heights = barHeights(activity, range, 120);
  // A young memory has few days. Its bars stay slim, each under the place where the thumb stops.
  const width = 0.68 * Math.min(1, heights.length / 60);
  const pitch = (heights.length - width) / (heights.length - 1);
  const path = heights
    .map((height, bar) =>
      height > 0 ? `M${bar * pitch} 1h${width}v-${Math.max(0.08, height)}h-${width}z` : '',
    )
    .join('');
  return (
    <svg viewBox={`0 0 ${heights.length} 1`} preserveAspectRatio="none" aria-hidden="true">
      <path d={path} />
    </svg>
  );
});

const Ticks = memo(({ range }: { range: DayRange }): ReactElement => {
  const ticks = monthTicks(range, 8).filter(
    (tick) => percentAt(tick, range) > 3 && percentAt(tick, range) < 87,
  );
  return (
    <div className={styles.ticks} aria-hidden>
      {ticks.map((tick) => (
        <span key={tick} style={{ left: `${percentAt(tick, range)}%` }}>
          {tick.slice(5, 7) === '01' ? tick.slice(0, 4) : MONTHS[Number(tick.slice(5, 7)) - 1]}
        </span>
      ))}
      <strong>Today</strong>
    </div>
  );
});
