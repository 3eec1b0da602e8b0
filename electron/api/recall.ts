import type { recallCalls } from '../../shared/contract/recall.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const recallHandlers = (_app: App): Handlers<typeof recallCalls> => ({});
