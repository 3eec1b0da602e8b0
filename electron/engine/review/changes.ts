import type { Change, ChangeKind, Changes } from '../../../shared/contract/review.ts';
import { type Day, localDay, parseTimestamp, type Timestamp, toTimestamp } from '../../../shared/days.ts';
import type { Clock } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import {
  eachRecord,
  type FactRecord,
  type Listed,
  readTombstones,
  trustOf,
  versionOn,
} from '../../sources/facts/store/index.ts';
import { currentOf } from '../../sources/source.ts';
import type { Memory } from '../memory.ts';
import { factRow } from '../rows.ts';
import { readReviewState } from './review-state.ts';

const FIRST_LOOK_MS = 7 * 86_400_000;

/** How a fact stood at each end of a period. */
interface Period {
  before(record: FactRecord): Listed | undefined;
  after(record: FactRecord): Listed | undefined;
  includes(moment: Timestamp): boolean;
}

const isBy = (moment: Timestamp, limit: Timestamp): boolean => moment.replace('T', ' ').slice(0, 19) <= limit;

function since(moment: Timestamp): Period {
  return {
    before: ({ versions, fact }) => {
      const version = versions
        .filter(
          ({ recordedAt, closedAt }) => isBy(recordedAt, moment) && !(closedAt && isBy(closedAt, moment)),
        )
        .at(-1);
      // Without history, a row that was touched later tells only that it was there.
      const [first] = versions;
      const predates = first?.source.via === 'legacy' && fact && isBy(fact.createdAt, moment);
      return version ? { version } : predates ? { version: first, reason: 'before_history' } : undefined;
    },
    after: (record) => {
      const version = currentOf(record);
      return version && { version };
    },
    includes: (other) => !isBy(other, moment),
  };
}

function between({ from, to, clock }: { from: Day; to: Day; clock: Clock }, timezone: string): Period {
  if (from >= to) throw new Failure('invalid', 'The first day must be before the second.');
  return {
    before: (record) => versionOn(record, { day: from, clock }, timezone),
    after: (record) => versionOn(record, { day: to, clock }, timezone),
    includes: (moment) => {
      const date = parseTimestamp(moment);
      const day = Number.isNaN(date.getTime()) ? '' : localDay(date, timezone);
      return day > from && day <= to;
    },
  };
}

function kindOf(before: Listed | undefined, after: Listed | undefined): ChangeKind | undefined {
  if (!before || !after) return after ? 'added' : before && 'ended';
  if (before.version.content !== after.version.content) return 'changed';
  // A fact with no known start first holds on the day that it was recorded.
  return before.reason === 'start_unknown' && !after.reason ? 'added' : undefined;
}

interface Found {
  record: FactRecord;
  before: Listed | undefined;
  after: Listed | undefined;
}

function latest(
  defaultTrust: number,
  kind: ChangeKind,
  found: Found[],
): { total: number; changes: Change[] } {
  const when = ({ before, after }: Found): string =>
    after?.version.recordedAt ?? before?.version.closedAt ?? '';
  const changes = found
    .sort((a, b) => when(b).localeCompare(when(a)) || b.record.factId - a.record.factId)
    .slice(0, LIMITS.page)
    .map(({ record, before, after }) => ({
      factId: record.factId,
      before:
        before && kind !== 'added'
          ? factRow(before.version, trustOf(record, before.version, defaultTrust))
          : null,
      after: after ? factRow(after.version, trustOf(record, after.version, defaultTrust)) : null,
      uncertain: Boolean(before?.reason ?? after?.reason),
    }));
  return { total: found.length, changes };
}

/** The net change between the ends of two days, or else since the user last looked. */
export async function readChanges(
  memory: Memory,
  days?: { from: Day; to: Day; clock: Clock },
): Promise<Changes> {
  const store = memory.hasFacts ? memory.facts.store : undefined;
  const { now } = memory;
  const { lookedAt } = readReviewState(memory);
  const moment = lookedAt ?? toTimestamp(new Date(now.getTime() - FIRST_LOOK_MS));
  const period = days ? between(days, memory.timezone) : since(moment);
  const found: Record<ChangeKind, Found[]> = { added: [], changed: [], ended: [] };
  const pause = yieldEvery();
  for (const record of store ? eachRecord(store, { past: true }) : []) {
    const [before, after] = [period.before(record), period.after(record)];
    const kind = kindOf(before, after);
    if (kind) found[kind].push({ record, before, after });
    await pause();
  }
  return {
    since: days ? null : { moment, firstLook: lookedAt === null },
    readAt: toTimestamp(now),
    groups: {
      added: latest(memory.settings.defaultTrust, 'added', found.added),
      changed: latest(memory.settings.defaultTrust, 'changed', found.changed),
      ended: latest(memory.settings.defaultTrust, 'ended', found.ended),
    },
    forgotten: (store ? readTombstones(store) : []).filter(({ forgottenAt }) => period.includes(forgottenAt))
      .length,
  };
}
