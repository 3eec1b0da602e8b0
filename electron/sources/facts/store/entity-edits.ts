import { Failure } from '../../../../shared/failure.ts';
import {
  aliasesOf,
  aliasNamed,
  type Entity,
  entitiesCalled,
  entitiesNamed,
  entityById,
  linkedFacts,
} from './entities.ts';
import {
  addAlias,
  addLink,
  allowName,
  markDeclared,
  nameDigests,
  removeAlias,
  removeEntities,
  removeLink,
  setName,
} from './entity-rows.ts';
import { nameProblem, tidyName } from './extract-names.ts';
import { nameKey } from './name-keys.ts';
import { settleSweep } from './sweep.ts';
import type { Tx } from './tx.ts';
import { oweScrub } from './tx.ts';
import { dropAllBanks, encodeRow } from './vectors.ts';
import type { StoreReader } from './write-cache.ts';

export interface Aliased {
  entityId: number;
  alias: string;
  /** Entities that went by the alias and are now part of this one. */
  merged: number[];
  /** It was an alias that only a fact's text stated, and is now permanent. */
  confirmed: boolean;
}

export interface Renamed {
  entityId: number;
  name: string;
  previous: string;
  aliases: string[];
}

export interface DeletedEntity {
  entity: string;
  factsUnlinked: number;
  aliasesDropped: number;
  /** Its name and aliases, so that a batch can tell which later names this one covered. */
  names: string[];
}

const unknownEntity = (): Failure => new Failure('not_found', 'No entity has that name or alias.');

function lookUp(tx: Tx, name: string): Entity | undefined {
  settleSweep(tx);
  const found = entitiesCalled(tx.store, tidyName(name));
  if (found.length > 1)
    throw new Failure('ambiguous', 'That name is ambiguous: more than one entity goes by it.');
  return found[0];
}

function requireEntity(tx: Tx, name: string): Entity {
  const entity = lookUp(tx, name);
  if (!entity) throw unknownEntity();
  return entity;
}

function checkName(given: string): string {
  const name = tidyName(given);
  if (nameProblem(name, true)) {
    throw new Failure(
      'invalid',
      'A name needs 2 to 60 characters with a letter among them, no IP address, and none of , = / \\ @ < > { } [ ] | `',
    );
  }
  return name;
}

function reencode(tx: Tx, factIds: Iterable<number>): void {
  for (const factId of factIds) encodeRow(tx, factId);
  dropAllBanks(tx);
}

/** Unlinks and deletes an entity. Returns the facts that it was linked to. */
function dissolve(tx: Tx, entityId: number): number[] {
  const factIds = tx.sql.column<number>('SELECT fact_id FROM fact_entities WHERE entity_id = ?', entityId);
  for (const factId of factIds) removeLink(tx, factId, entityId);
  removeEntities(tx, [entityId]);
  return factIds;
}

/** Gives an entity another name to go by. An entity that has that name is merged into it. */
export function alias(tx: Tx, input: { entity: string; alias: string }): Aliased {
  const { entityId, name: own } = requireEntity(tx, input.entity);
  const name = checkName(input.alias);
  if (nameKey(name) === nameKey(own)) throw new Failure('refused', "That is already the entity's own name.");
  const existing = aliasNamed(tx.store, name);
  if (existing && existing.entityId !== entityId)
    throw new Failure('duplicate', 'That alias already belongs to another entity.');
  const others = entitiesNamed(tx.store, name);
  for (const other of others) {
    const inherited = aliasesOf(tx.store, other.entityId);
    const factIds = dissolve(tx, other.entityId);
    for (const factId of factIds) addLink(tx, factId, entityId);
    for (const kept of inherited) addAlias(tx, { ...kept, entityId });
    if (other.declared) markDeclared(tx, entityId);
    reencode(tx, factIds);
  }
  allowName(tx, name);
  addAlias(tx, { entityId, alias: name, source: 'user' });
  return {
    entityId,
    alias: name,
    merged: others.map((other) => other.entityId),
    confirmed: existing?.source === 'aka',
  };
}

/** The facts that are linked to the entity stay so. Two names that were joined do not come apart. */
export function dropAlias(tx: Tx, entityId: number, spelling: string): void {
  const known = aliasesOf(tx.store, entityId).find((one) => nameKey(one.alias) === nameKey(spelling));
  if (!known) throw new Failure('not_found', 'That is no longer one of its aliases.');
  if (known.source === 'aka')
    throw new Failure('refused', "A fact's text states that alias. Correct the fact to remove it.");
  removeAlias(tx, known);
}

