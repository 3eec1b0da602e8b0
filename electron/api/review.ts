import type { reviewCalls } from '../../shared/contract/review.ts';
import type { App } from './app.ts';
import type { Handlers } from './handlers.ts';

export const reviewHandlers = (_app: App): Handlers<typeof reviewCalls> => ({});
