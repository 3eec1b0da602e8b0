import { refsIn } from '../../shared/contract/call.ts';
import type { reviewCalls } from '../../shared/contract/review.ts';
import type { Engine } from '../engine/engine.ts';
import { readChanges } from '../engine/review/changes.ts';
import { listContributions, takeBack } from '../engine/review/contributions.ts';
import { afterLaunch, countInbox } from '../engine/review/count.ts';
import { readEvidence, readInbox } from '../engine/review/evidence.ts';
import { listReturned } from '../engine/review/inbox.ts';
import { restoreDismissed, setDismissed, updateReviewState } from '../engine/review/review-state.ts';
import { decide } from '../engine/review/verdicts.ts';
import { listAuthors } from '../sources/facts/store/index.ts';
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
  'review.dismiss': ({ items, dismissed, ...named }) => setDismissed(engine.memory(named), items, dismissed),
  'review.restoreDismissed': (named) => restoreDismissed(engine.memory(named)),
  'review.changes': ({ days, ...named }) => readChanges(engine.memory(named), days),
  'review.looked': ({ at, ...named }) =>
    updateReviewState(engine.memory(named), (own) => Object.assign(own, { lookedAt: at })),
  'review.teachers'({ kind, ...named }) {
    const memory = engine.memory(named);
    return memory.hasFacts ? listAuthors(memory.facts.store, kind) : [];
  },
  'review.taught': ({ store, teacher }) => listContributions(engine.facts(store).store, teacher),
  'review.takeBack': ({ store, teacher, facts, job }) =>
    engine.jobs.run(job, (work) => takeBack(engine.memory({ store }), teacher, facts, work)),
});
