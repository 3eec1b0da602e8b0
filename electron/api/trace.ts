import { refsIn } from '../../shared/contract/call.ts';
import type { traceCalls } from '../../shared/contract/trace.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Engine } from '../engine/engine.ts';
import { planForgetting, soughtFor } from '../engine/forget.ts';
import { spokenWordings } from '../engine/trace/spoken-wordings.ts';
import { tellingWords } from '../engine/trace/telling-words.ts';
import { eraseMatches, openTrace, reachOf, traceOf, traceReceipt } from '../engine/trace/traces.ts';
import type { Handlers } from './handlers.ts';

export const traceHandlers = (engine: Engine): Handlers<typeof traceCalls> => ({
  'trace.find': ({ texts, except, store, profile, job, ...chosen }) =>
    engine.jobs.run(job, async (work) => {
      const refs = refsIn(chosen);
      if (refs.length === 0) return { ...(await openTrace(engine, { texts, store }, work)), words: [] };
      const memory = engine.memory({ store, profile });
      const plan = await planForgetting(memory, refs);
      const { texts: wordings, leaving } = soughtFor(memory, plan);
      const telling = tellingWords(memory, plan);
      const secrets = telling.flatMap(({ text, findings }) => (findings.length > 0 ? text : []));
      const spoken = await spokenWordings(memory, plan, [...wordings, ...secrets], work);
      const unasked = [...telling, ...spoken]
        .slice(0, LIMITS.traceTexts)
        .filter(({ text }) => !except.includes(text));
      const all = [...texts, ...unasked.map(({ text }) => text), ...wordings];
      const words = unasked.filter((word) => telling.includes(word));
      const sentences = unasked.filter((word) => spoken.includes(word));
      return { ...(await openTrace(engine, { texts: all, store, leaving, words }, work)), words, sentences };
    }),
  'trace.erase': ({ token, matchIds, mended, job }) =>
    engine.jobs.run(job, (work) => eraseMatches(engine, token, matchIds, work, mended)),
  'trace.eraseChats': ({ token, path, chatIds, job }) =>
    engine.jobs.run(job, (work) =>
      traceOf(engine, token).session.deleteChats(path, chatIds, reachOf(engine), work),
    ),
  'trace.receipt': ({ token, job }) => engine.jobs.run(job, (work) => traceReceipt(engine, token, work)),
  'trace.close'({ token }) {
    engine.confirmations.withdraw(token);
    return null;
  },
});
