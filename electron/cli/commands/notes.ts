import type { Register } from '../context.ts';

export const registerNotes: Register = () => {};
