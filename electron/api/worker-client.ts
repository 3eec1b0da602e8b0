import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { AppEvent } from '../../shared/contract/index.ts';
import { toFailureData } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { EngineOptions } from '../engine/engine.ts';
import { packageRoot } from '../platform/package-root.ts';
import type { Launcher, TaskProcess } from '../platform/run-task.ts';
import { type Answer, type FromWorker, refusal, type ToWorker, type WorkerData } from './worker-messages.ts';

const MAX_RESTARTS = 5;
const RESTART_WINDOW_MS = 60_000;
const CLOSE_WAIT_MS = 5_000;
/** Left to itself, V8 keeps a young heap of 100 MB, and one that may reach 2 GB quadruples between collections. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 2_000 };

export const TOO_LARGE = refusal(
  'too_long',
  `The request is over the limit of ${LIMITS.requestBytes / 1024 / 1024} MiB.`,
);
const INTERRUPTED = refusal(
  'interrupted',
  'The memory engine stopped before it answered. If this was an edit, check whether it was saved.',
);
const GIVEN_UP = refusal('interrupted', 'The memory engine keeps stopping. Quit and start Palimpsest again.');

export interface WorkerHost {
  /** Starts tasks on the worker's behalf. Without it, the worker forks them. */
  launcher?: Launcher;
  script?: string;
}

/** The API in its own thread. Calls fail rather than hang when the thread dies, and it is started again. */
export class ApiWorker {
  readonly #options: EngineOptions;
  readonly #host: WorkerHost;
  readonly #pending = new Map<number, (answer: Answer) => void>();
  readonly #listeners = new Set<(event: AppEvent) => void>();
  readonly #tasks = new Map<number, TaskProcess>();
  #worker: Worker | undefined;
  #deaths: number[] = [];
  #lastId = 0;
  #closing: Promise<void> | undefined;

  constructor(options: EngineOptions, host: WorkerHost = {}) {
    this.#options = options;
    this.#host = host;
    this.#start();
  }

  /** `json` is the input as JSON text. It never rejects. */
  async call(name: string, json: string): Promise<Answer> {
    if (Buffer.byteLength(json) > LIMITS.requestBytes) return TOO_LARGE;
    const worker = this.#worker;
    if (this.#closing) return INTERRUPTED;
    if (!worker) return GIVEN_UP;
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#pending.set(id, resolve);
      send(worker, { type: 'call', id, name, json });
    });
  }

  onEvent(listener: (event: AppEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Lets the worker close its files, and stops it by force if that takes too long. */
  close(): Promise<void> {
    this.#closing ??= new Promise((resolve) => {
      const worker = this.#worker;
      if (!worker) return resolve();
      const timer = setTimeout(() => void worker.terminate(), CLOSE_WAIT_MS);
      worker.once('exit', () => {
        clearTimeout(timer);
        resolve();
      });
      send(worker, { type: 'close' });
    });
    return this.#closing;
  }

  #start(): void {
    const workerData: WorkerData = { options: this.#options, hostLaunchesTasks: !!this.#host.launcher };
    const worker = new Worker(this.#host.script ?? join(packageRoot, 'dist', 'worker.cjs'), {
      workerData,
      resourceLimits: RESOURCE_LIMITS,
    });
    worker.on('message', (message: FromWorker) => this.#receive(worker, message));
    // Not the error itself: its message may quote memory text.
    worker.on('error', (error) => console.error(`palimpsest: engine: ${toFailureData(error).message}`));
    worker.once('exit', () => this.#stopped());
    this.#worker = worker;
  }

  #receive(worker: Worker, message: FromWorker): void {
    if (message.type === 'answer') {
      this.#pending.get(message.id)?.(message.answer);
      this.#pending.delete(message.id);
    } else if (message.type === 'event') this.#emit(message.event);
    else if (message.type === 'task-start') this.#startTask(worker, message);
    else if (message.type === 'task-input') this.#tasks.get(message.task)?.send(message.input);
    else this.#tasks.get(message.task)?.kill();
  }

  #startTask(worker: Worker, { task, script, input }: FromWorker & { type: 'task-start' }): void {
    const started = this.#host.launcher?.(script, input, {
      message: (message) => send(worker, { type: 'task-message', task, message }),
      exit: () => {
        // A later worker numbers its tasks from 1 again.
        if (worker === this.#worker) this.#tasks.delete(task);
        send(worker, { type: 'task-exit', task });
      },
    });
    if (started) this.#tasks.set(task, started);
  }

  #stopped(): void {
    this.#worker = undefined;
    for (const task of this.#tasks.values()) task.kill();
    this.#tasks.clear();
    for (const resolve of this.#pending.values()) resolve(INTERRUPTED);
    this.#pending.clear();
    if (this.#closing) return;

    const now = performance.now();
    this.#deaths = [...this.#deaths.filter((time) => now - time < RESTART_WINDOW_MS), now];
    if (this.#deaths.length <= MAX_RESTARTS) this.#start();
    // Also when giving up: the window then asks again, and shows the failure in place of old data.
    this.#emit({ type: 'api.restarted' });
  }

  #emit(event: AppEvent): void {
    for (const listener of this.#listeners) listener(event);
  }
}

const send = (worker: Worker, message: ToWorker): void => worker.postMessage(message);
