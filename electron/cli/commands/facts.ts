import type { Register } from '../context.ts';

export const registerFacts: Register = () => {};
