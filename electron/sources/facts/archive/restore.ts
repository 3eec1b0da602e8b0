import { Failure } from '../../../../shared/failure.ts';
import { isAtLeast, pluginState } from '../../../hermes/plugin-state.ts';
import type { FactSource } from '../fact-source.ts';
import { encodeRow, type StoreReader, type Tx } from '../store/index.ts';
import { type Family, familiesOf, groupBy } from './families.ts';
import { type Archive, NUMBERED, type Row, TABLE_NAMES, type Table } from './format.ts';

/** In `meta` from a restore's first batch to its last. It holds the token of the archive. */
const MARK = 'restore_pending';

function insert(tx: Tx, table: Table, rows: object[] = [], verb = 'INSERT'): void {
  for (const row of rows) {
    const cells = Object.entries(row).filter(
      ([column, value]) => value !== undefined && tx.layout.has(table, column),
    );
    const sql = `${verb} INTO ${table} (${cells.map(([column]) => column)}) VALUES (${cells.map(() => '?')})`;
    tx.sql.run(sql, ...cells.map(([, value]) => value));
  }
}

function setMeta(tx: Tx, key: string, value: string | undefined): void {
  if (!tx.layout.has('meta')) return;
  tx.sql.run('DELETE FROM meta WHERE key = ?', key);
  if (value !== undefined) tx.sql.run('INSERT INTO meta (key, value) VALUES (?, ?)', key, value);
}

export const isEmpty = ({ layout, sql }: StoreReader): boolean =>
  TABLE_NAMES.every((table) => !layout.has(table) || !sql.value(`SELECT 1 FROM ${table} LIMIT 1`));

/** Puts an archive back row for row, in steps that each leave a sound store and can be run again. */
export class Restore {
  readonly families: Family[];
  readonly #archive: Archive;
  readonly #token: string;
  readonly #entities: Map<number, Row<'entities'>>;
  readonly #aliases: Map<number, Row<'entity_aliases'>[]>;
  readonly #lastIds: Archive['last_ids'];

