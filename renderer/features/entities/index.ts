import type { Feature } from '../../app/index.ts';

export const entities: Feature = {};
