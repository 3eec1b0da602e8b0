import type { entityCalls } from '../../shared/contract/entities.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const entityHandlers = (_app: App): Handlers<typeof entityCalls> => ({});
