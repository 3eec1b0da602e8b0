import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { SourceConversation } from '../transcript.ts';
import { call, id, name, store, text } from './call.ts';

export const sourceCalls = {
  /** The conversation that wrote a version: the turns around that moment, or those from `offset`. */
  'sources.conversation': call({
    store,
    version: z.object({
      factId: id.optional(),
      content: text(LIMITS.message),
      recordedAt: name,
      source: z.object({ sessionId: name, via: name.nullable() }),
    }),
    offset: z.number().int().min(0).optional(),
  }).returns<SourceConversation>(),
};
