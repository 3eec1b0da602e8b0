import type { Feature } from '../../app/index.ts';
import { Forget } from './forget-flow.tsx';

export const forget: Feature = { Overlay: Forget };
