// Reads a whole store in short transactions: outside WAL mode, an open read holds up the agent's commits.

import type { Fact } from '../../../../shared/facts.ts';
import { LIST, list } from './queries.ts';
import { type FactRecord, legacyVersion, readRecords } from './records.ts';
import { selectFacts, selectMerges, selectVersions } from './rows.ts';
import type { StoreReader } from './write-cache.ts';

const IDS_PER_READ = 512;

/** As `readRecords`, but only the current facts, and of each only the version that is current. */
function readPresent(store: StoreReader, among: string, ...ids: unknown[]): FactRecord[] {
  const onlyCurrent = (records: FactRecord[]): FactRecord[] =>
    records.flatMap((record) =>
      record.fact
        ? [{ ...record, versions: record.versions.filter(({ status }) => status === 'current') }]
        : [],
    );

  // The + keeps SQLite off the index of statuses, in which it would read every current version each time.
  const current = selectVersions(store, `fact_id ${among} AND +status = 'current'`, ...ids);
  const versions = new Map(current.map((version) => [version.factId, version]));
  const copies = new Set(
    selectMerges(store, `from_fact_id ${among}`, ...ids).map(({ fromFactId }) => fromFactId),
  );
  return selectFacts(store, `fact_id ${among} ORDER BY fact_id`, ...ids).flatMap((fact) => {
    const { factId } = fact;
    const version = store.layout.history ? versions.get(factId) : legacyVersion(store, fact, 1, null);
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
    const last = first + IDS_PER_READ - 1;
    yield* store.read(() =>
      past ? readRecords(store, first, last) : readPresent(store, 'BETWEEN ? AND ?', first, last),
    );
  }
}

/** These current facts, as `eachRecord` gives them without `past`. */
export function* recordsOf(store: StoreReader, factIds: number[]): Generator<FactRecord> {
  for (let at = 0; at < factIds.length; at += IDS_PER_READ)
    yield* store.read(() => readPresent(store, `IN ${LIST}`, list(factIds.slice(at, at + IDS_PER_READ))));
}

type FactText = Pick<Fact, 'factId' | 'content' | 'tags'>;

/** What each current fact says, which is much quicker to read than its record. */
export function currentTexts(store: StoreReader): FactText[] {
  const texts: FactText[] = [];
  for (;;) {
    const rows = store.read(() =>
      store.sql.tuples<[number, string, string]>(
        `SELECT fact_id, CAST(content AS TEXT), coalesce(CAST(tags AS TEXT), '') FROM facts
         WHERE fact_id > ? ORDER BY fact_id LIMIT ${8 * IDS_PER_READ}`,
        texts.at(-1)?.factId ?? -1,
      ),
    );
    if (rows.length === 0) return texts;
    for (const [factId, content, tags] of rows) texts.push({ factId, content, tags });
  }
}
