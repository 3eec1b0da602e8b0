import type { JobEvent } from '../../shared/contract/jobs.ts';
import type { Progress } from '../../shared/jobs.ts';

/** What long work is given: a way to be cancelled and a way to report. */
export interface Work {
  signal?: AbortSignal;
  progress?: (progress: Progress) => void;
}

interface Running {
  job: string;
  latest?: Progress;
}

/** Long work, which its caller follows and cancels by an id of their own choosing. */
export class Jobs {
  readonly #running = new Map<AbortController, Running>();
  readonly #emit: (event: JobEvent) => void;

  constructor(emit: (event: JobEvent) => void) {
    this.#emit = emit;
  }

  async run<T>(job: string | undefined, run: (work: Work) => Promise<T>): Promise<T> {
    if (!job) return run({});
    const controller = new AbortController();
    const running: Running = { job };
    this.#running.set(controller, running);
    try {
      return await run({
        signal: controller.signal,
        progress: (progress) => {
          running.latest = progress;
          this.#emit({ type: 'jobs.progress', job, ...progress });
        },
      });
    } finally {
      this.#running.delete(controller);
    }
  }

  latest(job: string): Progress | null {
    return (
      [...this.#running.values()].find((running) => running.job === job && running.latest)?.latest ?? null
    );
  }

  /** Without an id, every job. */
  cancel(job?: string): void {
    for (const [controller, { job: id }] of this.#running) if ((job ?? id) === id) controller.abort();
  }
}

/** Work that several jobs wait for, such as building an index. It is cancelled when the last of them is. */
export class SharedWork {
  readonly #controller = new AbortController();
  readonly #waiting = new Set<Work>();
  readonly #done: Promise<void>;
  /** It has failed or was cancelled. */
  stopped = false;

  constructor(run: (work: Work) => Promise<void>) {
    const progress = (made: Progress): void => {
      for (const work of this.#waiting) work.progress?.(made);
    };
    this.#done = run({ signal: this.#controller.signal, progress });
    this.#done.catch(() => {
      this.stopped = true;
    });
  }

  join({ signal, progress }: Work): Promise<void> {
    const waiter = { progress };
    this.#waiting.add(waiter);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiting.delete(waiter);
        this.stopped ||= this.#waiting.size === 0;
        if (this.stopped) this.#controller.abort();
        reject(signal?.reason);
      };
      if (signal?.aborted) return leave();
      signal?.addEventListener('abort', leave, { once: true });
      this.#done.then(resolve, reject).finally(() => signal?.removeEventListener('abort', leave));
    });
  }
}
