import { refsIn } from '../../shared/contract/call.ts';
import type { reviewCalls } from '../../shared/contract/review.ts';
import { passOnDismissals } from '../engine/consolidation/settle.ts';
import type { Engine } from '../engine/engine.ts';
import { markLooked, readChanges } from '../engine/review/changes.ts';
import { listContributions, listTeachers, takeBack } from '../engine/review/contributions.ts';
import { afterLaunch, countInbox } from '../engine/review/count.ts';
import { readEvidence, readInbox } from '../engine/review/evidence.ts';
import { listReturned } from '../engine/review/inbox.ts';
import { restoreDismissed, setDismissed } from '../engine/review/review-state.ts';
import { checkRewrite } from '../engine/review/rewrite.ts';
import { decide } from '../engine/review/verdicts.ts';
import type { Handlers } from './handlers.ts';

export const reviewHandlers = (engine: Engine): Handlers<typeof reviewCalls> => ({
  'review.count': (named) => countInbox(engine.memory(named)),
  'review.inbox': ({ kind, job, ...named }) =>
    engine.jobs.run(job, (work) => readInbox(engine.memory(named), kind, work)),
  'review.returned': async (named) => {
    await afterLaunch(engine.memory(named));
    return listReturned(engine.memory(named));
  },
  'review.evidence': async (input) => {
    await engine.memory(input).syncDocuments();
    return readEvidence(engine.memory(input), refsIn(input));
  },
  'review.decide': ({ verdict, job, ...named }) =>
    engine.jobs.run(job, (work) => decide(engine.memory(named), verdict, work)),
  'review.check': ({ verdict, ...named }) => checkRewrite(engine.memory(named), verdict),
  'review.dismiss': async ({ items, dismissed, ...named }) => {
    setDismissed(engine.memory(named), items, dismissed);
    const { warning } = await passOnDismissals(engine.memory(named), dismissed ? items : []);
    return warning ? { warning } : undefined;
  },
  'review.restoreDismissed': (named) => restoreDismissed(engine.memory(named)),
  'review.changes': ({ days, ...named }) => readChanges(engine.memory(named), days),
  'review.looked': ({ at, ...named }) => markLooked(engine.memory(named), at),
  'review.teachers': ({ kind, ...named }) => listTeachers(engine.memory(named), kind),
  'review.taught': ({ teacher, ...named }) => listContributions(engine.memory(named), teacher),
  'review.takeBack': ({ teacher, facts, job, ...named }) =>
    engine.jobs.run(job, (work) => takeBack(engine.memory(named), teacher, facts, work)),
});
