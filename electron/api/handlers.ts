import type { z } from 'zod';
import type { Calls, ResultOf } from '../../shared/contract/call.ts';

/** One function for each call of a feature. Its input has been validated; it throws a Failure to refuse. */
export type Handlers<C extends Calls> = {
  [Name in keyof C]: (input: z.output<C[Name]['input']>) => ResultOf<C[Name]> | Promise<ResultOf<C[Name]>>;
};
