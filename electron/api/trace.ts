import type { traceCalls } from '../../shared/contract/trace.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const traceHandlers = (_app: App): Handlers<typeof traceCalls> => ({});
