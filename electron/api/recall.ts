import type { recallCalls } from '../../shared/contract/recall.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const recallHandlers = (app: App): Handlers<typeof recallCalls> => ({
  'recall.preview': async ({ store, message }) => {
    const { previewRecall } = await import('../agent/recall/preview.ts');
    return previewRecall(app.memory(store), message);
  },
});
