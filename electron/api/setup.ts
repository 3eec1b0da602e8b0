import type { setupCalls } from '../../shared/contract/setup.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const setupHandlers = (_app: App): Handlers<typeof setupCalls> => ({});
