import type { z } from 'zod';
import { Failure } from './failure.ts';

/** Validates input from outside. The failure names the field, and never quotes its value. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const tooLong =
    issue?.code === 'custom'
      ? issue.params?.tooLong
      : issue?.code === 'too_big' && ['string', 'array'].includes(issue.origin);
  const field = issue?.path.join('.') || 'The input';
  throw new Failure(
    tooLong ? 'too_long' : 'invalid',
    `${field}${issue?.code === 'custom' ? '' : ':'} ${issue?.message}`,
  );
}
