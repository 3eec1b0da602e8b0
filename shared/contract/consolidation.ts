import { z } from 'zod';
import { SAYINGS_SHOWN, type SaidAgain, type Settled } from '../consolidation.ts';
import { LIMITS } from '../limits.ts';
import { call, memory, name, ref, seen } from './call.ts';

const proposal = { ...memory, id: name, facts: z.array(seen).min(1).max(2) };

export const consolidationCalls = {
  /** Null if its profile has no chats. */
  'consolidation.said': call({
    ...memory,
    ref,
    limit: z.number().int().min(0).max(LIMITS.batch).default(SAYINGS_SHOWN),
  }).returns<SaidAgain | null>(),
  /** `stamp` differs once the chats or the dreaming plugin's files have changed. */
  'consolidation.status': call(memory).returns<{ stamp: string; problems: string[] }>(),
  /** Promotes or demotes. A merge or an end is a verdict of `review.decide`. */
  'consolidation.accept': call(proposal).returns<Settled>(),
  'consolidation.reject': call(proposal).returns<Settled>(),
};
