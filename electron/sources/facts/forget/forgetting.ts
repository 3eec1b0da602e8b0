import { statSync } from 'node:fs';
import type { ForgetReceipt } from '../../../../shared/contract/forget.ts';
import { isFailure } from '../../../../shared/failure.ts';
import type { Work } from '../../../platform/jobs.ts';
import { runTask } from '../../../platform/run-task.ts';
import type { State } from '../../../platform/state.ts';
import type { Ledger } from '../../forgotten.ts';
import type { Store } from '../store/index.ts';
import { type ScrubState, scrubPending } from '../store/index.ts';
import { type EraseInput, eraseAndScrub, type Scrubbed } from './erase.ts';
import type { EraseTask } from './erase-store.task.ts';
import type { Scan } from './scan.ts';
import { noteScrubDebt, owesScrub } from './scrub-debts.ts';

const MEGABYTE = 1024 * 1024;
/** A larger file is rewritten in a process of its own, which keeps the window answering and our RAM low. */
const IN_PROCESS_BYTES = 8 * MEGABYTE;
/** From here on, the rewrite nears the 10 s after which the agent gives up on a write. */
const LARGE_BYTES = 500 * MEGABYTE;
/** SQLite's waiters look at the lock again every 100 ms. */
const PAUSE_MS = 250;

export type FactReceipt = Omit<ForgetReceipt, 'refs' | 'copies'>;

interface Surroundings {
  state: State | undefined;
  ledger: Ledger | undefined;
  afterErase(): Promise<void>;
}

/** Forgets facts in one store, and sees to it that their bytes go. */
export class Forgetting {
  readonly #store: Store;
  readonly #around: Surroundings;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(store: Store, around: Surroundings) {
    this.#store = store;
    this.#around = around;
  }

  get scrubPending(): boolean {
    return scrubPending(this.#store) || this.owedOnRecord;
  }

  /** For a store that cannot hold the mark itself. Read afresh, as any of our processes may note a debt. */
  get owedOnRecord(): boolean {
    const { state } = this.#around;
    return state !== undefined && !this.#store.layout.has('meta') && owesScrub(state, this.#store.path);
  }

  /** Whether the rewrite may keep the agent waiting for nearly as long as it will wait. */
  get isSlow(): boolean {
    return this.#bytes > LARGE_BYTES;
  }

  get #bytes(): number {
    return statSync(this.#store.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** With `expect`, it fails as `stale` unless the plan still has that digest. */
  async forget(factIds: number[], work: Work = {}, expect?: string): Promise<FactReceipt> {
    work.signal?.throwIfAborted();
    // Once begun it runs to the end: a forget that is half done helps nobody.
    const uncancellable = { progress: work.progress };
    const { forgotten, scrub } = await this.#erase({ factIds, expect }, uncancellable);
    const { versions, entities, texts } = forgotten;
    this.#around.ledger?.add(texts, this.#store.now());
    const scan = await this.#scan(texts, uncancellable);
    return { factIds: forgotten.factIds, versions, entities: entities.length, scrub, ...scan };
  }

  /** Finishes a pending scrub, if there is one and nothing is in its way. */
  async scrub(): Promise<ScrubState> {
    if (!this.scrubPending) return 'done';
    const store = this.#store;
    // Behind a long read the rewrite cannot finish, and this finds that out without starting a process.
    store.assertWritable();
    if (!store.emptyLog()) return 'pending';
    return (await this.#erase({ factIds: [] })).scrub;
  }

  /** Resolves when no erasing is under way. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  async #scan(texts: string[], work: Work): Promise<Scan> {
    const { path } = this.#store;
    const unchecked = (note: string): Scan => ({ files: [{ path, state: 'unchecked', note }], stillIn: [] });
    if (texts.length === 0) return unchecked('It was forgotten before, so there is no text to look for.');
    try {
      return await runTask<Scan>('scan-store', { path, texts }, work);
    } catch (error) {
      if (!isFailure(error)) throw error;
      return unchecked(`The check could not run. ${error.message}`);
    }
  }

  #erase(input: EraseInput, work?: Work): Promise<Scrubbed> {
    const result = this.#queue.then(() => this.#eraseNow(input, work));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #eraseNow(input: EraseInput, work?: Work): Promise<Scrubbed> {
    const store = this.#store;
    const { state, afterErase } = this.#around;
    store.assertWritable();
    const unmarked = !store.layout.has('meta');
    store.scrubOwed ||= this.owedOnRecord;
    // Noted beforehand, so that being killed between the delete and the rewrite does not lose the debt.
    if (state && unmarked) noteScrubDebt(state, store.path, true);
    try {
      const erased = await (this.#bytes > IN_PROCESS_BYTES
        ? this.#eraseApart(input, work)
        : eraseAndScrub(store, input, work));
      store.scrubOwed = unmarked && erased.scrub === 'pending';
      if (state && unmarked) noteScrubDebt(state, store.path, store.scrubOwed);
      return erased;
    } catch (error) {
      // These are found before anything is deleted, so they leave no new debt.
      if (state && unmarked && isFailure(error, 'stale', 'not_found', 'busy'))
        noteScrubDebt(state, store.path, store.scrubOwed);
      throw error;
    } finally {
      await afterErase();
    }
  }

  #eraseApart(input: EraseInput, work?: Work): Promise<Scrubbed> {
    const { path, timezone, defaultTrust, hrrDim, lockWaitMs, now, scrubOwed } = this.#store;
    const options = { timezone, defaultTrust, hrrDim, lockWaitMs };
    const task: EraseTask = { ...input, pauseMs: PAUSE_MS, path, options, now: now().getTime(), scrubOwed };
    return runTask('erase-store', task, work);
  }
}
