import type { Register } from '../context.ts';

export const registerStatus: Register = () => {};
