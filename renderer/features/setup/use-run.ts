import { useEffect, useRef, useState } from 'react';
import type { Running, StepOutcome } from '../../../shared/setup.ts';
import { call, cancelJob, refresh, useAction, useAppEvent } from '../../app/index.ts';

const MOST_OUTPUT = 100_000;

type Request = { profiles: string[]; consent: string };
type Run = ReturnType<typeof useAction<[Request | null], StepOutcome[]>> & { output: string; cancel(): void };

/** A run of Hermes's installer: one that the user starts, or `found`, which was under way when the page loaded. */
export function useRun(found: Running | null): Run {
  const job = useRef(found?.job ?? '');
  const [output, setOutput] = useState(found?.output ?? '');
  useAppEvent('setup.output', ({ text }) => setOutput((before) => (before + text).slice(-MOST_OUTPUT)));
  const action = useAction(async (request: Request | null) => {
    if (request) {
      job.current = crypto.randomUUID();
      setOutput('');
    }
    const outcomes = request ? call('setup.run', { ...request, job: job.current }) : call('setup.follow', {});
    // The outcome is shown beside the new state, never the old.
    return outcomes.finally(() => refresh('setup.overview'));
  });
  useEffect(() => void (found && action.run(null)), [found]);
  return { ...action, output, cancel: () => cancelJob(job.current) };
}
