import type { Register } from '../context.ts';

export const registerServe: Register = () => {};
