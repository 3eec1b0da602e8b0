import type { replaceCalls } from '../../shared/contract/replace.ts';
import type { Engine } from '../engine/engine.ts';
import { applyReplace, previewReplace } from '../engine/replace.ts';
import type { Handlers } from './handlers.ts';

export const replaceHandlers = (engine: Engine): Handlers<typeof replaceCalls> => ({
  'replace.preview': (input) => previewReplace(engine.memory(input), input),
  'replace.apply': (input) =>
    engine.jobs.run(input.job, (work) => applyReplace(engine.memory(input), input, work)),
});
