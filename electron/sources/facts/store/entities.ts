import { splitList } from '../../../../shared/tags.ts';
import { casefold } from '../../../../shared/unicode.ts';
import { storedKey } from './name-keys.ts';
import { LIST, list } from './queries.ts';
import type { StoreReader } from './write-cache.ts';

export interface Entity {
  entityId: number;
  name: string;
  /** Someone named it on purpose, so it is also linked where it stands as one word. */
  declared: boolean;
}

export interface Alias {
  entityId: number;
  alias: string;
  /** `aka` ones come from a fact's text, and last only while a fact states them. */
  source: 'user' | 'aka' | 'legacy';
}

export interface EntitySummary extends Entity {
  facts: number;
  aliases: string[];
  /** Those that a fact states as "X aka Y". */
  textAliases: string[];
}

function selectEntities(store: StoreReader, where: string, ...values: unknown[]): Entity[] {
  const sql = `SELECT entity_id, CAST(name AS TEXT), entity_type FROM entities WHERE ${where} ORDER BY entity_id`;
  return store.sql
    .tuples<[number, string, string]>(sql, ...values)
    .map(([entityId, name, type]) => ({ entityId, name, declared: type === 'declared' }));
}

export function selectAliases(store: StoreReader, where: string, ...values: unknown[]): Alias[] {
  if (!store.layout.has('entity_aliases')) return [];
  const source = store.layout.has('entity_aliases', 'source') ? "coalesce(source, 'legacy')" : "'legacy'";
  const sql = `SELECT entity_id AS entityId, alias, ${source} AS source FROM entity_aliases WHERE ${where} ORDER BY rowid`;
  return store.sql.all<Alias>(sql, ...values);
}

/** The aliases that `entities.aliases` repeats. In the oldest files they are the only ones. */
export const mirroredAliases = (store: StoreReader, entityId: number): string[] =>
  splitList(store.sql.value<string>('SELECT aliases FROM entities WHERE entity_id = ?', entityId) ?? '');

export function aliasesOf(store: StoreReader, entityId: number): Alias[] {
  if (store.layout.has('entity_aliases')) return selectAliases(store, 'entity_id = ?', entityId);
  return mirroredAliases(store, entityId).map((alias) => ({ entityId, alias, source: 'legacy' }));
}

export const entityById = (store: StoreReader, entityId: number): Entity | undefined =>
  store.read(() => selectEntities(store, 'entity_id = ?', entityId)[0]);

export const linkedEntities = (store: StoreReader, factId: number): Entity[] =>
  store.read(() =>
    selectEntities(store, 'entity_id IN (SELECT entity_id FROM fact_entities WHERE fact_id = ?)', factId),
  );

/** Entities whose own name this is. */
export function entitiesNamed(store: StoreReader, name: string): Entity[] {
  const keyed = store.layout.has('entities', 'name_key');
  if (keyed) {
    const found = selectEntities(store, 'name_key = ?', storedKey(store.layout, name));
    if (found.length > 0) return found;
  }
  const folded = casefold(name);
  const spellings = store.writeCache
    .names()
    .spellingsOf(name)
    .filter((known) => casefold(known) === folded);
  return spellings.length === 0
    ? []
    : selectEntities(store, `name IN ${LIST} ${keyed ? 'AND +name_key IS NULL' : ''}`, list(spellings));
}

export function aliasNamed(store: StoreReader, name: string): Alias | undefined {
  if (store.layout.has('entity_aliases'))
    return selectAliases(store, 'alias_key = ?', storedKey(store.layout, name))[0];
  const folded = casefold(name);
  return store.sql
    .column<number>("SELECT entity_id FROM entities WHERE aliases != '' ORDER BY 1")
    .flatMap((entityId) => aliasesOf(store, entityId))
    .find(({ alias }) => casefold(alias) === folded);
}

/** Every entity that goes by this name or alias, lowest id first. */
export function entitiesCalled(store: StoreReader, name: string): Entity[] {
  return store.read(() => {
    const named = entitiesNamed(store, name);
    const alias = aliasNamed(store, name);
    if (!alias || named.some(({ entityId }) => entityId === alias.entityId)) return named;
    return [...named, ...selectEntities(store, 'entity_id = ?', alias.entityId)].sort(
      (a, b) => a.entityId - b.entityId,
    );
  });
}

export const findEntity = (store: StoreReader, name: string): Entity | undefined =>
  entitiesCalled(store, name)[0];

/** The entities that a text names in the way that would link it to them. */
export function entitiesMentioned(store: StoreReader, text: string): Entity[] {
  return store.read(() => {
    const found = new Map<number, Entity>();
    for (const name of store.writeCache.names().mentionedIn(text)) {
      const entity = findEntity(store, name);
      if (!entity) continue;
      const several = storedKey(store.layout, name).includes(' ');
      if (several || entity.declared || aliasNamed(store, name)?.source === 'user')
        found.set(entity.entityId, entity);
    }
    return [...found.values()];
  });
}

/** The ids of the current facts that are linked to an entity. */
export const linkedFacts = (store: StoreReader, entityId: number): number[] =>
  store.read(() =>
    store.sql.column<number>(
      'SELECT fact_id FROM fact_entities AS link WHERE entity_id = ? AND EXISTS (SELECT 1 FROM facts WHERE fact_id = link.fact_id) ORDER BY 1',
      entityId,
    ),
  );

export function summaryOf(store: StoreReader, entity: Entity, facts: number): EntitySummary {
  const aliases = aliasesOf(store, entity.entityId);
  return {
    ...entity,
    facts,
    aliases: aliases.filter(({ source }) => source !== 'aka').map(({ alias }) => alias),
    textAliases: aliases.filter(({ source }) => source === 'aka').map(({ alias }) => alias),
  };
}

/** By id. */
export function readEntities(store: StoreReader): EntitySummary[] {
  return store.read(() => {
    const counts = new Map(
      store.sql.tuples<[number, number]>(
        'SELECT entity_id, count(*) FROM fact_entities WHERE fact_id IN (SELECT fact_id FROM facts) GROUP BY 1',
      ),
    );
    return selectEntities(store, '1').map((entity) =>
      summaryOf(store, entity, counts.get(entity.entityId) ?? 0),
    );
  });
}

/** The name and every alias of each entity that has an alias, with that entity's id. */
export function spellingsOfAliased(store: StoreReader): [number, string][] {
  const aliases = store.layout.has('entity_aliases')
    ? store.sql.tuples<[number, string]>('SELECT entity_id, CAST(alias AS TEXT) FROM entity_aliases')
    : store.sql
        .tuples<[number, string]>("SELECT entity_id, CAST(aliases AS TEXT) FROM entities WHERE aliases != ''")
        .flatMap(([entityId, all]) => splitList(all).map((alias): [number, string] => [entityId, alias]));
  const owners = selectEntities(store, `entity_id IN ${LIST}`, list(aliases.map(([entityId]) => entityId)));
  return [...owners.map(({ entityId, name }): [number, string] => [entityId, name]), ...aliases];
}
