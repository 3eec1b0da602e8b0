import { type Alias, type Entity, mirroredAliases, selectAliases } from './entities.ts';
import { foldedNameKey, nameKey, oldNameKey, storedKey } from './name-keys.ts';
import { LIST, list } from './queries.ts';
import { digestOf } from './tombstones.ts';
import type { Tx } from './tx.ts';

// Single writes to the tables of entities, aliases, links and deleted names.

export const nameDigests = (tx: Tx, name: string): string[] =>
  [nameKey, foldedNameKey, oldNameKey].map((key) => digestOf(tx.store, `entity ${key(name)}`));

const hasDeletedNames = (tx: Tx): boolean =>
  tx.layout.has('entity_tombstones') && tx.sql.value('SELECT 1 FROM entity_tombstones') !== undefined;

export const wasDeleted = (tx: Tx, name: string): boolean =>
  hasDeletedNames(tx) &&
  tx.sql.value('SELECT 1 FROM entity_tombstones WHERE digest IN (?, ?, ?)', ...nameDigests(tx, name)) !==
    undefined;

/** Someone has asked for this name, so it may be extracted again. */
export function allowName(tx: Tx, name: string): void {
  if (hasDeletedNames(tx))
    tx.sql.run('DELETE FROM entity_tombstones WHERE digest IN (?, ?, ?)', ...nameDigests(tx, name));
}

export function createEntity(tx: Tx, name: string): Entity {
  const entityId = tx.sql.insert('INSERT INTO entities (name, created_at) VALUES (?, ?)', name, tx.now);
  setName(tx, entityId, name);
  return { entityId, name, declared: false };
}

export function setName(tx: Tx, entityId: number, name: string): void {
  if (tx.layout.has('entities', 'name_key')) {
    tx.sql.run(
      'UPDATE entities SET name = ?, name_key = ? WHERE entity_id = ?',
      name,
      storedKey(tx.layout, name),
      entityId,
    );
  } else {
    tx.sql.run('UPDATE entities SET name = ? WHERE entity_id = ?', name, entityId);
  }
  tx.store.writeCache.rememberName(name);
}

export function markDeclared(tx: Tx, entityId: number): void {
  tx.sql.run("UPDATE entities SET entity_type = 'declared' WHERE entity_id = ?", entityId);
}

function mirror(tx: Tx, entityId: number, alias: string, keep: boolean): void {
  const others = mirroredAliases(tx.store, entityId).filter((known) => nameKey(known) !== nameKey(alias));
  const aliases = keep && !alias.includes(',') ? [...others, alias] : others;
  tx.sql.run('UPDATE entities SET aliases = ? WHERE entity_id = ?', aliases.join(','), entityId);
  tx.store.writeCache.rememberName(alias);
}

export function addAlias(tx: Tx, { entityId, alias, source }: Alias): void {
  if (tx.layout.has('entity_aliases')) {
    const key = storedKey(tx.layout, alias);
    tx.sql.run('DELETE FROM entity_aliases WHERE alias_key = ?', key);
    tx.sql.run(
      'INSERT INTO entity_aliases (alias_key, entity_id, alias) VALUES (?, ?, ?)',
      key,
      entityId,
      alias,
    );
    if (tx.layout.has('entity_aliases', 'source'))
      tx.sql.run('UPDATE entity_aliases SET source = ? WHERE alias_key = ?', source, key);
  }
  mirror(tx, entityId, alias, true);
}

/** From both places, or the plugin would import it again. */
export function removeAlias(tx: Tx, { entityId, alias }: Alias): void {
  if (tx.layout.has('entity_aliases'))
    tx.sql.run('DELETE FROM entity_aliases WHERE entity_id = ? AND alias = ?', entityId, alias);
  mirror(tx, entityId, alias, false);
}

/** With their aliases and relations. Their links must be gone. */
export function removeEntities(tx: Tx, entityIds: number[]): void {
  if (entityIds.length === 0) return;
  const ids = list(entityIds);
  const names = tx.sql.column<string>(
    `SELECT CAST(name AS TEXT) FROM entities WHERE entity_id IN ${LIST}`,
    ids,
  );
  const aliases = selectAliases(tx.store, `entity_id IN ${LIST}`, ids).map(({ alias }) => alias);
  for (const name of [...names, ...aliases]) tx.store.writeCache.rememberName(name);
  if (tx.layout.has('entity_aliases'))
    tx.sql.run(`DELETE FROM entity_aliases WHERE entity_id IN ${LIST}`, ids);
  if (tx.layout.has('entity_relations')) {
    tx.sql.run(
      `DELETE FROM entity_relations WHERE src_entity_id IN ${LIST} OR dst_entity_id IN ${LIST}`,
      ids,
      ids,
    );
  }
  tx.sql.run(`DELETE FROM entities WHERE entity_id IN ${LIST}`, ids);
}

export const linkedIds = (tx: Tx, factId: number): number[] =>
  tx.sql.column('SELECT entity_id FROM fact_entities WHERE fact_id = ?', factId);

/** True if the link is new. */
export const addLink = (tx: Tx, factId: number, entityId: number): boolean =>
  tx.sql.run('INSERT OR IGNORE INTO fact_entities (fact_id, entity_id) VALUES (?, ?)', factId, entityId) > 0;

/**
 * The file's delete trigger scans every link once for each relation of the entity, which takes seconds
 * in a large store. So the link is first pointed at no entity, and the sweep drops the same relations
 * in one pass.
 */
export function removeLink(tx: Tx, factId: number, entityId: number): void {
  tx.sql.run('UPDATE fact_entities SET entity_id = -1 WHERE fact_id = ? AND entity_id = ?', factId, entityId);
  tx.sql.run('DELETE FROM fact_entities WHERE fact_id = ? AND entity_id = -1', factId);
  tx.loosened.push(entityId);
}
