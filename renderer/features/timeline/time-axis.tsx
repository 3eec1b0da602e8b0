import type { ReactElement } from 'react';
import { type Day, dayFromNumber, dayNumber, isDay } from '../../../shared/days.ts';
import type { Version } from '../../../shared/facts.ts';
import { useSession } from '../../app/index.ts';
import { formatDay } from '../../ui/index.ts';
import styles from './timeline.module.css';
import { stretchesOf } from './versions.ts';
import { heldSpan } from './wording.ts';

const MOST_LANES = 12;

const hasUnknownTime = ({ status, validFrom, validTo, validToExact }: Version): boolean =>
  status !== 'corrected' && (!validFrom || (validTo !== null && !validToExact));

/** A lane for each version. Known time is solid, unknown time is hatched, and a dot marks the recording. */
export function TimeAxis({ versions, today }: { versions: Version[]; today: Day }): ReactElement {
  const shown = versions.slice(-MOST_LANES);
  const days = shown.flatMap(({ validFrom, validTo, recordedOn, rebuilt }) => [
    validFrom ?? rebuilt?.notBefore ?? null,
    validTo,
    recordedOn,
  ]);
  const known = [...days, today].filter((day): day is Day => day !== null && isDay(day)).map(dayNumber);
  const [first, last] = [Math.min(...known), Math.max(...known) + 1];
  // An unknown start needs room to fade in from.
  const origin =
    first -
    (last - first) * (shown.some(({ validFrom, rebuilt }) => !validFrom && !rebuilt?.notBefore) ? 0.2 : 0);
  const at = (day: number): number => ((day - origin) / (last - origin)) * 100;
  const summary = shown.map((version) => `Version ${version.seq}: ${heldSpan(version)}`).join('. ');

  return (
    <div className={styles.axis} role="img" aria-label={summary}>
      <div className={styles.lanes}>
        {shown.map((version, index) => {
          // It cannot have begun while the version before it was known to hold.
          const before = shown.slice(0, index).flatMap((earlier) => stretchesOf(earlier, origin, today));
          const earliest = before.findLast(({ kind }) => kind === 'known')?.to ?? origin;
          return (
            <div
              key={version.seq}
              className={styles.lane}
              data-status={version.status}
              title={heldSpan(version)}
            >
              <span className={styles.laneName}>v{version.seq}</span>
              {stretchesOf(version, earliest, today).map(({ kind, from, to }) => (
                <span
                  key={kind}
                  className={styles.stretch}
                  data-kind={kind}
                  style={{ left: `${at(from)}%`, width: `${at(to) - at(from)}%` }}
                />
              ))}
              <span
                className={styles.recorded}
                style={{ left: `${at(dayNumber(version.recordedOn) + 0.5)}%` }}
              />
            </div>
          );
        })}
        <DayMarker at={at} />
      </div>
      <div className={styles.scale}>
        <span style={{ marginLeft: `${at(first)}%` }}>
          {last - first > 1 && formatDay(dayFromNumber(first))}
        </span>
        <span>Today</span>
      </div>
      <div className={styles.legend}>
        <span>
          <i data-kind="known" />
          Held
        </span>
        {shown.some(hasUnknownTime) && (
          <span>
            <i data-kind="unknown-end" />
            Unknown
          </span>
        )}
        {shown.some(({ status }) => status === 'corrected') && (
          <span>
            <i data-kind="wrong" />
            Wrong
          </span>
        )}
        <span>
          <i className={styles.recorded} />
          Recorded
        </span>
      </div>
    </div>
  );
}

function DayMarker({ at }: { at(day: number): number }): ReactElement | null {
  const day = useSession((session) => session.asOf?.day);
  const left = day ? at(dayNumber(day) + 0.5) : -1;
  return left < 0 ? null : <span className={styles.marker} style={{ left: `${left}%` }} />;
}
