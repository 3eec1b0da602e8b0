import { call, name, text } from './call.ts';

/** What a browser tab has typed. It may quote memory, so across a reload it waits in our RAM and not in the browser's storage. */
export const tabCalls = {
  'tabs.keep': call({ tab: name, typed: text(100_000) }).returns<null>(),
  'tabs.kept': call({ tab: name }).returns<string | null>(),
};
