import { refsIn } from '../../shared/contract/call.ts';
import type { forgetCalls } from '../../shared/contract/forget.ts';
import type { Engine } from '../engine/engine.ts';
import { commitForget, previewForget } from '../engine/forget.ts';
import { readTombstones } from '../sources/facts/store/index.ts';
import type { Handlers } from './handlers.ts';

export const forgetHandlers = (engine: Engine): Handlers<typeof forgetCalls> => ({
  'forget.preview': (input) => previewForget(engine, engine.memory(input), refsIn(input)),
  'forget.commit': (input) =>
    engine.jobs.run(input.job, (work) =>
      commitForget(engine, engine.memory(input), { ...input, refs: refsIn(input) }, work),
    ),
  'forget.tombstones'(named) {
    const memory = engine.memory(named);
    return memory.hasFacts ? readTombstones(memory.facts.store) : [];
  },
  'forget.scrub': ({ store }) => engine.facts(store).forgetting.scrub(),
});
