import { useRef, useState } from 'react';
import type { CallName, Input, Result } from '../../shared/contract/index.ts';
import { Failure, toFailureData } from '../../shared/failure.ts';
import type { Progress } from '../../shared/jobs.ts';
import { call, useAppEvent } from './api.ts';

interface Action<Args extends unknown[], Value> {
  /** Never throws: a failure gives undefined and sets `error`. */
  run(...args: Args): Promise<Value | undefined>;
  isPending: boolean;
  error: Failure | null;
  data: Value | undefined;
  reset(): void;
}

type Outcome<Value> = Pick<Action<[], Value>, 'isPending' | 'error' | 'data'>;

const IDLE = { isPending: false, error: null, data: undefined };

/** The pending and failed states of something that the user set off. A second press while it runs is ignored. */
export function useAction<Args extends unknown[], Value>(
  work: (...args: Args) => Promise<Value>,
): Action<Args, Value> {
  const [outcome, setOutcome] = useState<Outcome<Value>>(IDLE);
  const running = useRef(false);
  async function run(...args: Args): Promise<Value | undefined> {
    if (running.current) return undefined;
    running.current = true;
    setOutcome({ ...IDLE, isPending: true });
    try {
      const data = await work(...args);
      setOutcome({ ...IDLE, data });
      return data;
    } catch (error) {
      const { code, message, details } = toFailureData(error);
      setOutcome({ ...IDLE, error: code === 'cancelled' ? null : new Failure(code, message, details) });
      return undefined;
    } finally {
      running.current = false;
    }
  }
  return { ...outcome, run, reset: () => setOutcome(IDLE) };
}

interface Job<Name extends CallName> extends Action<[Input<Name>], Result<Name>> {
  progress: Progress | null;
  cancel(): void;
}

/** An action for a call that takes `job`, which it fills in. A cancelled job sets no error. */
export function useJob<Name extends CallName>(name: Name): Job<Name> {
  const job = useRef('');
  const [progress, setProgress] = useState<Progress | null>(null);
  useAppEvent('jobs.progress', (event) => event.job === job.current && setProgress(event));
  const action = useAction((input: Input<Name>) => {
    job.current = crypto.randomUUID();
    setProgress(null);
    return call(name, { ...input, job: job.current });
  });
  const cancel = (): void => void call('jobs.cancel', { job: job.current }).catch(() => undefined);
  return { ...action, progress, cancel };
}
