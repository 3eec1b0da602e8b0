import type { Tool } from '../tool.ts';

export const recallTools: Tool[] = [];
