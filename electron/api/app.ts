import type { AppEvent } from '../../shared/contract/index.ts';
import type { Work } from '../isolate/run-task.ts';
import { State } from '../state/state.ts';

/** What the host was started with: the global options of the command line. */
export interface AppOptions {
  home?: string;
  profile?: string;
  db?: string;
  /** `PLATFORM:ID` */
  chat?: string;
  thread?: string;
}

/** What handlers share. */
export class App {
  readonly options: AppOptions;
  readonly state = new State();
  readonly emit: (event: AppEvent) => void;
  readonly #jobs = new Map<string, AbortController>();
  readonly #closers: (() => unknown)[] = [];

  constructor(options: AppOptions, emit: (event: AppEvent) => void = () => {}) {
    this.options = options;
    this.emit = emit;
  }

  /** Runs long work so that the caller can follow and cancel it by its `job` id. */
  async job<T>(job: string | undefined, run: (work: Work) => Promise<T>): Promise<T> {
    if (!job) return run({});
    const controller = new AbortController();
    this.#jobs.set(job, controller);
    try {
      return await run({
        signal: controller.signal,
        progress: (progress) => this.emit({ type: 'jobs.progress', job, ...progress }),
      });
    } finally {
      this.#jobs.delete(job);
    }
  }

  cancel(job: string): void {
    this.#jobs.get(job)?.abort();
  }

  onClose(closer: () => unknown): void {
    this.#closers.push(closer);
  }

  async close(): Promise<void> {
    for (const controller of this.#jobs.values()) controller.abort();
    for (const closer of this.#closers.splice(0).reverse()) await closer();
  }
}
