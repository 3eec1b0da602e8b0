import { refsIn } from '../../shared/contract/call.ts';
import type { traceCalls } from '../../shared/contract/trace.ts';
import type { Engine } from '../engine/engine.ts';
import { planForgetting, soughtFor } from '../engine/forget.ts';
import { eraseMatches, openTrace, traceReceipt } from '../engine/trace/traces.ts';
import type { Handlers } from './handlers.ts';

export const traceHandlers = (engine: Engine): Handlers<typeof traceCalls> => ({
  'trace.find': ({ texts, store, profile, job, ...chosen }) =>
    engine.jobs.run(job, async (work) => {
      const refs = refsIn(chosen);
      if (refs.length === 0) return openTrace(engine, { texts, store }, work);
      const memory = engine.memory({ store, profile });
      const sought = soughtFor(memory, await planForgetting(memory, refs));
      return openTrace(engine, { texts: [...texts, ...sought.texts], store, leaving: sought.leaving }, work);
    }),
  'trace.erase': ({ token, matchIds, job }) =>
    engine.jobs.run(job, (work) => eraseMatches(engine, token, matchIds, work)),
  'trace.receipt': ({ token, job }) => engine.jobs.run(job, (work) => traceReceipt(engine, token, work)),
  'trace.close'({ token }) {
    engine.confirmations.withdraw(token);
    return null;
  },
});
