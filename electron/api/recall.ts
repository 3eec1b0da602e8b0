import type { recallCalls } from '../../shared/contract/recall.ts';
import type { Engine } from '../engine/engine.ts';
import type { Handlers } from './handlers.ts';

export const recallHandlers = (engine: Engine): Handlers<typeof recallCalls> => ({
  'recall.preview': async ({ message, ...named }) => {
    const { previewRecall } = await import('../engine/recall/preview.ts');
    return previewRecall(engine.memory(named), message);
  },
});
