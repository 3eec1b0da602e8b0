import type { Register } from '../context.ts';

export const registerAgent: Register = () => {};
