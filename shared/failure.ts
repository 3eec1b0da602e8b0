export type FailureCode =
  // The request
  | 'invalid'
  | 'too_long'
  | 'not_found'
  | 'unknown_call'
  // A rule said no, and nothing was written
  | 'refused'
  | 'screened'
  | 'duplicate'
  | 'stale'
  | 'not_allowed'
  | 'unsupported'
  | 'unconfirmed'
  | 'ambiguous'
  // A file or a peer
  | 'missing'
  | 'damaged'
  | 'foreign'
  | 'too_new'
  | 'read_only'
  | 'unreadable'
  | 'busy'
  | 'disk_full'
  | 'bad_config'
  | 'unreachable'
  // Our own side
  | 'cancelled'
  | 'interrupted'
  | 'internal';

export interface FailureData {
  code: FailureCode;
  /** For people: the cause and, where there is one, the remedy. */
  message: string;
  details?: Record<string, unknown>;
}

/** An expected failure. Anything else that is thrown is a bug. */
export class Failure extends Error {
  readonly code: FailureCode;
  readonly details: Record<string, unknown> | undefined;

  constructor(code: FailureCode, message: string, details?: Record<string, unknown>) {
    super(message);
    this.name = 'Failure';
    this.code = code;
    this.details = details;
  }
}

export const isFailure = (error: unknown, ...codes: FailureCode[]): error is Failure =>
  error instanceof Failure && (codes.length === 0 || codes.includes(error.code));

/** A refusal on a guess, which a person may overrule by asking again with `anyway`. */
export const isGuess = (error: unknown): error is Failure & { details: { guess: true } } =>
  isFailure(error) && error.details?.guess === true;

export function toFailureData(error: unknown): FailureData {
  if (error instanceof Failure) {
    return { code: error.code, message: error.message, ...(error.details && { details: error.details }) };
  }
  if (!(error instanceof Error)) return { code: 'internal', message: 'Unexpected fault.' };
  if (error.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  const systemCode = 'code' in error ? String(error.code) : undefined;
  if (systemCode === 'ENOSPC') return { code: 'disk_full', message: 'The disk is full.' };
  // A bug's message may quote memory text, so only its type leaves the process.
  return { code: 'internal', message: `Unexpected fault (${systemCode ?? error.name}).` };
}

/** How a result crosses a thread, a process or the network. */
export type Reply<T = unknown> = { ok: true; value: T } | { ok: false; error: FailureData };

export async function toReply<T>(work: () => T | Promise<T>): Promise<Reply<T>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: toFailureData(error) };
  }
}

export function fromReply<T>(reply: Reply<T>): T {
  if (reply.ok) return reply.value;
  throw new Failure(reply.error.code, reply.error.message, reply.error.details);
}
