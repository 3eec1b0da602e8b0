import type { reviewCalls } from '../../shared/contract/review.ts';
import { readChanges } from '../review/changes.ts';
import { afterLaunch, countInbox } from '../review/count.ts';
import { readEvidence, readInbox } from '../review/evidence.ts';
import { listReturned } from '../review/inbox.ts';
import { setDismissed, updateMarks } from '../review/marks.ts';
import { listTaught, listTeachers, takeBack } from '../review/taught.ts';
import { decide } from '../review/verdicts.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const reviewHandlers = (app: App): Handlers<typeof reviewCalls> => ({
  'review.count': ({ store }) => countInbox(app.memory(store)),
  'review.inbox': ({ store, kind }) => readInbox(app.memory(store), kind),
  'review.returned': async ({ store }) => {
    await afterLaunch(app.memory(store));
    return listReturned(app.memory(store));
  },
  'review.evidence': ({ store, factIds }) => readEvidence(app.memory(store).store, factIds),
  'review.decide': ({ store, verdict, job }) =>
    app.job(job, (work) => decide(app.memory(store), verdict, work)),
  'review.dismiss': ({ store, items, dismissed }) => setDismissed(app.memory(store), items, dismissed),
  'review.restoreDismissed': ({ store }) =>
    updateMarks(app.memory(store), (marks) => marks.dismissed.splice(0)),
  'review.changes': ({ store, days }) => readChanges(app.memory(store), days),
  'review.looked': ({ store, at }) =>
    updateMarks(app.memory(store), (marks) => Object.assign(marks, { lookedAt: at })),
  'review.teachers': ({ store, kind }) => listTeachers(app.memory(store).store, kind),
  'review.taught': ({ store, teacher }) => listTaught(app.memory(store).store, teacher),
  'review.takeBack': ({ store, teacher, facts, job }) =>
    app.job(job, (work) => takeBack(app.memory(store), teacher, facts, work)),
});
