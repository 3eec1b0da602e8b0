// Reads a whole store in short transactions: outside WAL mode, an open read holds up the agent's commits.

import { type FactRecord, readRecords } from './records.ts';
import { selectFacts, selectMerges, selectVersions } from './rows.ts';
import type { StoreReader } from './write-cache.ts';

const IDS_PER_READ = 512;

/** As `readRecords`, but only the current facts, and of each only the version that is current. */
function readPresent(store: StoreReader, first: number, last: number): FactRecord[] {
  const onlyCurrent = (records: FactRecord[]): FactRecord[] =>
    records.flatMap((record) =>
      record.fact
        ? [{ ...record, versions: record.versions.filter(({ status }) => status === 'current') }]
        : [],
    );
  if (!store.layout.history) return readRecords(store, first, last);
  // The + keeps SQLite off the index of statuses, in which it would read every current version each time.
  const current = selectVersions(store, "fact_id BETWEEN ? AND ? AND +status = 'current'", first, last);
  const versions = new Map(current.map((version) => [version.factId, version]));
  const copies = new Set(
    selectMerges(store, 'from_fact_id BETWEEN ? AND ?', first, last).map(({ fromFactId }) => fromFactId),
  );
  return selectFacts(store, 'fact_id BETWEEN ? AND ? ORDER BY fact_id', first, last).flatMap((fact) => {
    const { factId } = fact;
    const version = versions.get(factId);
    // Another program wrote this row, so it takes the whole record to say how it reads.
    if (version?.content !== fact.content || copies.has(factId))
      return onlyCurrent(readRecords(store, factId, factId));
    version.category = fact.category;
    version.tags = fact.tags;
    return [{ kind: 'fact', factId, fact, versions: [version], merge: null }];
  });
}

/** Every fact in the order of its id. Without `past`, ended facts and earlier versions are not read. */
export function* eachRecord(store: StoreReader, { past }: { past: boolean }): Generator<FactRecord> {
  const tables = past && store.layout.history ? ['facts', 'fact_versions'] : ['facts'];
  // Ids may be far apart.
  const nextId = (from: number): number =>
    store.read(() =>
      Math.min(
        ...tables.map(
          (table) =>
            store.sql.value<number>(`SELECT min(fact_id) FROM ${table} WHERE fact_id >= ?`, from) ?? Infinity,
        ),
      ),
    );
  for (let first = nextId(0); first <= Number.MAX_SAFE_INTEGER; first = nextId(first + IDS_PER_READ)) {
    yield* store.read(() => (past ? readRecords : readPresent)(store, first, first + IDS_PER_READ - 1));
  }
}
