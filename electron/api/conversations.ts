import type { conversationCalls } from '../../shared/contract/conversations.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const conversationHandlers = (_app: App): Handlers<typeof conversationCalls> => ({});
