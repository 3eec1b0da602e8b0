import { type CallName, type Contract, contract } from '../../shared/contract/index.ts';
import { Failure, type Reply, toReply } from '../../shared/failure.ts';
import { parseInput } from '../../shared/parse-input.ts';
import type { App } from './app.ts';
import { conversationHandlers } from './conversations.ts';
import { entityHandlers } from './entities.ts';
import { factHandlers } from './facts.ts';
import { forgetHandlers } from './forget.ts';
import type { Handlers } from './handlers.ts';
import { noteHandlers } from './notes.ts';
import { recallHandlers } from './recall.ts';
import { reviewHandlers } from './review.ts';
import { setupHandlers } from './setup.ts';
import { sourceHandlers } from './sources.ts';
import { storeHandlers } from './stores.ts';
import { traceHandlers } from './trace.ts';
import { transferHandlers } from './transfer.ts';

export type Dispatch = (name: string, input: unknown) => Promise<Reply>;

/** Validates a call against the contract and answers it. It never throws. */
export function createApi(app: App): Dispatch {
  const handlers: Handlers<Contract> = {
    'jobs.cancel': ({ job }) => {
      app.cancel(job);
      return null;
    },
    ...storeHandlers(app),
    ...factHandlers(app),
    ...forgetHandlers(app),
    ...setupHandlers(app),
    ...sourceHandlers(app),
    ...recallHandlers(app),
    ...entityHandlers(app),
    ...noteHandlers(app),
    ...conversationHandlers(app),
    ...traceHandlers(app),
    ...reviewHandlers(app),
    ...transferHandlers(app),
  };
  return (name, input) =>
    toReply(() => {
      if (!Object.hasOwn(contract, name)) throw new Failure('unknown_call', 'There is no such call.');
      const handler = handlers[name as CallName] as (input: unknown) => unknown;
      return handler(parseInput<unknown>(contract[name as CallName].input, input));
    });
}
