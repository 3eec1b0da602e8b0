import { type CallName, type Contract, contract, RENAMED } from '../../shared/contract/index.ts';
import { Failure, type Reply, toReply } from '../../shared/failure.ts';
import { parseInput } from '../../shared/parse-input.ts';
import type { Engine } from '../engine/engine.ts';
import { overruling } from '../safety/overrule.ts';
import { chatHandlers } from './chats.ts';
import { consolidationHandlers } from './consolidation.ts';
import { conversationHandlers } from './conversations.ts';
import { entityHandlers } from './entities.ts';
import { factHandlers } from './facts.ts';
import { forgetHandlers } from './forget.ts';
import { guardHandlers } from './guard.ts';
import type { Handlers } from './handlers.ts';
import { historyHandlers } from './history.ts';
import { memoryHandlers } from './memory.ts';
import { modelHandlers } from './models.ts';
import { noteHandlers } from './notes.ts';
import { recallHandlers } from './recall.ts';
import { replaceHandlers } from './replace.ts';
import { reviewHandlers } from './review.ts';
import { setupHandlers } from './setup.ts';
import { sourceHandlers } from './sources.ts';
import { storeHandlers } from './stores.ts';
import { subjectHandlers } from './subject.ts';
import { tabHandlers } from './tabs.ts';
import { traceHandlers } from './trace.ts';
import { transferHandlers } from './transfer.ts';
import { asAction, undoHandlers } from './undo.ts';

export type Dispatch = (name: string, input: unknown) => Promise<Reply>;

/** Validates a call against the contract and answers it. It never throws. */
export function createApi(engine: Engine): Dispatch {
  const handlers: Handlers<Contract> = {
    'jobs.cancel': ({ job }) => {
      engine.jobs.cancel(job);
      return null;
    },
    'jobs.latest': ({ job }) => engine.jobs.latest(job),
    ...storeHandlers(engine),
    ...memoryHandlers(engine),
    ...factHandlers(engine),
    ...forgetHandlers(engine),
    ...historyHandlers(engine),
    ...setupHandlers(engine),
    ...guardHandlers(engine),
    ...modelHandlers(engine),
    ...replaceHandlers(engine),
    ...sourceHandlers(engine),
    ...recallHandlers(engine),
    ...entityHandlers(engine),
    ...noteHandlers(engine),
    ...chatHandlers(engine),
    ...conversationHandlers(engine),
    ...traceHandlers(engine),
    ...subjectHandlers(engine),
    ...reviewHandlers(engine),
    ...consolidationHandlers(engine),
    ...transferHandlers(engine),
    ...tabHandlers(),
    ...undoHandlers(engine),
  };
  return (given, input) =>
    toReply(() => {
      const name = (Object.hasOwn(RENAMED, given) ? RENAMED[given] : given) as CallName;
      if (!Object.hasOwn(contract, name)) throw new Failure('unknown_call', 'There is no such call.');
      const parsed = parseInput<object>(contract[name].input, input);
      const handle = (): unknown =>
        asAction(engine, name, parsed, () => (handlers[name] as (input: unknown) => unknown)(parsed));
      const answer = 'anyway' in parsed && parsed.anyway ? () => overruling(true, handle) : handle;
      return 'store' in parsed && typeof parsed.store === 'string'
        ? engine.pool.pinning(parsed.store, answer)
        : answer();
    });
}
