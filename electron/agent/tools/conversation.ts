import type { Tool } from '../tool.ts';

export const conversationTools: Tool[] = [];
