import { LIMITS } from '../limits.ts';
import type { RecallPreview } from '../recall.ts';
import { call, memory, text } from './call.ts';

export const recallCalls = {
  'recall.preview': call({ ...memory, message: text(LIMITS.message) }).returns<RecallPreview>(),
};
