import type { chatCalls } from '../../shared/contract/chats.ts';
import { listChats } from '../engine/chats/list.ts';
import { showChat } from '../engine/chats/show.ts';
import { usageOf } from '../engine/chats/usage.ts';
import type { Engine } from '../engine/engine.ts';
import { stateDbPath, stateDbStamp } from '../hermes/state-db.ts';
import type { Handlers } from './handlers.ts';

export const chatHandlers = (engine: Engine): Handlers<typeof chatCalls> => ({
  'chats.stamp': ({ profile }) => stateDbStamp(stateDbPath(engine.profile(profile).home)),
  'chats.list': ({ job, ...query }) => engine.jobs.run(job, (work) => listChats(engine, query, work)),
  'chats.show': (request) => showChat(engine, request),
  'chats.usage': ({ ref, limit, ...named }) => usageOf(engine, engine.memory(named), ref, limit),
});
