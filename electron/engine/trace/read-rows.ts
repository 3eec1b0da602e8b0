import { isUtf8 } from 'node:buffer';
import type { Database } from 'better-sqlite3';
import { holdsUnmarked } from './markup.ts';
import type { Matcher } from './matcher.ts';

/** Few enough that a writer in DELETE journal mode, and any checkpoint, is hardly kept waiting. */
const ROWS_PER_READ = 200;

/** Most of a store, and never text. Their bytes are still searched with the file's. */
const VECTORS = /^(\w+\.hrr_vector|(memory_banks|fact_embeddings)\.vector)$/;

export type Row = Record<string, unknown>;

export interface Hit {
  table: string;
  row: Row;
  /** Those that hold a match. */
  columns: string[];
}

interface Table {
  name: string;
  sql: string;
}

const quoted = (identifier: string): string => `"${identifier.replaceAll('"', '""')}"`;

/** Search indexes are left alone: they hold only copies, and some need a tokenizer that we lack. */
function ordinaryTables(db: Database): Table[] {
  const tables = db.prepare<[], Table>("SELECT name, sql FROM sqlite_master WHERE type = 'table'").all();
  const indexes = tables.filter(({ sql }) => /^CREATE VIRTUAL/i.test(sql)).map(({ name }) => name);
  const owner = (name: string): string => name.replace(/_(data|idx|content|docsize|config)$/, '');
  return tables.filter(({ name }) => !indexes.includes(name) && !indexes.includes(owner(name)));
}

/** Each batch is a read of its own, and no lock is held while its rows are searched. */
function* rowsOf(db: Database, table: Table, isWorthReading: (batch: Buffer) => boolean): Generator<Row> {
  const from = quoted(table.name);
  const all = db.prepare<[], Row>(`SELECT * FROM ${from}`);
  if (/WITHOUT\s+ROWID[\s,\w]*$/i.test(table.sql)) {
    yield* all.all();
    return;
  }
  // One value for a whole batch is far quicker to fetch and to sift than its cells are.
  const cells = all
    .columns()
    .filter(({ name }) => !VECTORS.test(`${table.name}.${name}`))
    .map(({ name }) => quoted(name));
  const glance = db
    .prepare<[unknown], [last: string | null, cells: Buffer]>(
      `SELECT CAST(max(position) AS TEXT), CAST(group_concat(cells) AS BLOB)
       FROM (SELECT _rowid_ AS position, concat_ws(',', ${[...cells, "'.'"]}) AS cells FROM ${from}
             WHERE _rowid_ > CAST(? AS NUMERIC) ORDER BY _rowid_ LIMIT ${ROWS_PER_READ})`,
    )
    .raw();
  const read = db.prepare<[unknown, string], Row>(
    `SELECT * FROM ${from} WHERE _rowid_ > CAST(? AS NUMERIC) AND _rowid_ <= CAST(? AS NUMERIC) ORDER BY _rowid_`,
  );
  for (let after: unknown = -Infinity; ; ) {
    const [last, batch] = glance.get(after) ?? [];
    if (!last || !batch) return;
    if (isWorthReading(batch)) yield* read.all(after, last);
    after = last;
  }
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return Buffer.isBuffer(value) && isUtf8(value) ? value.toString() : '';
}

/** Neither text nor a vector, so it may be packed or encoded. */
const isOpaque = (value: unknown): boolean => Buffer.isBuffer(value) && !isUtf8(value);

interface Watcher {
  onRead?(bytes: number): void;
  onOpaque?(): void;
}

/** Every row that holds a match. Rows are read as well as bytes, since a long text spans pages. */
export function* hitsIn(db: Database, matcher: Matcher, { onRead, onOpaque }: Watcher = {}): Generator<Hit> {
  const isWide = db.pragma('encoding', { simple: true }) !== 'UTF-8';
  const isWorthReading = (batch: Buffer): boolean => {
    onRead?.(batch.length);
    return (
      isWide || !isUtf8(batch) || matcher.filter.mayHold(batch) || holdsUnmarked(batch.toString(), matcher)
    );
  };
  for (const table of ordinaryTables(db)) {
    for (const row of rowsOf(db, table, isWorthReading)) {
      const columns = Object.keys(row).filter((column) => {
        if (!VECTORS.test(`${table.name}.${column}`) && isOpaque(row[column])) onOpaque?.();
        const text = textOf(row[column]);
        return text !== '' && (matcher.test(text) || holdsUnmarked(text, matcher));
      });
      if (columns.length > 0) yield { table: table.name, row, columns };
    }
  }
}
