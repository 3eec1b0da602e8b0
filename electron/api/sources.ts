import type { sourceCalls } from '../../shared/contract/sources.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const sourceHandlers = (_app: App): Handlers<typeof sourceCalls> => ({});
