import type { ForgottenBefore, Tombstone } from '../../../../shared/facts.ts';
import type { Connection } from './connection.ts';
import { KnownNames } from './known-names.ts';
import { TextLookup } from './text-lookup.ts';
import { tombstoneMatcher } from './tombstones.ts';

/** Up to this many facts, going through all of them is too quick to be worth avoiding. */
export const SMALL_STORE = 5_000;

/** After this many scans of the links with no outside commit, an index in RAM pays for itself. */
const SCANS_BEFORE_INDEX = 24;

/**
 * What this connection knows about the file, so that a write need not scan it again. The file may
 * get no index of ours, so all of this lives in RAM and is checked against `data_version`.
 */
export class WriteCache {
  /** The facts whose row and versions disagree; undefined if we must look. */
  drift: number[] | undefined;
  /** The entities that a sweep must look at; undefined if we must find out. */
  unswept: number[] | undefined;
  /** How often those two have been dropped. */
  doubts = 0;

  readonly #store: Connection;
  #dataVersion: number | undefined;
  #textMark: string | undefined;
  #names = new KnownNames();
  #namesCurrent = false;
  #texts = new TextLookup();
  #tombstones: ((text: string) => Tombstone | undefined) | undefined;
  #tombstonesWritten = false;
  #linkScans = 0;
  /** Numbers the temporary index, so that one brought back by a rollback is never trusted. */
  #epoch = 0;

  constructor(store: Connection) {
    this.#store = store;
  }

  /** Drops whatever another connection's commit may have made untrue. Call it inside a transaction. */
  check(): void {
    const dataVersion = this.#store.dataVersion();
    if (dataVersion === this.#dataVersion) return;
    this.#dataVersion = dataVersion;
    this.#namesCurrent = false;
    this.#tombstones = undefined;
    this.#linkScans = 0;
    this.#epoch++;
    const mark = this.#readTextMark();
    if (mark === undefined || mark !== this.#textMark) {
      this.drift = undefined;
      this.unswept = undefined;
      this.doubts++;
    }
    this.#textMark = mark;
  }

  /**
   * Most of the agent's commits only count recalls. The headers of the two search indexes move with
   * every text or tag that is written, and never for those.
   */
  #readTextMark(): string | undefined {
    const { sql, layout } = this.#store;
    if (!layout.has('facts_fts_data') || !layout.has('fact_versions_fts_data')) return undefined;
    if ((sql.value<number>('SELECT max(fact_id) FROM facts') ?? 0) < SMALL_STORE) return undefined;
    const header = (table: string): string =>
      `(SELECT group_concat(hex(block)) FROM ${table}_fts_data WHERE id IN (1, 10))`;
    return sql.value<string>(`SELECT ${header('facts')} || ${header('fact_versions')}`) ?? undefined;
  }

  committed(progress: { reconciled: boolean; sweptAll: boolean }): void {
    if (progress.reconciled) this.drift = [];
    if (progress.sweptAll) this.unswept = [];
    this.#tombstonesWritten = false;
    this.#texts.committed();
    this.#textMark = this.#store.read(() =>
      this.#store.dataVersion() === this.#dataVersion ? this.#readTextMark() : undefined,
    );
  }

  rolledBack(): void {
    if (this.#tombstonesWritten) this.#tombstones = undefined;
    this.#texts.rolledBack(this.#store);
  }

  /** Starts afresh, which also takes forgotten names out of RAM. */
  clear(): void {
    this.#dataVersion = this.#textMark = undefined;
    this.#names = new KnownNames();
    this.#namesCurrent = false;
    this.#texts = new TextLookup();
  }

  /** Every name and alias in the file, and perhaps some that have left it. */
  names(): KnownNames {
    this.check();
    if (!this.#namesCurrent) {
      const { sql, layout } = this.#store;
      // One array is several times faster to fetch than many rows.
      const all = (column: string, table: string): string[] =>
        layout.has(table)
          ? JSON.parse(sql.value(`SELECT json_group_array(CAST(${column} AS TEXT)) FROM ${table}`) ?? '[]')
          : [];
      for (const name of [...all('name', 'entities'), ...all('alias', 'entity_aliases')])
        this.#names.add(name);
      this.#namesCurrent = true;
    }
    return this.#names;
  }

  /** For a name that is being written, or being removed by a transaction that may yet roll back. */
  rememberName(name: string): void {
    this.#names.add(name);
  }

  /** Ids of versions that may have exactly this text. */
  versionsLike(text: string): number[] {
    return this.#texts.candidates(this.#store, text);
  }

  tombstoneFor(text: string): Tombstone | undefined {
    this.check();
    this.#tombstones ??= tombstoneMatcher(this.#store);
    return this.#tombstones(text);
  }

  tombstonesChanged(): void {
    this.#tombstones = undefined;
    this.#tombstonesWritten = true;
  }

  /** The table in which to look up links by entity. The file indexes them only by fact. */
  linksByEntity(): string {
    if (++this.#linkScans <= SCANS_BEFORE_INDEX) return 'fact_entities';
    const { db, sql } = this.#store;
    if (sql.value('PRAGMA temp.user_version') !== this.#epoch) {
      db.exec(`
        DROP TRIGGER IF EXISTS temp.link_added;
        DROP TRIGGER IF EXISTS temp.link_moved;
        DROP TRIGGER IF EXISTS temp.link_removed;
        DROP TABLE IF EXISTS temp.entity_facts;
        CREATE TEMP TABLE entity_facts (entity_id INTEGER, fact_id INTEGER, PRIMARY KEY (entity_id, fact_id)) WITHOUT ROWID;
        INSERT OR IGNORE INTO entity_facts SELECT entity_id, fact_id FROM fact_entities ORDER BY 1, 2;
        CREATE TEMP TRIGGER link_added AFTER INSERT ON main.fact_entities BEGIN ${INDEX_LINK} END;
        CREATE TEMP TRIGGER link_moved AFTER UPDATE ON main.fact_entities BEGIN ${UNINDEX_LINK} ${INDEX_LINK} END;
        CREATE TEMP TRIGGER link_removed AFTER DELETE ON main.fact_entities BEGIN ${UNINDEX_LINK} END;
        PRAGMA temp.user_version = ${this.#epoch}`);
    }
    return 'temp.entity_facts';
  }
}

/** A store as its operations see it. */
export interface StoreReader extends Connection {
  readonly writeCache: WriteCache;
  /** When a wording was forgotten here, by the file's tombstones or else by our own ledger. */
  wasForgotten(text: string): ForgottenBefore | undefined;
  /** By our own record alone, which outlasts the file. */
  forgottenOnRecord(text: string): ForgottenBefore | undefined;
}

const INDEX_LINK = 'INSERT OR IGNORE INTO entity_facts VALUES (new.entity_id, new.fact_id);';
const UNINDEX_LINK = 'DELETE FROM entity_facts WHERE entity_id = old.entity_id AND fact_id = old.fact_id;';
