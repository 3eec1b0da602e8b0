import { createHmac, randomBytes } from 'node:crypto';
import type { ForgetPreview, ForgetReceipt } from '../../../shared/contract/forget.ts';
import { Failure, isFailure } from '../../../shared/failure.ts';
import { runTask, type Work } from '../../isolate/run-task.ts';
import { type ForgottenFact, planForget, type ScrubState, scrubPending } from '../../store/index.ts';
import { detailOf } from '../detail.ts';
import type { Memory } from '../memory.ts';
import { type Erased, type EraseInput, eraseAndScrub, planDigest } from './erase.ts';
import type { EraseTask } from './erase-store.task.ts';
import { noteForgotten } from './ledger.ts';
import type { Scan } from './scan.ts';
import { noteScrubDebt, owesScrub } from './scrub-debts.ts';

const MEGABYTE = 1024 * 1024;
/** A larger file is rewritten in a process of its own, which keeps the window answering and our RAM low. */
const IN_PROCESS_BYTES = 8 * MEGABYTE;
/** From here on, the rewrite nears the 10 s after which the agent gives up on a write. */
const LARGE_BYTES = 500 * MEGABYTE;
/** SQLite's waiters look at the lock again every 100 ms. */
const PAUSE_MS = 250;

const tokenKey = randomBytes(32);

export interface Outcome {
  receipt: ForgetReceipt;
  /** One for each id that was asked for. */
  facts: ForgottenFact[];
}

/** Forgets facts in one store, and sees to it that their bytes go. */
export class Forgetting {
  readonly #memory: Memory;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(memory: Memory) {
    this.#memory = memory;
    const { store, state } = memory;
    if (state && !store.layout.has('meta')) store.scrubOwed = owesScrub(state, store.path);
  }

  get scrubPending(): boolean {
    return scrubPending(this.#memory.store);
  }

  preview(factIds: number[]): ForgetPreview {
    const { store, profiles, bytes } = this.#memory;
    return store.read(() => {
      const plan = planForget(store, factIds);
      return {
        facts: plan.facts.map((history) => detailOf(store, history)),
        entities: plan.entities.map(({ name }) => name),
        profiles: profiles.map(({ name }) => name),
        large: bytes > LARGE_BYTES,
        token: this.#sign(factIds, planDigest(plan)),
      };
    });
  }

  /** Forgets exactly what a preview showed. */
  async commit(factIds: number[], token: string, work?: Work): Promise<Outcome> {
    const [expect = ''] = token.split('.');
    if (token !== this.#sign(factIds, expect)) {
      throw new Failure('unconfirmed', 'Forgetting needs the token from a preview of these same facts.');
    }
    return this.#forget({ factIds, expect }, work);
  }

  /** For a caller that has its own guard, such as the command's `--yes`. */
  forget(factIds: number[], work?: Work): Promise<Outcome> {
    return this.#forget({ factIds }, work);
  }

  /** Finishes a pending scrub, if there is one and nothing is in its way. */
  async scrub(): Promise<ScrubState> {
    if (!this.scrubPending) return 'done';
    const { store } = this.#memory;
    // Behind a long read the rewrite cannot finish, and this finds that out without starting a process.
    store.assertWritable();
    if (!store.emptyLog()) return 'pending';
    return (await this.#erase({ factIds: [] })).scrub;
  }

  /** Resolves when no erasing is under way. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  async #forget(input: EraseInput, work: Work = {}): Promise<Outcome> {
    work.signal?.throwIfAborted();
    // Once begun it runs to the end: a forget that is half done helps nobody.
    const uncancellable = { progress: work.progress };
    const { forgotten, scrub } = await this.#erase(input, uncancellable);
    const { facts, factIds, versions, entities, texts } = forgotten;
    const { state, store } = this.#memory;
    if (state && texts.length > 0) noteForgotten(state, store, texts);
    const scan = await this.#scan(texts, uncancellable);
    return { facts, receipt: { factIds, versions, entities: entities.length, scrub, ...scan } };
  }

  async #scan(texts: string[], work: Work): Promise<Scan> {
    const { path } = this.#memory.store;
    const unchecked = (note: string): Scan => ({ files: [{ path, state: 'unchecked', note }], stillIn: [] });
    if (texts.length === 0) return unchecked('It was forgotten before, so there is no text to look for.');
    try {
      return await runTask<Scan>('scan-store', { path, texts }, work);
    } catch (error) {
      if (!isFailure(error)) throw error;
      return unchecked(`The check could not run. ${error.message}`);
    }
  }

  #erase(input: EraseInput, work?: Work): Promise<Erased> {
    const result = this.#queue.then(() => this.#eraseNow(input, work));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #eraseNow(input: EraseInput, work?: Work): Promise<Erased> {
    const memory = this.#memory;
    const { store, state } = memory;
    store.assertWritable();
    const unmarked = !store.layout.has('meta');
    // Noted beforehand, so that being killed between the delete and the rewrite does not lose the debt.
    if (state && unmarked) noteScrubDebt(state, store.path, true);
    try {
      const erased = await (memory.bytes > IN_PROCESS_BYTES
        ? this.#eraseApart(input, work)
        : eraseAndScrub(store, input, work));
      store.scrubOwed = unmarked && erased.scrub === 'pending';
      if (state && unmarked) noteScrubDebt(state, store.path, store.scrubOwed);
      return erased;
    } finally {
      await memory.afterErase();
    }
  }

  #eraseApart(input: EraseInput, work?: Work): Promise<Erased> {
    const { path, timezone, defaultTrust, hrrDim, lockWaitMs, now, scrubOwed } = this.#memory.store;
    const options = { timezone, defaultTrust, hrrDim, lockWaitMs };
    const task: EraseTask = { ...input, pauseMs: PAUSE_MS, path, options, now: now().getTime(), scrubOwed };
    return runTask('erase-store', task, work);
  }

  #sign(factIds: number[], digest: string): string {
    const signed = JSON.stringify([
      this.#memory.store.path,
      [...new Set(factIds)].sort((a, b) => a - b),
      digest,
    ]);
    return `${digest}.${createHmac('sha256', tokenKey).update(signed).digest('hex')}`;
  }
}
