import { type Alias, aliasesOf, entityById } from './entities.ts';
import { removeAlias, removeEntities } from './entity-rows.ts';
import { aliasesIn } from './extract-names.ts';
import type { Layout } from './layout.ts';
import { declaredNames, setLinks } from './links.ts';
import { nameKey } from './name-keys.ts';
import { LIST, list } from './queries.ts';
import type { Tx } from './tx.ts';
import { encodeRow } from './vectors.ts';

/**
 * Asks for entities and aliases that no fact supports to be removed. That is put off until names are
 * next looked up, or the commit, so a batch of removals scans the links once.
 */
export function sweep(tx: Tx): void {
  tx.progress.sweepOwed = true;
}

export function settleSweep(tx: Tx): void {
  const { progress } = tx;
  // The bundled provider never sweeps, so in its files we remove only what we left unlinked ourselves.
  if (progress.sweepOwed && tx.layout.history && !progress.sweptAll)
    sweepEverything(tx, tx.store.writeCache.unswept);
  progress.sweepOwed = false;
  while (progress.swept < tx.loosened.length) {
    const entityIds = [...new Set(tx.loosened.slice(progress.swept))];
    progress.swept = tx.loosened.length;
    sweepEntities(tx, entityIds);
  }
}

/** Queries for the ids that other writers may have left unsupported, or pointing at no entity. */
export function unsweptQueries({ has }: Layout): string[] {
  const dangling = (column: string, table: string): string | false =>
    has(table) &&
    `SELECT DISTINCT ${column} FROM ${table} WHERE ${column} NOT IN (SELECT entity_id FROM entities)`;
  return [
    'SELECT entity_id FROM entities EXCEPT SELECT entity_id FROM fact_entities',
    has('entity_aliases', 'source') && "SELECT entity_id FROM entity_aliases WHERE source = 'aka'",
    dangling('entity_id', 'entity_aliases'),
    dangling('src_entity_id', 'entity_relations'),
    dangling('dst_entity_id', 'entity_relations'),
  ].filter((query) => query !== false);
}

export function sweepEverything(tx: Tx, known?: number[]): void {
  const entityIds = known ?? unsweptQueries(tx.layout).flatMap((query) => tx.sql.column<number>(query));
  for (const entityId of entityIds) tx.loosened.push(entityId);
  tx.progress.sweptAll = true;
}

function sweepEntities(tx: Tx, entityIds: number[]): void {
  const factsOf = new Map<number, number[]>(entityIds.map((entityId) => [entityId, []]));
  const links = `SELECT entity_id, fact_id FROM ${tx.store.writeCache.linksByEntity()} WHERE entity_id IN ${LIST}`;
  for (const [entityId, factId] of tx.sql.tuples<[number, number]>(links, list(entityIds)))
    factsOf.get(entityId)?.push(factId);

  const orphans: number[] = [];
  const relink = new Set<number>();
  for (const [entityId, factIds] of factsOf) {
    const aliases = aliasesOf(tx.store, entityId);
    if (dropUnstatedAliases(tx, aliases, factIds)) for (const factId of factIds) relink.add(factId);
    const kept = tx.layout.has('entity_aliases', 'source') && aliases.some(({ source }) => source !== 'aka');
    if ((factIds.length === 0 && !kept) || !entityById(tx.store, entityId)) orphans.push(entityId);
    else dropUnsupportedRelations(tx, entityId, factIds);
  }
  removeEntities(tx, orphans);
  for (const [factId, content] of textsOf(tx, [...relink])) {
    tx.touch(factId);
    setLinks(tx, factId, content, declaredNames(tx, factId));
    encodeRow(tx, factId);
  }
}

const textsOf = (tx: Tx, factIds: number[]): [number, string][] =>
  tx.sql.tuples(`SELECT fact_id, CAST(content AS TEXT) FROM facts WHERE fact_id IN ${LIST}`, list(factIds));

/** The keys of the aliases that these texts give as "X aka Y". */
export const statedAliases = (texts: string[]): Set<string> =>
  new Set(texts.flatMap(aliasesIn).map(({ alias }) => nameKey(alias)));

function dropUnstatedAliases(tx: Tx, aliases: Alias[], factIds: number[]): boolean {
  const fromText = aliases.filter(({ source }) => source === 'aka');
  if (fromText.length === 0) return false;
  // Any text with "aka" before the alias counts, since the plugin may read its bounds otherwise than we do.
  const tails = textsOf(tx, factIds).flatMap(([, text]) =>
    text
      .split(/\b(?:aka|a\.k\.a|also known as)\b/i)
      .slice(1)
      .map(nameKey),
  );
  const unstated = fromText.filter(({ alias }) => !tails.some((tail) => tail.includes(nameKey(alias))));
  for (const alias of unstated) removeAlias(tx, alias);
  return unstated.length > 0;
}

/** What the file's trigger would have done: see `removeLink`. */
function dropUnsupportedRelations(tx: Tx, entityId: number, factIds: number[]): void {
  if (!tx.layout.has('entity_relations')) return;
  tx.sql.run(
    `WITH together AS (SELECT entity_id FROM fact_entities WHERE fact_id IN (SELECT value FROM json_each(:facts)))
     DELETE FROM entity_relations
     WHERE (src_entity_id = :entityId AND dst_entity_id NOT IN together)
        OR (dst_entity_id = :entityId AND src_entity_id NOT IN together)`,
    { entityId, facts: list(factIds) },
  );
}
