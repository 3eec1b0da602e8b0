import { type Entity, entitiesCalled, linkedEntities, selectAliases } from './entities.ts';
import { removeAlias, removeEntities } from './entity-rows.ts';
import { removeRow } from './fact-rows.ts';
import { nameKey } from './name-keys.ts';
import { LIST, list } from './queries.ts';
import { rowOf, selectMerges, selectVersions } from './rows.ts';
import { settleSweep, statedAliases, sweepEverything } from './sweep.ts';
import { writeTombstone } from './tombstones.ts';
import type { Tx } from './tx.ts';
import { oweScrub } from './tx.ts';
import { dropAllBanks } from './vectors.ts';
import type { StoreReader } from './write-cache.ts';

export interface ErasePlan {
  /** The chosen facts, then the copies merged into them, each with every wording it has had. */
  targets: { factId: number; texts: string[] }[];
  /** The entities that they name and that no other fact is linked to. */
  entities: Entity[];
}

export function planErase(store: StoreReader, factIds: number[]): ErasePlan {
  const copies = selectMerges(store, `into_fact_id IN ${LIST}`, list(factIds)).map(
    ({ fromFactId }) => fromFactId,
  );
  const ids = [...new Set([...factIds, ...copies])];
  const targets = ids.map((factId) => {
    const wordings = [...selectVersions(store, 'fact_id = ? ORDER BY seq', factId), rowOf(store, factId)];
    return { factId, texts: [...new Set(wordings.flatMap((wording) => wording?.content ?? []))] };
  });
  // An alias keeps an entity after its last link has gone, so earlier wordings are searched for names too.
  const names = new Set(
    targets.flatMap(({ texts }) => texts.flatMap((text) => store.writeCache.names().mentionedIn(text))),
  );
  const named = [
    ...ids.flatMap((factId) => linkedEntities(store, factId)),
    ...[...names].flatMap((name) => entitiesCalled(store, name)),
  ];
  const entities = new Map(named.map((entity) => [entity.entityId, entity]));
  const shared = store.sql.column<number>(
    `SELECT DISTINCT entity_id FROM fact_entities
     WHERE +entity_id IN ${LIST} AND +fact_id NOT IN ${LIST} AND +fact_id IN (SELECT fact_id FROM facts)`,
    list(entities.keys()),
    list(ids),
  );
  for (const entityId of shared) entities.delete(entityId);
  return { targets, entities: [...entities.values()] };
}

/** Deletes facts with all that was derived from them. Their bytes stay in the file until it is scrubbed. */
export function erase(tx: Tx, factIds: number[]): ErasePlan {
  if (factIds.length === 0) return { targets: [], entities: [] };
  settleSweep(tx);
  const plan = planErase(tx.store, factIds);
  const ids = list(plan.targets.map(({ factId }) => factId));
  for (const { factId, texts } of plan.targets) {
    removeRow(tx, { factId, category: '' });
    if (tx.layout.history) writeTombstone(tx.store, factId, texts, tx.now);
  }
  tx.store.writeCache.tombstonesChanged();
  for (const table of ['fact_versions', 'fact_confirmations']) {
    if (tx.layout.has(table)) tx.sql.run(`DELETE FROM ${table} WHERE fact_id IN ${LIST}`, ids);
  }
  if (tx.layout.has('fact_merges')) {
    tx.sql.run(`DELETE FROM fact_merges WHERE from_fact_id IN ${LIST} OR into_fact_id IN ${LIST}`, ids, ids);
  }
  const entityIds = plan.entities.map(({ entityId }) => entityId);
  // Links of rows that another program deleted may still point at them.
  tx.sql.run(`DELETE FROM fact_entities WHERE entity_id IN ${LIST}`, list(entityIds));
  removeEntities(tx, entityIds);
  dropStatedAliases(
    tx,
    plan.targets.flatMap(({ texts }) => texts),
  );
  sweepEverything(tx);
  settleSweep(tx);
  dropAllBanks(tx);
  rebuildIndexes(tx);
  return plan;
}

/** Deleting from a search index only adds a marker: the words stay until it is rebuilt and the file scrubbed. */
export function rebuildIndexes(tx: Tx): void {
  for (const index of ['facts_fts', 'fact_versions_fts']) {
    if (tx.layout.has(index)) tx.sql.run(`INSERT INTO ${index} (${index}) VALUES ('rebuild')`);
  }
  oweScrub(tx);
}

/** Older releases did not note that an alias came from a text, so the sweep leaves theirs. */
function dropStatedAliases(tx: Tx, texts: string[]): void {
  const stated = statedAliases(texts);
  if (stated.size === 0) return;
  const remaining = statedAliases(
    tx.sql.column<string>(
      "SELECT CAST(content AS TEXT) FROM facts WHERE content LIKE '%aka%' OR content LIKE '%a.k.a%' OR content LIKE '%known as%'",
    ),
  );
  for (const alias of selectAliases(tx.store, '1')) {
    const key = nameKey(alias.alias);
    if (alias.source === 'legacy' && stated.has(key) && !remaining.has(key)) removeAlias(tx, alias);
  }
}
