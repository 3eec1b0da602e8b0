import type { Feature } from '../../app/index.ts';

export const setup: Feature = {};
