import type { entityCalls } from '../../shared/contract/entities.ts';
import type { Engine } from '../engine/engine.ts';
import { aliasEntity, deleteEntity, listEntities, readEntity, renameEntity } from '../engine/names.ts';
import { dropAlias } from '../sources/facts/store/index.ts';
import type { Handlers } from './handlers.ts';

export const entityHandlers = (engine: Engine): Handlers<typeof entityCalls> => ({
  'entities.list': ({ search, ...named }) => listEntities(engine.memory(named), search),
  'entities.detail': ({ entityId, limit, ...named }) => readEntity(engine.memory(named), entityId, limit),
  'entities.alias': ({ store, ...input }) => engine.facts(store).write((tx) => aliasEntity(tx, input)),
  'entities.removeAlias': async ({ store, entityId, alias }) => {
    await engine.facts(store).write((tx) => dropAlias(tx, entityId, alias));
    return {};
  },
  'entities.rename': async ({ store, ...input }) => {
    await engine.facts(store).write((tx) => renameEntity(tx, input));
    return null;
  },
  'entities.delete': async ({ store, entityId }) => ({
    scrub: await deleteEntity(engine.memory({ store }), entityId),
  }),
});