/** Notes how one alias stands, and returns the write that makes it so again. */
export function aliasRestorer(store: StoreReader, entityId: number, spelling: string): (tx: Tx) => void {
  const name = tidyName(spelling);
  const before = store.read(() => aliasNamed(store, name));
  return (tx) => {
    const isTaken = entitiesCalled(tx.store, name).some((other) => other.entityId !== entityId);
    if (isTaken || !entityById(tx.store, entityId))
      throw new Failure('stale', 'The names have changed since.');
    const now = aliasNamed(tx.store, name);
    if (now) removeAlias(tx, now);
    if (before) addAlias(tx, before);
  };
}

/** The old name stays as an alias, since the facts' texts still use it. */
export function rename(tx: Tx, input: { entity: string; name: string }): Renamed {
  const { entityId, name: previous } = requireEntity(tx, input.entity);
  const name = checkName(input.name);
  if (entitiesCalled(tx.store, name).some((other) => other.entityId !== entityId)) {
    throw new Failure(
      'duplicate',
      'That name is taken by another entity. To join the two, add it as an alias.',
    );
  }
  const promoted = aliasNamed(tx.store, name);
  if (promoted) removeAlias(tx, promoted);
  allowName(tx, name);
  setName(tx, entityId, name);
  if (nameKey(previous) !== nameKey(name)) addAlias(tx, { entityId, alias: previous, source: 'user' });
  reencode(tx, linkedFacts(tx.store, entityId));
  return { entityId, name, previous, aliases: aliasesOf(tx.store, entityId).map((known) => known.alias) };
}

/**
 * Removes a name and, where the file has a table for it, keeps it from being extracted again.
 * The facts stay. Follow the commit with `scrub`.
 */
export function deleteEntity(tx: Tx, input: { entity: string }): DeletedEntity {
  const given = tidyName(input.entity);
  const entity = lookUp(tx, given);
  if (!entity && !isRecordedName(tx, given)) throw unknownEntity();
  if (
    entity &&
    entitiesNamed(tx.store, given).length === 0 &&
    aliasNamed(tx.store, given)?.source === 'aka'
  ) {
    throw new Failure(
      'refused',
      "That is only an alias that a fact's text states. Give the entity's own name, or correct the fact.",
    );
  }
  const name = entity?.name ?? given;
  const aliases = entity ? aliasesOf(tx.store, entity.entityId) : [];
  const factIds = entity ? dissolve(tx, entity.entityId) : [];
  for (const { alias: spelling, source } of [{ alias: name, source: 'user' }, ...aliases]) {
    if (source !== 'aka') bury(tx, spelling);
    if (tx.layout.has('version_names'))
      tx.sql.run("DELETE FROM version_names WHERE name_key = ? AND name_key != ''", nameKey(spelling));
  }
  reencode(tx, factIds);
  oweScrub(tx);
  return {
    entity: name,
    factsUnlinked: factIds.length,
    aliasesDropped: aliases.length,
    names: [name, ...aliases.map((known) => known.alias)],
  };
}

const RECORDED_NAME =
  "version_names WHERE name_key != '' AND (d_key IN (:a, :b, :c) OR d_fold IN (:a, :b, :c) OR d_old IN (:a, :b, :c))";

function digestParameters(tx: Tx, name: string): Record<string, string | undefined> {
  const [a, b, c] = nameDigests(tx, name);
  return { a, b, c };
}

const isRecordedName = (tx: Tx, name: string): boolean =>
  tx.layout.has('version_names') &&
  tx.sql.value(`SELECT 1 FROM ${RECORDED_NAME}`, digestParameters(tx, name)) !== undefined;

function bury(tx: Tx, name: string): void {
  if (!tx.layout.has('entity_tombstones')) return;
  for (const digest of nameDigests(tx, name)) {
    tx.sql.run('INSERT OR IGNORE INTO entity_tombstones (digest, created_at) VALUES (?, ?)', digest, tx.now);
  }
  if (tx.layout.has('version_names')) tx.sql.run(`DELETE FROM ${RECORDED_NAME}`, digestParameters(tx, name));
}
