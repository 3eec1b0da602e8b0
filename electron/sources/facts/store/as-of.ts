import { type Day, dayNumber } from '../../../../shared/days.ts';
import type { AsOf, Clock, UndeterminedReason, Version, Wording } from '../../../../shared/facts.ts';
import type { EntryRecord } from '../../source.ts';
import { dayOf } from './records.ts';

/** Day numbers that stand for "no bound". They fit an Int32Array. */
export const DAWN = -(2 ** 31);
export const NEVER = 2 ** 31 - 1;

/**
 * A version's days on one clock, as day numbers. It is listed on [from, until). Within that it is
 * undetermined before `holdsFrom` and from `holdsUntil` on, and holds between them.
 */
export interface Interval {
  from: number;
  holdsFrom: number;
  holdsUntil: number;
  until: number;
}

type DayState = 'holds' | 'no' | UndeterminedReason;

/** Why a version is undetermined before `holdsFrom`. From `holdsUntil` on, it is `end_inexact`. */
export const EARLY_REASON = { held: 'start_unknown', believed: 'before_history' } as const;

const NO_DAYS: Interval = { from: NEVER, holdsFrom: NEVER, holdsUntil: NEVER, until: NEVER };

function numberOf(day: Day | null | undefined): number | undefined {
  const days = day ? dayNumber(day) : Number.NaN;
  return Number.isNaN(days) ? undefined : days;
}

function held(version: Wording, record: EntryRecord, timezone: string): Interval {
  if (version.status === 'corrected') return NO_DAYS;
  let until = numberOf(version.validTo) ?? NEVER;
  let exact = version.validToExact || until === NEVER;
  if (version.status === 'merged') {
    const merged = numberOf(dayOf(record.merge?.mergedAt ?? null, timezone));
    if (merged === undefined) return NO_DAYS;
    if (merged < until) [until, exact] = [merged, true];
  }
  const start = numberOf(version.validFrom);
  const recorded = numberOf(version.recordedOn) ?? DAWN;
  return {
    from: start ?? DAWN,
    holdsFrom: start ?? recorded,
    holdsUntil: exact ? until : Math.min(until, recorded + 1),
    until,
  };
}

function believed(version: Wording, record: EntryRecord, timezone: string): Interval {
  const recorded = numberOf(version.recordedOn) ?? DAWN;
  const closed = version.status === 'current' ? NEVER : numberOf(dayOf(version.closedAt, timezone));
  const until = Math.max(closed ?? recorded, recorded);
  // A note or a skill may have been there for any time before we first saw it.
  if (record.kind !== 'fact') return { from: DAWN, holdsFrom: recorded, holdsUntil: until, until };
  // The row is older than its history: the agent knew something, but perhaps in other words.
  const predates = version === record.versions[0] && version.source.via === 'legacy';
  const created = predates ? numberOf(dayOf(record.fact?.createdAt ?? null, timezone)) : undefined;
  return { from: Math.min(created ?? recorded, recorded), holdsFrom: recorded, holdsUntil: until, until };
}

/** Chats tell only what the agent had on record, so both clocks are the same. */
function rebuilt({ recordedOn, validTo, validToExact, rebuilt: known }: Wording): Interval {
  const [holdsFrom, until] = [numberOf(recordedOn) ?? DAWN, numberOf(validTo) ?? NEVER];
  const holdsUntil = validToExact ? until : Math.min(until, (numberOf(known?.lastSeenOn) ?? holdsFrom) + 1);
  return { from: numberOf(known?.notBefore) ?? DAWN, holdsFrom, holdsUntil, until };
}

/** `version` must be one of `record.versions`. */
export const intervalOf = (
  version: Wording,
  record: EntryRecord,
  clock: Clock,
  timezone: string,
): Interval =>
  version.rebuilt ? rebuilt(version) : (clock === 'held' ? held : believed)(version, record, timezone);

function stateOn(interval: Interval, day: number, clock: Clock): DayState {
  if (day < interval.from || day >= interval.until) return 'no';
  if (day < interval.holdsFrom) return EARLY_REASON[clock];
  return day < interval.holdsUntil ? 'holds' : 'end_inexact';
}

export interface Listed<W extends Wording = Version> {
  version: W;
  /** Absent if it holds. */
  reason?: UndeterminedReason;
}

/** A fact's highest version that holds on a day; failing that, its lowest undetermined one. */
export function versionOn<W extends Wording>(
  record: Omit<EntryRecord, 'versions'> & { versions: W[] },
  { day, clock }: AsOf,
  timezone: string,
): Listed<W> | undefined {
  const days = dayNumber(day);
  let found: Listed<W> | undefined;
  for (const version of record.versions) {
    const state = stateOn(intervalOf(version, record, clock, timezone), days, clock);
    if (state === 'holds') found = { version };
    else if (state !== 'no') found ??= { version, reason: state };
  }
  return found;
}
