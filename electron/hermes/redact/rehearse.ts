// No Hermes that we can run has a schema above 22. So a redaction is first tried on an empty copy of the layout.

import Sqlite, { type Database } from 'better-sqlite3';

const [OLD, NEW] = ['zqxold', 'zqxnew'];
/** Such a column could vouch for a row's text, and we would leave it wrong. */
const SEAL = /hash|digest|checksum|signature|hmac/i;
const KNOWN_SEALS = ['sessions.system_prompt_hash', 'system_prompts.hash'];

interface Column {
  name: string;
  type: string;
  notnull: number;
  dflt_value: unknown;
  pk: number;
}

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const describe = (db: Database, table: string): Column[] =>
  db.prepare<[string], Column>('SELECT * FROM pragma_table_info(?)').all(table);

function emptyCopy(db: Database, copy: Database): void {
  const sql = `SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND name NOT GLOB 'sqlite_*'
    AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
    ORDER BY type <> 'table', type <> 'view', rowid`;
  copy.pragma('foreign_keys = OFF');
  for (const statement of db.prepare<[], string>(sql).pluck().all()) copy.prepare(statement).run();
}

function insert(copy: Database, table: string, given: Record<string, string>): void {
  const needed = describe(copy, table)
    .filter(({ notnull, dflt_value, pk }) => (notnull && dflt_value === null) || pk)
    .map(({ name, type }) => [name, name === 'role' ? 'user' : /INT|REAL/i.test(type) ? 1 : 'x']);
  const row = { ...Object.fromEntries(needed), ...given };
  const names = Object.keys(row);
  copy
    .prepare(`INSERT INTO ${table} (${names.map(quoted)}) VALUES (${names.map(() => '?')})`)
    .run(Object.values(row));
}

function keepsOldText(copy: Database): boolean {
  const sql = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'virtual')";
  const rowsOf = (table: string): unknown[] => copy.prepare(`SELECT * FROM ${quoted(table)}`).all();
  return JSON.stringify(copy.prepare<[], string>(sql).pluck().all().map(rowsOf)).includes(OLD);
}

/** Whether changing these columns of these tables is all that it takes: the file's own triggers do the rest. */
export function survivesRehearsal(db: Database, writable: Map<string, string[]>, indexes: string[]): boolean {
  const copy = new Sqlite(':memory:');
  const finds = (index: string, word: string): boolean =>
    copy.prepare(`SELECT 1 FROM ${index} WHERE ${index} MATCH ?`).get(word) !== undefined;
  try {
    emptyCopy(db, copy);
    for (const [table, wanted] of writable) {
      const present = describe(copy, table).map(({ name }) => name);
      if (present.some((name) => SEAL.test(name) && !KNOWN_SEALS.includes(`${table}.${name}`))) return false;
      const columns = wanted.filter((name) => present.includes(name));
      if (columns.length === 0) continue;
      insert(copy, table, Object.fromEntries(columns.map((name) => [name, `["${OLD}"]`])));
      const before = indexes.filter((index) => finds(index, OLD));
      copy.exec(`UPDATE ${table} SET ${columns.map((name) => `${name} = '["${NEW}"]'`)}`);
      if (before.some((index) => finds(index, OLD) || !finds(index, NEW))) return false;
    }
    for (const index of indexes) copy.exec(`INSERT INTO ${index} (${index}) VALUES ('rebuild')`);
    return !keepsOldText(copy);
  } catch (error) {
    if (error instanceof Sqlite.SqliteError) return false;
    throw error;
  } finally {
    copy.close();
  }
}
