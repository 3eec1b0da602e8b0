import type { Register } from '../context.ts';

export const registerTransfer: Register = () => {};
