import type { storeCalls } from '../../shared/contract/stores.ts';
import { SAMPLE_PROFILE } from '../../shared/sample.ts';
import type { Engine } from '../engine/engine.ts';
import { describeMemory, startOf } from '../engine/opening.ts';
import type { Handlers } from './handlers.ts';

export function storeHandlers(engine: Engine): Handlers<typeof storeCalls> {
  let sample: Promise<string> | undefined;
  return {
    'stores.start': ({ profile }) => startOf(engine, profile),
    'stores.info': (named) => describeMemory(engine, engine.memory(named)),
    'stores.create': ({ store }) => describeMemory(engine, engine.pool.memory(store, { create: true })),
    'stores.sample': async () => {
      const { makeSample } = await import('../engine/sample.ts');
      sample ??= makeSample(engine).catch((error) => {
        sample = undefined;
        throw error;
      });
      return describeMemory(engine, engine.memory({ store: await sample, profile: SAMPLE_PROFILE }));
    },
  };
}
