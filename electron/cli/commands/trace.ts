import type { Register } from '../context.ts';

export const registerTrace: Register = () => {};
