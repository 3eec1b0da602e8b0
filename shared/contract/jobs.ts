import type { Progress } from '../jobs.ts';
import { call, name } from './call.ts';

export const jobCalls = {
  'jobs.cancel': call({ job: name }).returns<null>(),
};

export type JobEvent = { type: 'jobs.progress'; job: string } & Progress;
