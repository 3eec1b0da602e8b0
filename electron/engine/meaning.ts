import { EntryVectors } from '../index/meaning/entry-vectors.ts';
import type { Models } from '../index/meaning/models.ts';
import type { Work } from '../platform/jobs.ts';
import { Derived } from './derived.ts';

/** At about 10 ms each. */
const MOST_AWAITED = 2_000;
/** A larger memory that lacks only this many, as after a write, is as good as ready. */
const FEW = 32;

interface Followed {
  /** It has only some of a large memory's entries. */
  readonly isPartial: boolean;
  current(derived: Derived<EntryVectors>, work?: Work): Promise<EntryVectors>;
}

/** The models, with the vectors of one memory's entries. Nothing is embedded until something asks. */
export class Meaning {
  readonly models: Models;
  readonly #memory: Followed;
  readonly #vectors: EntryVectors;
  readonly #derived = new Derived(() => this.#vectors);

  constructor(models: Models, memory: Followed) {
    this.models = models;
    this.#memory = memory;
    this.#vectors = new EntryVectors(models);
  }

  /** Those that are made so far; the rest follow in the background. None is of a text that has changed or gone. */
  async vectors(work?: Work): Promise<EntryVectors> {
    const vectors = await this.#memory.current(this.#derived, work);
    vectors.start();
    return vectors;
  }

  /**
   * For commands and tools: the vectors of every entry, waited for in a memory of up to 2,000.
   * In a larger one it is null until they are ready, and the caller reranks word matches instead.
   */
  async settled(work?: Work): Promise<EntryVectors | null> {
    if (this.#memory.isPartial) return null;
    const vectors = await this.vectors(work);
    if (vectors.size > MOST_AWAITED && vectors.size - vectors.progress.done > FEW) return null;
    await vectors.complete(work);
    return vectors;
  }

  stop(): void {
    this.#vectors.stop();
  }
}
