import type { Store, Tx } from './store/index.ts';
import { countRecalls } from './store/index.ts';

const FLUSH_AT = 25;
/** A count is not worth making anyone wait for the lock. */
const PATIENCE_MS = 100;

interface Writer {
  store: Store;
  write(work: (tx: Tx) => unknown, signal: AbortSignal): Promise<unknown>;
}

/** How often facts were recalled, gathered here and written now and then. */
export class RecallCounts {
  readonly #writer: Writer;
  #pending: number[] = [];

  constructor(writer: Writer) {
    this.#writer = writer;
  }

  async add(factIds: number[]): Promise<void> {
    if (this.#writer.store.readOnly) return;
    this.#pending.push(...factIds);
    if (this.#pending.length >= FLUSH_AT) await this.flush();
  }

  /** Never fails: counts that cannot be written now wait for the next time. */
  async flush(): Promise<void> {
    const factIds = this.#pending.splice(0);
    if (factIds.length === 0) return;
    const counts = factIds.map((factId): [number, number] => [factId, 1]);
    try {
      await this.#writer.write((tx) => countRecalls(tx, counts), AbortSignal.timeout(PATIENCE_MS));
    } catch {
      this.#pending = factIds.concat(this.#pending);
    }
  }
}
