import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import type { SourceConversation } from '../transcript.ts';
import { call, name, store, text } from './call.ts';

export const sourceCalls = {
  /** The conversation that wrote a version: the turns around that moment, or those from `offset`. */
  'sources.conversation': call({
    store,
    version: z.object({
      content: text(LIMITS.message),
      recordedAt: name,
      source: z.object({ sessionId: name, via: name.nullable() }),
    }),
    offset: z.number().int().min(0).optional(),
  }).returns<SourceConversation>(),
};
