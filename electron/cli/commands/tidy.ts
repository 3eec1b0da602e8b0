import type { Register } from '../context.ts';

export const registerTidy: Register = () => {};
