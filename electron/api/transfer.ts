import type { transferCalls } from '../../shared/contract/transfer.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const transferHandlers = (_app: App): Handlers<typeof transferCalls> => ({});
