import { aliasesOf, type Entity, entitiesMentioned, findEntity, linkedEntities } from './entities.ts';
import {
  addAlias,
  addLink,
  allowName,
  createEntity,
  linkedIds,
  markDeclared,
  removeLink,
  wasDeleted,
} from './entity-rows.ts';
import {
  extractBundledNames,
  extractNames,
  type NameProblem,
  nameProblem,
  tidyName,
} from './extract-names.ts';
import { mentions } from './known-names.ts';
import { nameKey } from './name-keys.ts';
import type { Tx } from './tx.ts';

/** A given name that was left unlinked, by its place in the list, from 0. */
export interface UnlinkedName {
  position: number;
  reason: NameProblem;
}

export const unlinkedNames = (names: string[] = []): UnlinkedName[] =>
  names.flatMap((name, position) => {
    const reason = nameProblem(tidyName(name), true);
    return reason ? [{ position, reason }] : [];
  });

function declare(tx: Tx, names: string[]): number[] {
  return names
    .map(tidyName)
    .filter((name) => !nameProblem(name, true))
    .map((name) => {
      allowName(tx, name);
      const { entityId } = findEntity(tx.store, name) ?? createEntity(tx, name);
      markDeclared(tx, entityId);
      return entityId;
    });
}

/** The declared entity whose name this is in another grammatical case. */
const declinedAs = (tx: Tx, name: string): Entity | undefined =>
  tx.store.writeCache
    .names()
    .spellingsOf(name)
    .map((known) => findEntity(tx.store, known))
    .find((entity) => entity?.declared);

/** The entities of a text, created where they are new. */
function entitiesOf(tx: Tx, text: string): number[] {
  const resolve = (name: string): Entity | undefined =>
    findEntity(tx.store, name) ??
    declinedAs(tx, name) ??
    (wasDeleted(tx, name) ? undefined : createEntity(tx, name));
  if (!tx.layout.has('entities', 'name_key')) {
    return extractBundledNames(text).names.flatMap((name) => resolve(name)?.entityId ?? []);
  }
  const { names, aliases } = extractNames(text);
  const aliasKeys = new Set(aliases.map(({ alias }) => nameKey(alias)));
  const found = names.filter((name) => !aliasKeys.has(nameKey(name))).map(resolve);
  for (const { name, alias } of aliases) {
    const entity = resolve(name);
    const existing = findEntity(tx.store, alias);
    if (entity && !existing && !wasDeleted(tx, alias))
      addAlias(tx, { entityId: entity.entityId, alias, source: 'aka' });
    found.push(entity, existing);
  }
  return [...found, ...entitiesMentioned(tx.store, text)].flatMap((entity) => entity?.entityId ?? []);
}

/** Links a fact to exactly the entities of its text and the declared names. */
export function setLinks(tx: Tx, factId: number, text: string, declared: string[]): void {
  const wanted = new Set([...entitiesOf(tx, text), ...declare(tx, declared)]);
  for (const entityId of linkedIds(tx, factId)) {
    if (!wanted.delete(entityId)) removeLink(tx, factId, entityId);
    // The old text may have been the last to state an alias.
    else if (aliasesOf(tx.store, entityId).some(({ source }) => source === 'aka')) tx.loosened.push(entityId);
  }
  for (const entityId of wanted) addLink(tx, factId, entityId);
}

/** Adds names to a fact's links. True if any link is new. */
export const linkNames = (tx: Tx, factId: number, names: string[]): boolean =>
  declare(tx, names).filter((entityId) => addLink(tx, factId, entityId)).length > 0;

export const declaredNames = (tx: Tx, factId: number): string[] =>
  linkedEntities(tx.store, factId)
    .filter(({ declared }) => declared)
    .map(({ name }) => name);

/** The declared names that outlive a new text: all but those which only the old text said. */
export function carriedNames(tx: Tx, factId: number, oldText: string, newText: string): string[] {
  return linkedEntities(tx.store, factId)
    .filter(({ entityId, name, declared }) => {
      if (!declared) return false;
      const spellings = [name, ...aliasesOf(tx.store, entityId).map(({ alias }) => alias)];
      return !mentions(oldText, spellings) || mentions(newText, spellings);
    })
    .map(({ name }) => name);
}
