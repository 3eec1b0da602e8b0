import type { noteCalls } from '../../shared/contract/notes.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const noteHandlers = (_app: App): Handlers<typeof noteCalls> => ({});
