import type { Register } from '../context.ts';

export const registerConversations: Register = () => {};
