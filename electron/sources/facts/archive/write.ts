import { Failure } from '../../../../shared/failure.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import type { Work } from '../../../platform/jobs.ts';
import { yieldEvery } from '../../../platform/yield-every.ts';
import { keepIsGone, Store } from '../store/index.ts';
import {
  ARCHIVE_FORMAT,
  ARCHIVE_VERSION,
  header,
  NUMBERED,
  TABLE_NAMES,
  TABLES,
  type Table,
} from './format.ts';

const NUMBER_COLUMN = /^(?!src_|session_id|user_id).*(_id|_by|_count|_score|_exact)$|^(seq|supersedes)$/;

/** The plugin's history tables count only once it has marked the file. */
const isKept = ({ layout }: Store, table: Table): boolean =>
  layout.has(table) && (layout.history || /^(facts|entities|entity_aliases|fact_entities)$/.test(table));

/** Facts that another program deleted count as forgotten, though their versions are still in the file. */
function forgottenFromOutside(store: Store): number[] {
  if (!store.layout.history) return [];
  const deleted = store.sql.column<number>(
    "SELECT fact_id FROM fact_versions WHERE status = 'current' EXCEPT SELECT fact_id FROM facts",
  );
  const merges = isKept(store, 'fact_merges')
    ? store.sql.tuples<[number, number]>('SELECT from_fact_id, into_fact_id FROM fact_merges')
    : [];
  return [...deleted, ...merges.filter(([, keepId]) => keepIsGone(store, keepId)).map(([copyId]) => copyId)];
}

/** Leaves out the forgotten, and rows that other writers left pointing at nothing. */
function conditionsFor(store: Store): Partial<Record<Table, string>> {
  // Without the plus, SQLite would probe the links' key for every pair of a fact and an entity.
  const hasEntity = '+entity_id IN (SELECT entity_id FROM entities)';
  const kept = `SELECT fact_id FROM fact_versions WHERE fact_id NOT IN (${forgottenFromOutside(store)})`;
  return {
    fact_versions: `fact_id IN (${kept})`,
    fact_merges: `from_fact_id IN (${kept})`,
    fact_confirmations: `fact_id IN (${kept} UNION SELECT fact_id FROM facts)`,
    version_names: `version_id IN (SELECT version_id FROM fact_versions WHERE fact_id IN (${kept}))`,
    entity_aliases: hasEntity,
    fact_entities: `${hasEntity} AND fact_id IN (SELECT fact_id FROM facts)`,
  };
}

function rowsOf(store: Store, table: Table, where = '1'): Iterable<unknown> {
  if (!isKept(store, table)) return [];
  const columns = Object.keys(TABLES[table].row.shape).map((column) => {
    // A column that this generation lacks reads as it would after the plugin's upgrade.
    const value = store.layout.has(table, column) ? column : column === 'source' ? "'legacy'" : 'NULL';
    return `CAST(${value} AS ${NUMBER_COLUMN.test(column) ? 'NUMERIC' : 'TEXT'}) AS ${column}`;
  });
  const order = TABLES[table].key.map((column) => `${table}.${column}`);
  return store.db.prepare(`SELECT ${columns} FROM ${table} WHERE ${where} ORDER BY ${order}`).iterate();
}

function headerOf(store: Store | undefined): object {
  const sequences = new Map(
    store?.layout.has('sqlite_sequence')
      ? store.sql.tuples<[string, number]>('SELECT name, seq FROM sqlite_sequence')
      : [],
  );
  return {
    format: ARCHIVE_FORMAT,
    version: ARCHIVE_VERSION,
    meta: Object.fromEntries(
      Object.keys(header.shape.meta.shape).map((key) => [key, store?.layout.meta.get(key)]),
    ),
    last_ids: Object.fromEntries(NUMBERED.map((table) => [table, sequences.get(table) ?? 0])),
  };
}

async function dump(
  store: Store | undefined,
  entries: object[] | undefined,
  work: Work,
): Promise<{ text: string; facts: number }> {
  const pause = yieldEvery(work.signal);
  const conditions = store && conditionsFor(store);
  const parts = Object.entries(headerOf(store)).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  let bytes = 0;
  for (const [done, table] of [...TABLE_NAMES, ...(entries ? (['entries'] as const) : [])].entries()) {
    work.progress?.({ label: 'Exporting', done, total: TABLE_NAMES.length });
    const lines: string[] = [];
    const rows = table === 'entries' ? entries : store && rowsOf(store, table, conditions?.[table]);
    for (const row of rows ?? []) {
      const line = `\n    ${JSON.stringify(row)}`;
      lines.push(line);
      bytes += Buffer.byteLength(line) + 1;
      if (bytes > LIMITS.archiveBytes) {
        const limit = `${LIMITS.archiveBytes / 1e6} MB`;
        throw new Failure(
          'too_long',
          `The archive would be over ${limit}, too large to restore. Back up the file itself.`,
        );
      }
      await pause();
    }
    parts.push(`"${table}": [${lines}${lines.length > 0 ? '\n  ' : ''}]`);
  }
  const facts = store?.sql.value<number>('SELECT count(*) FROM facts') ?? 0;
  return { text: `{\n  ${parts.join(',\n  ')}\n}\n`, facts };
}

/** One row a line and no date of export, so the same store always gives the same bytes. `entries` are added for readers: no import needs them. */
export async function writeArchive(
  open: Store | undefined,
  entries: object[] | undefined,
  work: Work = {},
): Promise<{ text: string; facts: number }> {
  if (!open) return dump(undefined, entries, work);
  // A connection of its own holds one snapshot while other calls go on.
  const store = Store.open(open.path, { readOnly: true });
  try {
    if (store.layout.tooNew) throw store.layout.tooNew;
    store.sql.run('BEGIN');
    return await dump(store, entries, work);
  } catch (error) {
    throw store.explain(error);
  } finally {
    store.close();
  }
}
