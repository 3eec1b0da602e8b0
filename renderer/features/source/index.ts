import type { Feature } from '../../app/index.ts';
import { SourceLink } from './source-link.tsx';

export const source: Feature = { SourceLink };
