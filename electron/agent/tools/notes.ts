import type { Tool } from '../tool.ts';

export const notesTools: Tool[] = [];
