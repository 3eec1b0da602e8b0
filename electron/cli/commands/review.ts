import type { Register } from '../context.ts';

export const registerReview: Register = () => {};
