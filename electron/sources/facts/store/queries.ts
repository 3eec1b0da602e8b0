import type { Database, Statement } from 'better-sqlite3';

/** Prepared statements, kept by their text. No iterator is handed out: an open one would block the agent. */
export class Queries {
  readonly #db: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(db: Database) {
    this.#db = db;
  }

  #prepare(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#db.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.#prepare(sql)
      .pluck(false)
      .get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepare(sql)
      .pluck(false)
      .all(...values) as Row[];
  }

  /** Rows as arrays, which is faster for many. */
  tuples<Row extends unknown[]>(sql: string, ...values: unknown[]): Row[] {
    return this.#prepare(sql)
      .raw()
      .all(...values) as Row[];
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.#prepare(sql)
      .pluck()
      .get(...values) as Value | undefined;
  }

  /** The first column of every row. */
  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.#prepare(sql)
      .pluck()
      .all(...values) as Value[];
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: unknown[]): number {
    return this.#prepare(sql).run(...values).changes;
  }

  /** Returns the new row's id. */
  insert(sql: string, ...values: unknown[]): number {
    return Number(this.#prepare(sql).run(...values).lastInsertRowid);
  }
}

/** For `x IN ${LIST}`, bound to `list(values)`. */
export const LIST = '(SELECT value FROM json_each(?))';

export const list = (values: Iterable<number | string>): string => JSON.stringify([...values]);
