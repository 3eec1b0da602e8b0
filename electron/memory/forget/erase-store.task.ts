import { serveTask } from '../../isolate/serve-task.ts';
import { Store, type StoreOptions } from '../../store/index.ts';
import { type Erased, type EraseInput, eraseAndScrub } from './erase.ts';

export interface EraseTask extends EraseInput {
  path: string;
  options: Omit<StoreOptions, 'now'>;
  now: number;
  scrubOwed: boolean;
}

serveTask<EraseTask, Erased>(async (input, work) => {
  const store = Store.open(input.path, { ...input.options, now: () => new Date(input.now) });
  store.scrubOwed = input.scrubOwed;
  try {
    return await eraseAndScrub(store, input, work);
  } finally {
    store.close();
  }
});
