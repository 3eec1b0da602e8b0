import type { forgetCalls } from '../../shared/contract/forget.ts';
import { readTombstones } from '../store/index.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const forgetHandlers = (app: App): Handlers<typeof forgetCalls> => ({
  'forget.preview': ({ store, factIds }) => app.memory(store).forgetting.preview(factIds),
  'forget.commit': ({ store, factIds, token, job }) =>
    app.job(job, async (work) => (await app.memory(store).forgetting.commit(factIds, token, work)).receipt),
  'forget.tombstones': ({ store }) => readTombstones(app.memory(store).store),
  'forget.scrub': ({ store }) => app.memory(store).forgetting.scrub(),
});
