import { LIMITS } from '../limits.ts';
import type { Prediction, RecallPreview } from '../recall.ts';
import { call, memory, text } from './call.ts';

const asked = { ...memory, message: text(LIMITS.message) };

export const recallCalls = {
  /** By the installed provider. An empty message gives only the notes. */
  'recall.predict': call(asked).returns<Prediction>(),
  /** By our own ranking. */
  'recall.preview': call(asked).returns<RecallPreview>(),
};
