import { type Day, localDay, parseTimestamp, type Timestamp, toTimestamp } from '../../../shared/days.ts';
import { factIdOf } from '../../../shared/entries.ts';
import type { Clock, Version, Wording } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import type { Change, ChangeKind, Changes } from '../../../shared/review.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import {
  eachRecord,
  type FactRecord,
  type Listed as ListedVersion,
  readTombstones,
  trustOf,
  versionOn,
} from '../../sources/facts/store/index.ts';
import { currentOf, type EntryRecord } from '../../sources/source.ts';
import { droppedClaims } from '../history/dropped.ts';
import { cameBackAt, isMereCopy, predatesChats } from '../history/events.ts';
import { rebuiltRow } from '../history/rows.ts';
import type { Memory } from '../memory.ts';
import { factRow } from '../rows.ts';
import { readReviewState, updateReviewState } from './review-state.ts';

type Listed = ListedVersion<Wording>;

const FIRST_LOOK_MS = 7 * 86_400_000;

/** How an entry stood at each end of a period. */
interface Period {
  before(record: EntryRecord): Listed | undefined;
  after(record: EntryRecord): Listed | undefined;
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
      const predates = first?.rebuilt
        ? predatesChats(first) && !isBy(first.recordedAt, moment)
        : first?.source.via === 'legacy' && fact && isBy(fact.createdAt, moment);
      return version
        ? { version }
        : first && predates
          ? { version: first, reason: 'before_history' }
          : undefined;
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

function kindOf({ record, before, after }: Found, period: Period): ChangeKind | undefined {
  if (
    !before &&
    after &&
    record.versions[0]?.rebuilt?.afterGap &&
    period.includes(record.versions[0].recordedAt)
  )
    return 'changed';
  if (!before || !after) return after ? 'added' : before && 'ended';
  if (before.version.content !== after.version.content) return 'changed';
  // A fact with no known start first holds on the day that it was recorded.
  return before.reason === 'start_unknown' && !after.reason ? 'added' : undefined;
}

interface Found {
  id: number;
  record: EntryRecord;
  before: Listed | undefined;
  after: Listed | undefined;
  cameBack: boolean;
}

/** What any of its wordings in the period said, and neither the last one nor a note written in the period says. */
function droppedIn(
  { record: { versions, kind }, before, after }: Found,
  period: Period,
  notes: string[],
): string[] {
  if (!after) return [];
  const earlier = versions
    .slice(0, versions.indexOf(after.version))
    .filter((version) => version === before?.version || period.includes(version.recordedAt));
  const kept = [after.version.content, ...(kind === 'note' ? notes : [])];
  return [...new Set(earlier.flatMap(({ content }) => droppedClaims(content, kept)))];
}

function rowOf(memory: Memory, { id, record }: Found, listed: Listed | undefined): EntryRow | null {
  if (!listed) return null;
  const { version } = listed;
  if (version.rebuilt) return rebuiltRow(memory, id, record.versions.indexOf(version)) ?? null;
  return factRow(version as Version, trustOf(record, version, memory.settings.defaultTrust));
}

function groupsOf(memory: Memory, period: Period, found: Record<ChangeKind, Found[]>): Changes['groups'] {
  const when = ({ before, after }: Found): string =>
    after?.version.recordedAt ?? before?.version.closedAt ?? '';
  const notes = [...found.added, ...found.changed].flatMap(({ record, after }) =>
    record.kind === 'note' && after ? after.version.content : [],
  );
  const isVague = ({ before, after }: Found): boolean =>
    after
      ? Boolean(after.version.rebuilt && !after.version.validFrom)
      : Boolean(before?.version.rebuilt && !before.version.validToExact);
  const latest = (kind: ChangeKind): Changes['groups'][ChangeKind] => ({
    total: found[kind].length,
    changes: found[kind]
      .sort((a, b) => when(b).localeCompare(when(a)) || b.id - a.id)
      .slice(0, LIMITS.page)
      .map(
        (one): Change => ({
          ref: memory.refOf(one.id),
          factId: factIdOf(memory.refOf(one.id)),
          before: kind === 'added' ? null : rowOf(memory, one, one.before),
          after: rowOf(memory, one, one.after),
          uncertain: Boolean(one.before?.reason ?? one.after?.reason) || isVague(one),
          dropped: droppedIn(one, period, notes),
          cameBack: one.cameBack,
        }),
      ),
  });
  return { added: latest('added'), changed: latest('changed'), ended: latest('ended') };
}

function whyUnknown({ history, documents }: Memory): string | null {
  if (history.problem) return `Changes that only the chats record are missing. ${history.problem}`;
  return !history.isAvailable && documents.some(({ all }) => all.length > 0)
    ? 'Changes to notes and skills are read from the agent’s chats, and there are none.'
    : null;
}

/** The net change between the ends of two days, or else since the user last looked. */
export async function readChanges(
  memory: Memory,
  days?: { from: Day; to: Day; clock: Clock },
): Promise<Changes> {
  const store = memory.hasFacts ? memory.facts.store : undefined;
  const { now } = memory;
  const { lookedAt, endedAt } = readReviewState(memory);
  const moment = lookedAt ?? toTimestamp(new Date(now.getTime() - FIRST_LOOK_MS));
  const period = days ? between(days, memory.timezone) : since(moment);
  const history = await memory.loadHistory();
  const found: Record<ChangeKind, Found[]> = { added: [], changed: [], ended: [] };
  function compare(id: number, record: EntryRecord, cameBack = false): void {
    const [before, after] = [cameBack ? undefined : period.before(record), period.after(record)];
    const one = { id, record, before, after, cameBack };
    const kind = kindOf(one, period);
    if (kind) found[kind].push(one);
  }
  const endedThen = !days && endedAt[moment] && new Set(endedAt[moment]);
  const hasComeBack = (record: FactRecord): boolean => {
    const at = cameBackAt(record);
    if (endedThen)
      return record.fact !== null && endedThen.has(record.factId) && period.before(record) !== undefined;
    return at !== undefined && period.includes(at) && period.before(record) !== undefined;
  };
  const pause = yieldEvery();
  for (const record of store ? eachRecord(store, { past: true }) : []) {
    if (!history.find(record.factId)) compare(record.factId, record, hasComeBack(record));
    await pause();
  }
  for (const entry of history.entries)
    if (!isMereCopy(memory, entry)) compare(entry.id, { ...entry, fact: null, merge: null });
  return {
    since: days ? null : { moment, firstLook: lookedAt === null },
    readAt: toTimestamp(now),
    groups: groupsOf(memory, period, found),
    forgotten: (store ? readTombstones(store) : []).filter(({ forgottenAt }) => period.includes(forgottenAt))
      .length,
    unknown: whyUnknown(memory),
  };
}

/** Says that the user has seen what changed up to `at`. Null starts afresh. */
export async function markLooked(memory: Memory, at: Timestamp | null): Promise<void> {
  const ended: number[] = [];
  const pause = yieldEvery();
  for (const record of at && memory.hasFacts ? eachRecord(memory.facts.store, { past: true }) : []) {
    if (at && !record.fact && !since(at).before(record)) ended.push(record.factId);
    await pause();
  }
  updateReviewState(memory, (own) => {
    // The moment before is kept too, for an undo.
    const kept = Object.entries(own.endedAt).filter(([moment]) => moment === own.lookedAt || moment === at);
    own.endedAt = { ...(at && { [at]: ended }), ...Object.fromEntries(kept) };
    own.lookedAt = at;
  });
}
