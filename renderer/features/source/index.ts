import type { Feature } from '../../app/index.ts';

export const source: Feature = {};
