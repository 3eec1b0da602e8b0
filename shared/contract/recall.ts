import { LIMITS } from '../limits.ts';
import type { RecallPreview } from '../recall.ts';
import { call, store, text } from './call.ts';

export const recallCalls = {
  'recall.preview': call({ store, message: text(LIMITS.message) }).returns<RecallPreview>(),
};