  constructor(archive: Archive, token: string) {
    this.#archive = archive;
    this.#token = token;
    this.#entities = new Map(archive.entities.map((entity) => [entity.entity_id, entity]));
    this.#aliases = groupBy(archive.entity_aliases, (alias) => alias.entity_id);
    this.families = familiesOf(archive);
    const highest = (floor: number, ids: number[]): number => ids.reduce((a, b) => Math.max(a, b), floor);
    const factIds = [...archive.facts, ...archive.fact_versions, ...archive.forgotten].map(
      (row) => row.fact_id,
    );
    this.#lastIds = {
      facts: highest(archive.last_ids.facts, factIds),
      fact_versions: highest(
        archive.last_ids.fact_versions,
        archive.fact_versions.map((row) => row.version_id),
      ),
      entities: highest(archive.last_ids.entities, [...this.#entities.keys()]),
    };
  }

  isUnderWay({ layout }: StoreReader): boolean {
    return layout.meta.get(MARK) === this.#token;
  }

  /** Whether the store's layout has a place for all of the archive. */
  fits({ layout }: StoreReader): boolean {
    const { meta, fact_versions: versions } = this.#archive;
    return (
      (layout.history || !meta.history_schema) &&
      TABLE_NAMES.every((table) => layout.has(table) || this.#archive[table].length === 0) &&
      (layout.has('fact_versions', 'src_origin') || !versions.some((version) => version.src_origin))
    );
  }

  assertAgentCanRead({ profiles }: FactSource): void {
    const versions = profiles.map((profile) => pluginState(profile).version);
    const old = versions.find((version) => isAtLeast(version, '0.12') && !isAtLeast(version, '0.19'));
    if (old && this.#archive.meta.history_schema === '2')
      throw new Failure(
        'unsupported',
        `The archive has merged facts, so plugin ${old} would refuse the store. Update the plugin first.`,
      );
  }

  /** Tombstones go first, and the archive's ids are reserved, so that the agent may add facts meanwhile. */
  begin(tx: Tx): void {
    if (this.isUnderWay(tx.store)) return;
    if (!isEmpty(tx.store)) throw new Failure('stale', 'The store is no longer empty. Nothing was imported.');
    const { meta, forgotten, entity_tombstones: deletedNames } = this.#archive;
    setMeta(tx, MARK, this.#token);
    if (meta.tombstone_key) setMeta(tx, 'tombstone_key', meta.tombstone_key);
    if (meta.history_schema === '2') setMeta(tx, 'history_schema', '2');
    // The plugin links names afresh where older rules made the links.
    setMeta(tx, 'entity_rules', meta.entity_rules);
    for (const table of NUMBERED.filter((name) => tx.layout.has(name) && this.#lastIds[name] > 0)) {
      const last = BigInt(this.#lastIds[table]);
      if (!tx.sql.run('UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?', last, table))
        tx.sql.run('INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)', table, last);
    }
    insert(tx, 'forgotten', forgotten);
    insert(tx, 'entity_tombstones', deletedNames, 'INSERT OR IGNORE');
    tx.store.writeCache.clear();
  }

  /** Why a family is left out: an earlier run put it back, or the store has moved on since. */
  obstacle(store: StoreReader, { factId, rows }: Family): string | undefined {
    const { sql, layout } = store;
    const has = (table: Table): boolean =>
      layout.has(table) && sql.value(`SELECT 1 FROM ${table} WHERE fact_id = ?`, factId) !== undefined;
    if (has('facts') || has('fact_versions') || has('forgotten')) return 'It has been restored already.';
    const content = rows.facts?.[0]?.content;
    if (content === undefined) return undefined;
    const holder = sql.value<number>('SELECT fact_id FROM facts WHERE content = ?', content);
    if (holder !== undefined) return `Fact ${holder} already says it.`;
    // A store can be empty because its facts were forgotten, and then only our own record knows.
    const recorded = store.forgottenOnRecord(content)?.forgottenAt;
    if (recorded && recorded >= String(rows.facts?.[0]?.created_at ?? '')) return 'It was forgotten here.';
    const last = this.#lastIds.facts;
    const forgottenSince = layout.history && sql.value('SELECT 1 FROM forgotten WHERE fact_id > ?', last);
    return forgottenSince && (store.wasForgotten(content)?.factId ?? 0) > last
      ? 'It was forgotten here.'
      : undefined;
  }

  put(tx: Tx, { factId, rows: { fact_entities: links = [], ...rows } }: Family): void {
    for (const table of TABLE_NAMES) insert(tx, table, (rows as Family['rows'])[table]);
    const linked = links.map((link) => ({ ...link, entity_id: this.#entity(tx, link.entity_id) }));
    insert(tx, 'fact_entities', linked, 'INSERT OR IGNORE');
    encodeRow(tx, factId);
    // What the connection has learnt assumes that ids only grow.
    tx.store.writeCache.clear();
  }

  finish(tx: Tx): void {
    const linked = new Set(this.#archive.fact_entities.map((link) => link.entity_id));
    for (const entityId of this.#entities.keys()) if (!linked.has(entityId)) this.#entity(tx, entityId);
    setMeta(tx, MARK, undefined);
    tx.store.writeCache.clear();
  }

  /** An entity goes in with its first link, since the agent sweeps unlinked ones. It may have made its own. */
  #entity(tx: Tx, entityId: number): number {
    if (tx.sql.value('SELECT 1 FROM entities WHERE entity_id = ?', entityId)) return entityId;
    const entity = this.#entities.get(entityId) as Row<'entities'>;
    const namesake =
      entity.name_key && tx.layout.has('entities', 'name_key')
        ? tx.sql.value<number>('SELECT entity_id FROM entities WHERE name_key = ?', entity.name_key)
        : undefined;
    if (namesake !== undefined) return namesake;
    insert(tx, 'entities', [entity]);
    insert(tx, 'entity_aliases', this.#aliases.get(entityId), 'INSERT OR IGNORE');
    return entityId;
  }
}
