import type { Register } from '../context.ts';

export const registerOpen: Register = () => {};
