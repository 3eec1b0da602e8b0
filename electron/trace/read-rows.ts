import { isUtf8 } from 'node:buffer';
import type { Database } from 'better-sqlite3';
import type { Matcher } from './matcher.ts';

/** Few enough that a writer in DELETE journal mode, and any checkpoint, is hardly kept waiting. */
const ROWS_PER_READ = 200;

export type Row = Record<string, unknown>;

export interface Hit {
  table: string;
  row: Row;
  /** Those that hold a match. */
  columns: string[];
}

const quoted = (identifier: string): string => `"${identifier.replaceAll('"', '""')}"`;

/** Search indexes are left alone: they hold only copies, and some need a tokenizer that we lack. */
function ordinaryTables(db: Database): { name: string; sql: string }[] {
  const tables = db
    .prepare<[], { name: string; sql: string }>("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
    .all();
  const indexes = tables.filter(({ sql }) => /^CREATE VIRTUAL/i.test(sql)).map(({ name }) => name);
  const owner = (name: string): string => name.replace(/_(data|idx|content|docsize|config)$/, '');
  return tables.filter(({ name }) => !indexes.includes(name) && !indexes.includes(owner(name)));
}

/** Each batch is a read of its own, and no lock is held while its rows are searched. */
function* rowsOf(db: Database, table: { name: string; sql: string }): Generator<Row> {
  const from = quoted(table.name);
  if (/WITHOUT\s+ROWID[\s,\w]*$/i.test(table.sql)) {
    yield* db.prepare<[], Row>(`SELECT * FROM ${from}`).all();
    return;
  }
  const read = db.prepare<[unknown], Row>(
    `SELECT CAST(_rowid_ AS TEXT) AS " position", * FROM ${from}
     WHERE _rowid_ > CAST(? AS NUMERIC) ORDER BY _rowid_ LIMIT ${ROWS_PER_READ}`,
  );
  for (let after: unknown = -Infinity; ; ) {
    const rows = read.all(after);
    if (rows.length === 0) return;
    for (const { ' position': position, ...row } of rows) {
      after = position;
      yield row;
    }
  }
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return Buffer.isBuffer(value) && isUtf8(value) ? value.toString() : '';
}

/** Every row that holds a match. Rows are read as well as bytes, since a long text spans pages. */
export function* hitsIn(db: Database, matcher: Matcher, onRead: (bytes: number) => void): Generator<Hit> {
  for (const table of ordinaryTables(db)) {
    for (const row of rowsOf(db, table)) {
      const columns = Object.keys(row).filter((column) => {
        const text = textOf(row[column]);
        onRead(text.length);
        return text !== '' && matcher.test(text);
      });
      if (columns.length > 0) yield { table: table.name, row, columns };
    }
  }
}
