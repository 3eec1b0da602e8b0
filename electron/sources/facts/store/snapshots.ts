// A fact's rows as they were before an edit, and how to put them back.

import { Failure } from '../../../../shared/failure.ts';
import { digest } from '../../../platform/confirmations.ts';
import { duplicateOf } from './arguments.ts';
import { type Alias, aliasesOf, entityById, findEntity } from './entities.ts';
import { addAlias, addLink, linkedIds, removeLink, wasDeleted } from './entity-rows.ts';
import { removeRow } from './fact-rows.ts';
import { holderOf } from './holder.ts';
import { settleSweep } from './sweep.ts';
import type { Tx } from './tx.ts';
import { dropBanks, encodeRow } from './vectors.ts';
import type { StoreReader } from './write-cache.ts';

/** With every column, also those of a release that we do not know. */
type Row = Record<string, unknown>;

/** The tables whose rows belong to one fact and are replaced together. */
const OWNED = {
  fact_confirmations: 'fact_id = ?',
  version_names: 'version_id IN (SELECT version_id FROM fact_versions WHERE fact_id = ?)',
};

interface Snapshot {
  /** Without its vector, which is large and follows from the rest. */
  row: Row | undefined;
  versions: Row[];
  owned: [table: string, where: string, rows: Row[]][];
  embeddings: Row[];
  names: { entity: Row; aliases: Alias[] }[];
  /** Stands for all that another writer must have left alone. */
  mark: string;
}

export interface FactChange {
  factId: number;
  before: Snapshot;
  after: { mark: string; recalls: number; relinked: boolean };
}

const NOTHING: Snapshot = { row: undefined, versions: [], owned: [], embeddings: [], names: [], mark: '' };

const select = (store: StoreReader, table: string, where: string, id: number): Row[] =>
  store.layout.has(table) ? store.sql.all(`SELECT * FROM ${table} WHERE ${where} ORDER BY rowid`, id) : [];

const recallsOf = ({ row }: Snapshot): number => Number(row?.retrieval_count ?? 0);
const linksOf = ({ names }: Snapshot): string => names.map(({ entity }) => entity.entity_id).join();

function snapshotOf(store: StoreReader, factId: number): Snapshot {
  const [row] = select(store, 'facts', 'fact_id = ?', factId).map(({ hrr_vector: _, ...rest }) => rest);
  const versions = select(store, 'fact_versions', 'fact_id = ?', factId);
  const owned = Object.entries(OWNED)
    .filter(([table]) => store.layout.has(table))
    .map(([table, where]): Snapshot['owned'][number] => [table, where, select(store, table, where, factId)]);
  const linked = 'entity_id IN (SELECT entity_id FROM fact_entities WHERE fact_id = ?)';
  // The agent counts recalls on every turn, which is no edit.
  const edited = [
    row && { ...row, retrieval_count: 0, updated_at: '' },
    versions,
    owned.flatMap(([, , rows]) => rows),
    select(store, 'fact_merges', 'into_fact_id = ?', factId),
  ];
  return {
    row,
    versions,
    owned,
    embeddings: select(store, 'fact_embeddings', 'fact_id = ?', factId),
    names: select(store, 'entities', linked, factId).map((entity) => ({
      entity,
      aliases: aliasesOf(store, Number(entity.entity_id)),
    })),
    mark: row || versions.length > 0 ? digest(edited) : NOTHING.mark,
  };
}

/** Runs `work`, and gives what it did to each fact. */
export function withChanges<T>(tx: Tx, work: (tx: Tx) => T): [T, FactChange[]] {
  const touched = new Map<number, Snapshot>();
  tx.touch = (factId, isNew) => {
    if (!touched.has(factId)) touched.set(factId, isNew ? NOTHING : snapshotOf(tx.store, factId));
  };
  const result = work(tx);
  settleSweep(tx);
  const changes = [...touched].flatMap(([factId, before]): FactChange[] => {
    const after = snapshotOf(tx.store, factId);
    const relinked = linksOf(after) !== linksOf(before);
    if (after.mark === before.mark && !relinked) return [];
    return [{ factId, before, after: { mark: after.mark, recalls: recallsOf(after), relinked } }];
  });
  return [result, changes];
}

export const wasAdded = ({ before }: FactChange): boolean => before.mark === NOTHING.mark;

/** The fact as it stands, provided that it is as the edit left it and its old text is free. */
export function requireUnchanged(store: StoreReader, { factId, before, after }: FactChange): Snapshot {
  const now = snapshotOf(store, factId);
  if (now.mark !== after.mark) throw new Failure('stale', `Fact #${factId} has been changed since.`);
  const text = before.row?.content;
  const holder = typeof text === 'string' && text !== now.row?.content && holderOf(store, text);
  if (holder && holder.factId !== factId) throw new Failure('stale', duplicateOf(holder.factId).message);
  return now;
}

