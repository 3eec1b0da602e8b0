import type { subjectCalls } from '../../shared/contract/subject.ts';
import type { Engine } from '../engine/engine.ts';
import { eraseSubject } from '../engine/subject/erase.ts';
import { exportSubject } from '../engine/subject/export.ts';
import { traceSubject } from '../engine/subject/plan.ts';
import { findSubject, selectionOf } from '../engine/subject/selection.ts';
import { suggest } from '../engine/subject/suggest.ts';
import { listWatches, stopWatch } from '../engine/subject/watch.ts';
import { headsOf, listPeople } from '../engine/subject/who.ts';
import { saveExport } from '../engine/transfer/files.ts';
import type { Handlers } from './handlers.ts';

export const subjectHandlers = (engine: Engine): Handlers<typeof subjectCalls> => ({
  'subject.people': (named) => listPeople(engine, named, headsOf(engine.memory(named)), {}),
  'subject.find': ({ job, ...asked }) => engine.jobs.run(job, (work) => findSubject(engine, asked, work)),
  'subject.suggest': ({ token, job }) => engine.jobs.run(job, (work) => suggest(engine, token, work)),
  'subject.trace': (input) => engine.jobs.run(input.job, (work) => traceSubject(engine, input, work)),
  'subject.erase': (input) => engine.jobs.run(input.job, (work) => eraseSubject(engine, input, work)),
  'subject.export': (input) => engine.jobs.run(input.job, (work) => exportSubject(engine, input, work)),
  'subject.save': (input) =>
    engine.jobs.run(input.job, async (work) => {
      const exported = await exportSubject(engine, input, work);
      saveExport(input.path, exported.text, selectionOf(engine, input.token).asked.store);
      return exported;
    }),
  'subject.watches': (named) => listWatches(engine.memory(named)),
  'subject.unwatch'({ id, ...named }) {
    stopWatch(engine.memory(named), id);
    return null;
  },
});
