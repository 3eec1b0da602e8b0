import { onTestFinished } from 'vitest';
import type { AppEvent, CallName, Input, Result } from '../../../shared/contract/index.ts';
import { fromReply } from '../../../shared/failure.ts';
import { createApi } from '../api.ts';
import { App, type AppOptions } from '../app.ts';

export interface Client {
  app: App;
  /** Throws the call's failure. */
  call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Result<Name>>;
  /** Stays empty unless the app is live. */
  events: AppEvent[];
}

/** The API as a host uses it, closed when the test ends. A live one watches its stores, as under a window. */
export function openClient(options: AppOptions = {}, { live = false } = {}): Client {
  const events: AppEvent[] = [];
  const app = new App(options, live ? (event) => events.push(event) : undefined);
  const dispatch = createApi(app);
  onTestFinished(() => app.close());
  return { app, events, call: async (name, input) => fromReply(await dispatch(name, input)) as never };
}
