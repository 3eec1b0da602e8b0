import { onTestFinished } from 'vitest';
import type { AppEvent, CallName, Input, Result } from '../../../shared/contract/index.ts';
import { fromReply } from '../../../shared/failure.ts';
import { Engine, type EngineOptions } from '../../engine/engine.ts';
import { createApi } from '../api.ts';

export interface Client {
  engine: Engine;
  /** Throws the call's failure. */
  call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Result<Name>>;
  /** Stays empty unless the app is live. */
  events: AppEvent[];
}

/** The API as a host uses it, closed when the test ends. A live one watches its stores, as under a window. */
export function openClient(options: EngineOptions = {}, { live = false } = {}): Client {
  const events: AppEvent[] = [];
  const engine = new Engine(options, live ? (event) => events.push(event) : undefined);
  const dispatch = createApi(engine);
  onTestFinished(() => engine.close());
  return { engine, events, call: async (name, input) => fromReply(await dispatch(name, input)) as never };
}
