import type { consolidationCalls } from '../../shared/contract/consolidation.ts';
import { consolidationStatus } from '../engine/consolidation/proposals.ts';
import { saidAgain } from '../engine/consolidation/said-again.ts';
import { acceptProposal, rejectProposal } from '../engine/consolidation/settle.ts';
import type { Engine } from '../engine/engine.ts';
import type { Handlers } from './handlers.ts';

export const consolidationHandlers = (engine: Engine): Handlers<typeof consolidationCalls> => ({
  'consolidation.said': ({ ref, limit, ...named }) => saidAgain(engine.memory(named), ref, limit),
  'consolidation.status': (named) => consolidationStatus(engine.memory(named)),
  'consolidation.accept': ({ id, facts, ...named }) =>
    acceptProposal(engine, engine.memory(named), { id, facts }),
  'consolidation.reject': ({ id, facts, ...named }) => rejectProposal(engine.memory(named), { id, facts }),
});