const quoted = (column: string): string => `"${column.replaceAll('"', '""')}"`;

function insert(tx: Tx, table: string, row: Row): void {
  const columns = Object.keys(row);
  tx.sql.run(
    `INSERT INTO ${table} (${columns.map(quoted).join()}) VALUES (${columns.map(() => '?').join()})`,
    ...Object.values(row),
  );
}

/** Only the columns that differ, so that the search indexes are not written to for nothing. */
function update(tx: Tx, table: string, key: string, from: Row, to: Row): void {
  const columns = Object.keys(to).filter((column) => digest([to[column]]) !== digest([from[column]]));
  if (columns.length === 0) return;
  tx.sql.run(
    `UPDATE ${table} SET ${columns.map((column) => `${quoted(column)} = ?`).join()} WHERE ${key} = ?`,
    ...columns.map((column) => to[column]),
    to[key],
  );
}

function restoreVersions(tx: Tx, now: Row[], before: Row[]): void {
  const wanted = new Map(before.map((version) => [version.version_id, version]));
  // A fact may never have two current versions, so the one that is current now goes first.
  const currentFirst = [...now].sort(
    (a, b) => Number(b.status === 'current') - Number(a.status === 'current'),
  );
  for (const version of currentFirst) {
    const old = wanted.get(version.version_id);
    if (old) update(tx, 'fact_versions', 'version_id', version, old);
    else tx.sql.run('DELETE FROM fact_versions WHERE version_id = ?', version.version_id);
  }
}

/** A name that went with the edit comes back, unless it has since been made again or deleted. */
function restoreName(tx: Tx, { entity, aliases }: Snapshot['names'][number]): number[] {
  const name = String(entity.name);
  const known = entityById(tx.store, Number(entity.entity_id)) ?? findEntity(tx.store, name);
  if (!known && wasDeleted(tx, name)) return [];
  const entityId = known?.entityId ?? Number(entity.entity_id);
  const lost = aliases.filter(
    ({ alias, source }) =>
      (!known || source === 'aka') && !findEntity(tx.store, alias) && !wasDeleted(tx, alias),
  );
  if (!known) insert(tx, 'entities', entity);
  tx.store.writeCache.rememberName(name);
  for (const alias of lost) addAlias(tx, { ...alias, entityId });
  return [entityId];
}

function restoreLinks(tx: Tx, factId: number, names: Snapshot['names']): void {
  const wanted = new Set(names.flatMap((name) => restoreName(tx, name)));
  for (const entityId of linkedIds(tx, factId)) if (!wanted.has(entityId)) removeLink(tx, factId, entityId);
  for (const entityId of wanted) addLink(tx, factId, entityId);
}

/** Puts a fact back as it was. Recalls that the agent has counted since are kept. */
export function restoreFact(tx: Tx, change: FactChange): void {
  const { factId, before, after } = change;
  const now = requireUnchanged(tx.store, change);
  restoreVersions(tx, now.versions, before.versions);
  for (const [table, where] of now.owned) tx.sql.run(`DELETE FROM ${table} WHERE ${where}`, factId);
  for (const [table, , rows] of before.owned) for (const row of rows) insert(tx, table, row);
  if (!before.row) {
    if (now.row) removeRow(tx, { factId, category: String(now.row.category) });
    return;
  }

  const recalled = Math.max(0, recallsOf(now) - after.recalls);
  const row = recalled > 0 ? { ...before.row, retrieval_count: recallsOf(before) + recalled } : before.row;
  if (now.row) update(tx, 'facts', 'fact_id', now.row, row);
  else insert(tx, 'facts', row);
  const reworded = row.content !== now.row?.content;
  if (reworded && tx.layout.has('fact_embeddings')) {
    tx.sql.run('DELETE FROM fact_embeddings WHERE fact_id = ?', factId);
    for (const embedding of before.embeddings) insert(tx, 'fact_embeddings', embedding);
  }
  if (reworded || after.relinked) {
    restoreLinks(tx, factId, before.names);
    // The text that goes may have been the only one to state an alias.
    if (reworded) tx.loosened.push(...now.names.map(({ entity }) => Number(entity.entity_id)));
    encodeRow(tx, factId);
  }
  if (reworded || row.category !== now.row?.category)
    dropBanks(tx, String(row.category), String(now.row?.category ?? row.category));
}
