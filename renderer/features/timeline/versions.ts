import { type Day, dayNumber } from '../../../shared/days.ts';
import type { Version } from '../../../shared/facts.ts';
import type { FactDetail, ScreenedVersion } from '../../../shared/listing.ts';

/** The latest wording that was not a mistake. A forgotten fact has none. */
export const headOf = (detail: FactDetail): ScreenedVersion | undefined =>
  detail.versions.findLast((version) => version.status !== 'corrected') ?? detail.versions.at(-1);

/** Day numbers; `to` is the first day not included. */
interface Stretch {
  kind: 'known' | 'unknown-start' | 'unknown-end' | 'wrong';
  from: number;
  to: number;
}

/** Where a version is drawn solid and where hatched. Its unknown start reaches back to `earliest`. */
export function stretchesOf(version: Version, earliest: number, today: Day): Stretch[] {
  const recorded = dayNumber(version.recordedOn);
  const closed = version.closedAt?.slice(0, 10);
  if (version.status === 'corrected') {
    return [{ kind: 'wrong', from: recorded, to: dayNumber(closed ?? today) + 1 }];
  }
  const endDay = version.validTo ?? (version.status === 'merged' ? closed : undefined);
  const end = endDay ? dayNumber(endDay) : dayNumber(today) + 1;
  const start = Math.min(version.validFrom ? dayNumber(version.validFrom) : recorded, end);
  const knownUntil =
    version.validTo && !version.validToExact
      ? Math.min(end, Math.max(start, dayNumber(version.rebuilt?.lastSeenOn ?? version.recordedOn) + 1))
      : end;
  const notBefore = version.rebuilt?.notBefore;
  const stretches: Stretch[] = [
    {
      kind: 'unknown-start',
      from: version.validFrom ? start : notBefore ? dayNumber(notBefore) : earliest,
      to: start,
    },
    { kind: 'known', from: start, to: knownUntil },
    { kind: 'unknown-end', from: knownUntil, to: end },
  ];
  return stretches.filter(({ from, to }) => from < to);
}
