import type { historyCalls } from '../../shared/contract/history.ts';
import type { Engine } from '../engine/engine.ts';
import { readTimeline, restoreVersion } from '../engine/history/timeline.ts';
import type { Handlers } from './handlers.ts';

export const historyHandlers = (engine: Engine): Handlers<typeof historyCalls> => ({
  async 'history.timeline'({ ref, ...named }) {
    const memory = engine.memory(named);
    return { timeline: (await readTimeline(memory, ref)) ?? null, problem: memory.history.problem };
  },
  'history.restore': ({ ref, revision, seq, ...named }) =>
    restoreVersion(engine.memory(named), ref, revision, seq),
});
