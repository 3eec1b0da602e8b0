import type { Progress } from '../jobs.ts';
import { call, name } from './call.ts';

export const jobCalls = {
  'jobs.cancel': call({ job: name }).returns<null>(),
  /** The last report, for a follower that came after it. Null before the first, and once the job is over. */
  'jobs.latest': call({ job: name }).returns<Progress | null>(),
};

export type JobEvent = { type: 'jobs.progress'; job: string } & Progress;
