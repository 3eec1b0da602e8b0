import type { recallCalls } from '../../shared/contract/recall.ts';
import type { Engine } from '../engine/engine.ts';
import type { Handlers } from './handlers.ts';

export const recallHandlers = (engine: Engine): Handlers<typeof recallCalls> => ({
  'recall.predict': async ({ message, ...named }) => {
    const { predictRecall } = await import('../engine/recall/predict.ts');
    const memory = engine.memory(named);
    return predictRecall(engine, memory, memory.profile && engine.profile(memory.profile.name), message);
  },
  'recall.preview': async ({ message, ...named }) => {
    const { previewRecall } = await import('../engine/recall/preview.ts');
    return previewRecall(engine.memory(named), message);
  },
});
