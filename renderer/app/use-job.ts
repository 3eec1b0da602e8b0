import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import type { CallName, Input, Result } from '../../shared/contract/index.ts';
import type { JobEvent } from '../../shared/contract/jobs.ts';
import type { Failure } from '../../shared/failure.ts';
import { fromReply, isFailure, toReply } from '../../shared/failure.ts';
import type { Progress } from '../../shared/jobs.ts';
import { call, useApi, useAppEvent } from './api.ts';

interface Action<Args extends unknown[], Value> {
  /** Never throws: a failure gives undefined and sets `error`. */
  run(...args: Args): Promise<Value | undefined>;
  isPending: boolean;
  error: Failure | null;
  data: Value | undefined;
  reset(): void;
}

/** A mutation that the user set off. A second press while it runs is ignored, and a cancel is no error. */
export function useAction<Args extends unknown[], Value>(
  work: (...args: Args) => Promise<Value>,
): Action<Args, Value> {
  const { mutateAsync, isPending, error, data, reset } = useMutation({
    mutationFn: (run: () => Promise<Value>) => run(),
  });
  // Not `isPending`, which is a render behind.
  const running = useRef(false);

  async function run(...args: Args): Promise<Value | undefined> {
    if (running.current) return undefined;
    running.current = true;
    const value = await mutateAsync(() => toReply(() => work(...args)).then(fromReply)).catch(
      () => undefined,
    );
    running.current = false;
    return value;
  }

  return {
    run,
    isPending,
    data,
    reset,
    error: isFailure(error) && error.code !== 'cancelled' ? error : null,
  };
}

/** How far a job has come, also one that began earlier. Null until it first reports. */
export function useProgress(job: string): Progress | null {
  const [latest, setLatest] = useState<JobEvent | null>(null);
  useAppEvent('jobs.progress', (event) => event.job === job && setLatest(event));
  const before = useApi('jobs.latest', { job }, { keepPrevious: false });
  if (latest?.job === job) return latest;
  return (before.isFetchedAfterMount && before.data) || null;
}

export const cancelJob = (job: string): void => void call('jobs.cancel', { job }).catch(() => undefined);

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
  return { ...action, progress, cancel: () => cancelJob(job.current) };
}
