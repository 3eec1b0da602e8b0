import type { memoryCalls } from '../../shared/contract/memory.ts';
import { indexJob } from '../../shared/jobs.ts';
import { bulkEdit, editEntry } from '../engine/edit.ts';
import type { Engine } from '../engine/engine.ts';
import type { Memory } from '../engine/memory.ts';
import { listQuarantine } from '../engine/quarantine.ts';
import { readDocument } from '../engine/rows.ts';
import { addedByMeaning } from '../engine/search/by-meaning.ts';
import { pick, retrieve, warmUp } from '../engine/search/retrieve.ts';
import { activityOf, facetsOf } from '../engine/search/summaries.ts';
import type { VersionTable } from '../index/version-table.ts';
import type { Handlers } from './handlers.ts';
import { undoSteps } from './undo.ts';

export function memoryHandlers(engine: Engine): Handlers<typeof memoryCalls> {
  const warmed = new WeakSet<Memory>();

  function warmUpOnce(memory: Memory): void {
    if (!engine.live || warmed.has(memory)) return;
    warmed.add(memory);
    // A failure is met again, and reported, by whoever needs the index.
    engine.jobs.run(indexJob(memory.path), (work) => warmUp(memory, work)).catch(() => {});
  }

  const tableOf = (memory: Memory): Promise<VersionTable> => memory.current(memory.versions);

  return {
    'memory.page': ({ query, job, group, offset, limit, ...named }) =>
      engine.jobs.run(job, async (work) => {
        const memory = engine.memory(named);
        const range = { ...work, offset, limit, typing: true, hurried: true };
        const page = await (group === 'meaning'
          ? addedByMeaning(memory, query, range)
          : retrieve(memory, query, { ...range, group }));
        warmUpOnce(memory);
        return page;
      }),
    'memory.pick': ({ query, offset, limit, ...named }) =>
      pick(engine.memory(named), query, { offset, limit }),
    'memory.facets': async (named) => facetsOf(await tableOf(engine.memory(named))),
    async 'memory.activity'({ clock, ...named }) {
      const memory = engine.memory(named);
      await memory.loadHistory();
      return activityOf(await tableOf(memory), clock);
    },
    'memory.quarantine': (named) => listQuarantine(engine.memory(named)),
    async 'memory.document'({ ref, ...named }) {
      const memory = engine.memory(named);
      await memory.syncDocuments();
      return readDocument(memory, ref) ?? null;
    },
    'memory.edit': ({ ref, revision, draft, ...named }) =>
      editEntry(engine.memory(named), ref, revision, draft),
    'memory.bulk': ({ facts, action, job, ...named }) =>
      engine.jobs.run(job, (work) => bulkEdit(engine.memory(named), facts, action, work)),
    'memory.undo': ({ steps, ...named }) => undoSteps(engine, named, steps),
  };
}
