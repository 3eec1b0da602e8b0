import type { entityCalls } from '../../shared/contract/entities.ts';
import { aliasEntity, deleteEntity, listEntities, readEntity, renameEntity } from '../memory/entities.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const entityHandlers = (app: App): Handlers<typeof entityCalls> => ({
  'entities.list': ({ store, search }) => listEntities(app.memory(store), search),
  'entities.detail': ({ store, entityId, limit }) => readEntity(app.memory(store), entityId, limit),
  'entities.alias': ({ store, ...input }) => app.memory(store).write((tx) => aliasEntity(tx, input)),
  'entities.rename': async ({ store, ...input }) => {
    await app.memory(store).write((tx) => renameEntity(tx, input));
    return null;
  },
  'entities.delete': async ({ store, entityId }) => ({
    scrub: await deleteEntity(app.memory(store), entityId),
  }),
});
