// The actions on the names themselves.
import { Failure, isFailure } from '../../../shared/failure.ts';
import { casefold, trim } from '../../../shared/unicode.ts';
import { isProvisional } from '../../engine/names.ts';
import { type DeletedEntity, deleteEntity, readEntities, type Tx } from '../../sources/facts/store/index.ts';
import * as writes from '../../sources/facts/writes.ts';
import type { Answer } from '../tool.ts';
import { type Action, reading } from './action.ts';
import { nextPage, rangeOf, required, sliceOf } from './arguments.ts';

export const entities = reading(
  { entities: [], count: 0, total: 0, provisional_entities: 0 },
  ({ facts: { store } }, args) => {
    const { status = 'all' } = args;
    const all = readEntities(store).sort((a, b) => b.facts - a.facts);
    const wanted = all.filter(
      (entity) => status === 'all' || isProvisional(entity) === (status === 'provisional'),
    );
    const range = rangeOf(args);
    const page = sliceOf(wanted, range);
    return {
      entities: page.map((entity) => ({
        entity_id: entity.entityId,
        name: entity.name,
        facts: entity.facts,
        declared: entity.declared,
        aliases: entity.aliases,
        text_aliases: entity.textAliases,
        status: isProvisional(entity) ? 'provisional' : 'established',
      })),
      count: page.length,
      total: wanted.length,
      provisional_entities: all.filter(isProvisional).length,
      ...nextPage(wanted.length, range),
    };
  },
);

export const alias: Action = async (args, session) => {
  const input = { entity: required(args, 'entity'), alias: required(args, 'content') };
  const { entityId, alias, merged, confirmed } = await session
    .memory()
    .facts.write((tx) => writes.alias(tx, input));
  return { entity_id: entityId, alias, merged, ...(confirmed && { confirmed }) };
};

export const rename: Action = async (args, session) => {
  const input = { entity: required(args, 'entity'), name: required(args, 'content') };
  const { entityId, ...renamed } = await session.memory().facts.write((tx) => writes.rename(tx, input));
  return { entity_id: entityId, ...renamed };
};

const deletedJson = ({ entity, factsUnlinked, aliasesDropped }: DeletedEntity): Answer => ({
  entity,
  deleted: true,
  facts_unlinked: factsUnlinked,
  aliases_dropped: aliasesDropped,
  facts_deleted: 0,
});

/** `covered` names went with an entity earlier in the list. */
function deleteEach(tx: Tx, names: string[]): Answer {
  if (names.length === 0) throw new Failure('invalid', 'entities must not be empty.');
  const deleted: DeletedEntity[] = [];
  const covered: string[] = [];
  const notFound: string[] = [];
  for (const entity of names) {
    const isThis = (name: string): boolean => casefold(name) === casefold(trim(entity));
    try {
      if (deleted.some((earlier) => earlier.names.some(isThis))) covered.push(entity);
      else deleted.push(deleteEntity(tx, { entity }));
    } catch (error) {
      if (!isFailure(error, 'not_found')) throw error;
      notFound.push(entity);
    }
  }
  return { deleted: deleted.map(deletedJson), covered, not_found: notFound };
}

export const deleteEntities: Action = async (args, session) => {
  const given = args.entities ? [args.entity ?? [], args.entities].flat() : required(args, 'entity');
  const memory = session.memory();
  const answer = await memory.facts.write((tx) =>
    Array.isArray(given) ? deleteEach(tx, given) : deletedJson(deleteEntity(tx, { entity: given })),
  );
  return { ...answer, scrub: await memory.facts.forgetting.scrub() };
};
