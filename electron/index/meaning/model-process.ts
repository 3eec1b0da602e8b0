import { Failure, fromReply, isFailure, type Reply } from '../../../shared/failure.ts';
import { keepingAlive } from '../../platform/keep-alive.ts';
import { startTask, type TaskProcess } from '../../platform/run-task.ts';
import type { ModelFiles } from './model-files.ts';
import type { Models, ModelWork } from './models.ts';

/** `silentMs` is many times what loading both models and reading one request take. */
const TIMES = { idleMs: 120_000, silentMs: 120_000 };
/** Longer lists go in turns, between which they can be cancelled. */
const TEXTS_A_REQUEST = 16;

export interface ModelRequest {
  id: number;
  files: ModelFiles;
  /** With one the texts are reranked, and without one embedded. */
  query: string | undefined;
  texts: string[];
  background: boolean;
}

interface Running {
  task: TaskProcess;
  waiting: Map<number, (reply: Reply) => void>;
  /** Ends a process that owes an answer and gives none. It then counts as crashed. */
  silence: NodeJS.Timeout;
}

const STOPPED: Reply = {
  ok: false,
  error: { code: 'interrupted', message: "The models' process stopped before it answered." },
};

/** The models in a process of their own, which starts on need and ends when idle. */
export class ModelProcess implements Models {
  /** Why a model last failed to load. */
  problem: string | null = null;
  readonly #files: ModelFiles;
  readonly #times: typeof TIMES;
  /** It takes new requests. Any other in `#alive` is only finishing its own. */
  #current: Running | undefined;
  readonly #alive = new Set<Running>();
  #idle: NodeJS.Timeout | undefined;
  #lastId = 0;
  #closed = false;

  constructor(files: ModelFiles, times: Partial<typeof TIMES> = {}) {
    this.#files = files;
    this.#times = { ...TIMES, ...times };
  }

  embed(texts: string[], work: ModelWork = {}): Promise<Float32Array[]> {
    return this.#each(undefined, texts, work);
  }

  rerank(query: string, texts: string[], work: ModelWork = {}): Promise<number[]> {
    return this.#each(query, texts, work);
  }

  /** Only the end of a process is sure to free every copy that its heap and the runtime's buffers hold. */
  forget(): void {
    const running = this.#current;
    this.#current = undefined;
    if (running?.waiting.size === 0) running.task.kill();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#idle);
    for (const running of this.#alive) {
      running.task.kill();
      this.#ended(running);
    }
  }

  async #each<T>(query: string | undefined, texts: string[], work: ModelWork): Promise<T[]> {
    const { signal, progress, background = false } = work;
    const answers: T[] = [];
    while (answers.length < texts.length) {
      signal?.throwIfAborted();
      const some = texts.slice(answers.length, answers.length + TEXTS_A_REQUEST);
      const ask = (): Promise<T[]> => this.#ask({ query, texts: some, background });
      // A crash is tried once more, in a new process.
      const asked = ask().catch((error) => (isFailure(error, 'interrupted') ? ask() : Promise.reject(error)));
      answers.push(...(await (background ? asked : keepingAlive(asked))));
      progress?.({ label: 'Reading for meaning', done: answers.length, total: texts.length });
    }
    return answers;
  }

  async #ask<T>(asked: Omit<ModelRequest, 'id' | 'files'>): Promise<T> {
    if (this.#closed) throw new Failure('interrupted', 'The models were turned off.');
    const request: ModelRequest = { ...asked, id: ++this.#lastId, files: this.#files };
    clearTimeout(this.#idle);
    if (this.#current) this.#current.task.send(request);
    else this.#current = this.#start(request);
    const running = this.#current;
    if (running.waiting.size === 0) running.silence.refresh();
    const reply = await new Promise<Reply>((resolve) => running.waiting.set(request.id, resolve));
    running.silence.refresh();
    running.waiting.delete(request.id);
    if (!reply.ok && ['damaged', 'unsupported'].includes(reply.error.code))
      this.problem = reply.error.message;
    // What failed to load is then read afresh by the next process.
    if (!reply.ok && running === this.#current) this.#current = undefined;
    if (running.waiting.size === 0) {
      if (running !== this.#current) running.task.kill();
      else this.#idle = setTimeout(() => this.forget(), this.#times.idleMs).unref();
    }
    return fromReply(reply) as T;
  }

  #start(first: ModelRequest): Running {
    const running: Running = {
      waiting: new Map(),
      silence: setTimeout(
        () => running.waiting.size > 0 && running.task.kill(),
        this.#times.silentMs,
      ).unref(),
      task: startTask('models', first, {
        message: (message) => 'reply' in message && running.waiting.get(message.id ?? 0)?.(message.reply),
        exit: () => this.#ended(running),
      }),
    };
    running.task.unref?.();
    this.#alive.add(running);
    return running;
  }

  #ended(running: Running): void {
    this.#alive.delete(running);
    clearTimeout(running.silence);
    if (running === this.#current) this.#current = undefined;
    for (const resolve of running.waiting.values()) resolve(STOPPED);
  }
}
