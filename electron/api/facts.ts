import type { factCalls } from '../../shared/contract/facts.ts';
import { bulkEdit, undoAll } from '../memory/bulk.ts';
import { readDetail } from '../memory/detail.ts';
import * as edits from '../memory/edits.ts';
import { activityOf, facetsOf } from '../memory/listing/summaries.ts';
import type { VersionTable } from '../memory/listing/version-table.ts';
import { listQuarantine } from '../memory/quarantine.ts';
import { screen } from '../screen/screen.ts';
import type { Tx } from '../store/index.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export function factHandlers(app: App): Handlers<typeof factCalls> {
  const edit =
    <Input, Result>(operation: (tx: Tx, input: Input) => Result) =>
    (input: Input & { store: string }): Promise<Result> =>
      app.memory(input.store).write((tx) => operation(tx, input));

  function table(store: string): Promise<VersionTable> {
    const memory = app.memory(store);
    return memory.current(memory.versions);
  }

  return {
    'facts.page': async ({ store, query, ...range }) => {
      const memory = app.memory(store);
      const page = await memory.listing.page(query, { ...range, interactive: true });
      if (app.live) memory.warmUp();
      return page;
    },
    'facts.pick': ({ store, query, ...range }) => app.memory(store).listing.pick(query, range),
    'facts.facets': async ({ store }) => facetsOf(await table(store)),
    'facts.activity': async ({ store, clock }) => activityOf(await table(store), clock),
    'facts.detail': ({ store, factId }) => readDetail(app.memory(store).store, factId),
    'facts.quarantine': ({ store }) => listQuarantine(app.memory(store)),
    'facts.screen': ({ text }) => screen(text),
    'facts.add': edit(edits.add),
    'facts.change': edit(edits.change),
    'facts.correct': edit(edits.correct),
    'facts.label': edit(edits.label),
    'facts.feedback': edit(edits.feedback),
    'facts.end': edit(edits.end),
    'facts.revert': edit(edits.revert),
    'facts.bulk': ({ store, facts, action, job }) =>
      app.job(job, (work) => bulkEdit(app.memory(store), facts, action, work)),
    'facts.undo': ({ store, steps }) => undoAll(app.memory(store), steps),
  };
}
