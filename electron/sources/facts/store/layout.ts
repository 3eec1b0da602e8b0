import type { Database } from 'better-sqlite3';
import { Failure } from '../../../../shared/failure.ts';
import { damaged } from './faults.ts';

/** What a file holds. It shows the newest release that ever opened it, which may not be the one running. */
export interface Layout {
  /** Whether versions and tombstones are kept. */
  history: boolean;
  /** From about 0.23 on, a correction restarts trust and feedback leaves `updated_at` alone. */
  modern: boolean;
  /** Set when a newer release has marked the file as having rules that we do not know. */
  tooNew: Failure | null;
  meta: ReadonlyMap<string, string>;
  has(table: string, column?: string): boolean;
}

export type Tables = Map<string, Set<string>>;

const FACT_COLUMNS =
  'fact_id content category tags trust_score retrieval_count helpful_count created_at updated_at';

export function probeTables(db: Database): Tables {
  const names = db
    .prepare<[], { name: string; virtual: number }>(
      "SELECT name, sql LIKE 'CREATE VIRTUAL%' AS virtual FROM sqlite_master WHERE type = 'table'",
    )
    .all();
  const columns = db.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck();
  // A virtual table may need a module that we lack.
  return new Map(names.map(({ name, virtual }) => [name, new Set(virtual ? [] : columns.all(name))]));
}

function newerMark(meta: ReadonlyMap<string, string>): string | undefined {
  const history = meta.get('history_schema');
  if (history !== undefined && history !== '1' && history !== '2') return 'history_schema';
  return Number(meta.get('schema_version')) > 2 ? 'schema_version' : undefined;
}

export function describeLayout(path: string, tables: Tables, meta: ReadonlyMap<string, string>): Layout {
  const has = (table: string, column?: string): boolean =>
    column === undefined ? tables.has(table) : (tables.get(table)?.has(column) ?? false);
  const history = meta.has('history_schema');
  const mark = newerMark(meta);
  const tooNew = mark
    ? new Failure(
        'too_new',
        `${path} is too new: a newer release of the plugin set its ${mark} to ${meta.get(mark)?.slice(0, 20)}. It is read-only here until Palimpsest is updated.`,
      )
    : null;
  const isStore =
    FACT_COLUMNS.split(' ').every((column) => has('facts', column)) &&
    has('entities', 'name') &&
    has('fact_entities', 'entity_id');
  if (!isStore) {
    throw (
      tooNew ??
      new Failure('foreign', `${path} is not a memory store: it is a SQLite database of some other kind.`)
    );
  }
  if (history && !(has('fact_versions', 'recorded_on') && has('forgotten', 'digests'))) {
    throw tooNew ?? damaged(path, 'its history tables are missing');
  }
  return { history, modern: history && has('version_names'), tooNew, meta, has };
}
