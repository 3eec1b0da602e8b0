import { serveTask } from '../../../platform/serve-task.ts';
import { Store, type StoreOptions } from '../store/index.ts';
import { type EraseInput, eraseAndScrub, type Scrubbed } from './erase.ts';

export interface EraseTask extends EraseInput {
  path: string;
  options: Omit<StoreOptions, 'now'>;
  now: number;
  scrubOwed: boolean;
}

serveTask<EraseTask, Scrubbed>(async (input, work) => {
  const store = Store.open(input.path, { ...input.options, now: () => new Date(input.now) });
  store.scrubOwed = input.scrubOwed;
  // Reading a mapped file is quicker, but Windows cannot shorten one, which would leave old bytes at its end.
  if (process.platform !== 'win32') store.db.pragma(`mmap_size = ${2 ** 31}`);
  try {
    return await eraseAndScrub(store, input, work);
  } finally {
    store.close();
  }
});
