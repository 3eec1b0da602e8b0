import { type Day, localDay, parseTimestamp, type Timestamp } from '../../../../shared/days.ts';
import type { Fact, Version, Wording } from '../../../../shared/facts.ts';
import type { EntryRecord } from '../../source.ts';
import { type Merge, rowOf, selectFacts, selectMerges, selectVersions, toSource } from './rows.ts';
import { readTombstone } from './tombstones.ts';
import type { StoreReader } from './write-cache.ts';

/** All that is stored under one fact id, as reconciliation would leave it. */
export interface FactRecord extends EntryRecord {
  kind: 'fact';
  factId: number;
  /** Null unless it is current. */
  fact: Fact | null;
  /** By seq, and never empty. One that reconciliation has yet to write has id 0. */
  versions: Version[];
  /** Set on a merged copy. */
  merge: Merge | null;
}

export interface History extends FactRecord {
  state: 'current' | 'ended' | 'merged' | 'forgotten';
  mergedFrom: Merge[];
  /** A forgotten fact has no versions. Null if another program deleted it and no tombstone is written yet. */
  forgottenAt: Timestamp | null;
}

/** The local day of a timestamp; undefined if another writer left something else in the column. */
export function dayOf(timestamp: Timestamp | null, timezone: string): Day | undefined {
  const moment = parseTimestamp(timestamp ?? '');
  return Number.isNaN(moment.getTime()) ? undefined : localDay(moment, timezone);
}

/** The version that stands for a row which was written without one. */
export function legacyVersion(
  store: StoreReader,
  fact: Fact,
  seq: number,
  supersedes: number | null,
): Version {
  return {
    versionId: 0,
    factId: fact.factId,
    seq,
    content: fact.content,
    category: fact.category,
    tags: fact.tags,
    status: 'current',
    validFrom: null,
    validTo: null,
    validToExact: true,
    recordedAt: fact.updatedAt,
    recordedOn: dayOf(fact.updatedAt, store.timezone) ?? store.today(),
    closedAt: null,
    supersedes,
    supersededBy: null,
    trust: null,
    source: toSource({ via: 'legacy' }),
  };
}

/** The day by which a version must have ended, given the legacy one that overwrote it. */
export const overwrittenBy = (old: Version, next: Version): Day =>
  (old.recordedOn > next.recordedOn ? old : next).recordedOn;

function followRow(store: StoreReader, fact: Fact, versions: Version[]): void {
  const current = versions.find((version) => version.status === 'current');
  if (current?.content === fact.content) {
    current.category = fact.category;
    current.tags = fact.tags;
    return;
  }
  const next = legacyVersion(store, fact, (versions.at(-1)?.seq ?? 0) + 1, current?.versionId ?? null);
  versions.push(next);
  if (!current) return;
  current.status = 'changed';
  current.validTo = overwrittenBy(current, next);
  current.validToExact = false;
  current.closedAt = next.recordedAt;
  current.supersededBy = next.versionId;
  current.trust = fact.trust;
}

/** Whether the fact that a copy was merged into has been forgotten, or deleted by another program. */
export function keepIsGone(store: StoreReader, keepId: number): boolean {
  if (readTombstone(store, keepId)) return true;
  if (store.sql.value('SELECT 1 FROM facts WHERE fact_id = ?', keepId)) return false;
  const statuses = store.sql.column<string>('SELECT status FROM fact_versions WHERE fact_id = ?', keepId);
  return statuses.length === 0 || statuses.includes('current');
}

/** The facts with ids from `first` to `last`, in order. Forgotten ones are left out. */
export function readRecords(store: StoreReader, first = 0, last = Number.MAX_SAFE_INTEGER): FactRecord[] {
  return store.read(() => {
    const records = new Map<number, FactRecord>();
    const recordOf = (factId: number): FactRecord => {
      const record = records.get(factId) ?? { kind: 'fact', factId, fact: null, versions: [], merge: null };
      records.set(factId, record);
      return record;
    };
    for (const version of selectVersions(
      store,
      'fact_id BETWEEN ? AND ? ORDER BY fact_id, seq',
      first,
      last,
    )) {
      recordOf(version.factId).versions.push(version);
    }
    for (const fact of selectFacts(store, 'fact_id BETWEEN ? AND ?', first, last)) {
      const record = recordOf(fact.factId);
      record.fact = fact;
      followRow(store, fact, record.versions);
    }
    for (const merge of selectMerges(store, 'from_fact_id BETWEEN ? AND ?', first, last)) {
      const record = records.get(merge.fromFactId);
      if (keepIsGone(store, merge.intoFactId)) records.delete(merge.fromFactId);
      else if (record) record.merge = merge;
    }
    return [...records.values()]
      .filter(({ fact, versions }) => fact || versions.every((version) => version.status !== 'current'))
      .sort((a, b) => a.factId - b.factId);
  });
}

/** The highest id that a row or a version has; 0 if there is none. */
export function lastFactId(store: StoreReader): number {
  return store.read(() => {
    const tables = store.layout.history ? ['facts', 'fact_versions'] : ['facts'];
    return Math.max(
      ...tables.map((table) => store.sql.value<number>(`SELECT max(fact_id) FROM ${table}`) ?? 0),
    );
  });
}

export const readFact = (store: StoreReader, factId: number): Fact | undefined =>
  store.read(() => rowOf(store, factId));

/** Undefined for an id that the file has never had. */
export function readHistory(store: StoreReader, factId: number): History | undefined {
  return store.read(() => {
    const [record] = readRecords(store, factId, factId);
    if (record) {
      const merged = record.merge || record.versions.some((version) => version.status === 'merged');
      const state = record.fact ? 'current' : merged ? 'merged' : 'ended';
      return {
        ...record,
        state,
        mergedFrom: selectMerges(store, 'into_fact_id = ?', factId),
        forgottenAt: null,
      };
    }
    const forgottenAt = readTombstone(store, factId)?.forgottenAt ?? null;
    if (!forgottenAt && selectVersions(store, 'fact_id = ? LIMIT 1', factId).length === 0) return undefined;
    return {
      kind: 'fact',
      factId,
      fact: null,
      versions: [],
      merge: null,
      state: 'forgotten',
      mergedFrom: [],
      forgottenAt,
    };
  });
}

/** The fact's trust for its current version, else as saved with the version, else the default. */
export const trustOf = (record: EntryRecord, version: Wording, defaultTrust: number): number =>
  (version.status === 'current' ? record.fact?.trust : version.trust) ?? defaultTrust;
