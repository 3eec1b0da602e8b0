import { setImmediate } from 'node:timers/promises';
import { parseTimestamp } from '../../../shared/days.ts';
import type { Span } from '../../../shared/facts.ts';
import type { Progress } from '../../../shared/jobs.ts';
import type { Work } from '../../platform/jobs.ts';
import { keepingAlive } from '../../platform/keep-alive.ts';
import type { EntryRecord, Follower } from '../../sources/source.ts';
import { currentOf } from '../../sources/source.ts';
import { checksum } from '../../text/checksum.ts';
import { cosine, type Models } from './models.ts';
import { partsToEmbed } from './parts.ts';

const PARTS_A_TURN = 16;
/** About 25,000 characters. The rest of so long an entry is found by its words. */
const MOST_PARTS = 64;

export interface PartVector {
  span: Span;
  vector: Float32Array;
}

export interface Near {
  id: number;
  cosine: number;
  /** The entry's nearest part. */
  span: Span;
}

interface Waiting {
  id: number;
  sum: number;
  content: string;
  within: Span[] | undefined;
  recordedAt: number;
}

/** The vectors of current entries, in RAM only. They are made in the background, newest first. */
export class EntryVectors implements Follower {
  /** Grows whenever a vector comes or goes. */
  changes = 0;
  readonly #models: Models;
  readonly #made = new Map<number, { sum: number; parts: PartVector[] }>();
  readonly #waiting = new Map<number, Waiting>();
  /** The ids in `#waiting`, the newest last. Undefined when more have come. */
  #order: number[] | undefined;
  readonly #listeners = new Set<(progress: Progress) => void>();
  #making: Promise<void> | undefined;
  #started = false;
  #stopped = false;

  constructor(models: Models) {
    this.#models = models;
  }

  /** How many entries there are, with a vector or not. */
  get size(): number {
    return this.#made.size + this.#waiting.size;
  }

  get isComplete(): boolean {
    return this.#waiting.size === 0;
  }

  get progress(): Required<Progress> {
    return { label: 'Reading for meaning', done: this.#made.size, total: this.size };
  }

  /** Of the entries that have their vectors. */
  ids(): Iterable<number> {
    return this.#made.keys();
  }

  /** Undefined until they are made. They are wiped when the entry changes or goes, so do not keep them. */
  partsOf(id: number): PartVector[] | undefined {
    return this.#made.get(id)?.parts;
  }

  nearestPart(id: number, query: Float32Array): Near | undefined {
    let near: Near | undefined;
    for (const { span, vector } of this.partsOf(id) ?? []) {
      const value = cosine(query, vector);
      if (!near || value > near.cosine) near = { id, cosine: value, span };
    }
    return near;
  }

  /** The nearest first, of those that have their vectors. */
  nearest(query: Float32Array, limit: number, accepts?: (id: number) => boolean): Near[] {
    const best: Near[] = [];
    for (const id of this.#made.keys()) {
      const near = this.nearestPart(id, query);
      if (!near || near.cosine <= (best[limit - 1]?.cosine ?? -Infinity) || accepts?.(id) === false) continue;
      const place = best.findIndex((other) => other.cosine < near.cosine);
      best.splice(place < 0 ? best.length : place, 0, near);
      if (best.length > limit) best.pop();
    }
    return best;
  }

  update(id: number, record: EntryRecord | undefined): void {
    if (this.#stopped) return;
    const version = currentOf(record);
    const sum = version && checksum(version.content);
    const known = (this.#made.get(id) ?? this.#waiting.get(id))?.sum;
    if (sum === known) return;
    this.#drop(id);
    // A wording that is not even kept as history may have been erased, by whichever program.
    if (known !== undefined && !record?.versions.some(({ content }) => checksum(content) === known))
      this.#models.forget();
    if (!version || sum === undefined) return;
    const recordedAt = parseTimestamp(version.recordedAt).getTime() || 0;
    this.#waiting.set(id, { id, sum, content: version.content, within: record?.parts, recordedAt });
    this.#order = undefined;
    if (this.#started) this.start();
  }

  /** Begins to make the vectors, and from then on keeps up with changes. After a failure it tries again. */
  start(): void {
    this.#started = true;
    if (this.#making || this.isComplete) return;
    this.#making = this.#make();
    // Those who wait hear of it.
    this.#making.catch(() => {});
  }

  /** Resolves when every entry has its vectors. Cancelling ends the wait, and not the work. */
  async complete({ signal, progress }: Work = {}): Promise<void> {
    signal?.throwIfAborted();
    this.start();
    const making = this.#making;
    if (!making) return;
    const listener = (made: Progress): void => progress?.(made);
    let cancel = (): void => {};
    this.#listeners.add(listener);
    listener(this.progress);
    await keepingAlive(
      new Promise((resolve, reject) => {
        cancel = () => reject(signal?.reason);
        signal?.addEventListener('abort', cancel, { once: true });
        making.then(resolve, reject);
      }),
    ).finally(() => {
      this.#listeners.delete(listener);
      signal?.removeEventListener('abort', cancel);
    });
  }

  /** Drops everything, for good. */
  stop(): void {
    this.#stopped = true;
    this.#waiting.clear();
    for (const id of this.#made.keys()) this.#drop(id);
  }

  #drop(id: number): void {
    this.#waiting.delete(id);
    // A vector can be turned back into its text.
    for (const { vector } of this.partsOf(id) ?? []) vector.fill(0);
    if (this.#made.delete(id)) this.changes++;
  }

  async #make(): Promise<void> {
    try {
      // Lets the rest of a batch of changes in first.
      await setImmediate();
      while (!this.isComplete) {
        await this.#embed(this.#nextTurn());
        for (const listener of this.#listeners) listener(this.progress);
      }
    } finally {
      this.#making = undefined;
      this.#order = undefined;
    }
  }

  /** Spans are cut here and not on arrival, which would slow the first pass over a large store. */
  #nextTurn(): { entry: Waiting; spans: Span[] }[] {
    this.#order ??= [...this.#waiting.values()]
      .sort((a, b) => a.recordedAt - b.recordedAt || a.id - b.id)
      .map(({ id }) => id);
    const turn: { entry: Waiting; spans: Span[] }[] = [];
    for (let parts = 0; parts < PARTS_A_TURN && this.#order.length > 0; ) {
      const entry = this.#waiting.get(this.#order.pop() as number);
      if (!entry) continue;
      const spans = partsToEmbed(entry.content, entry.within).slice(0, MOST_PARTS);
      turn.push({ entry, spans });
      parts += spans.length;
    }
    return turn;
  }

  async #embed(turn: { entry: Waiting; spans: Span[] }[]): Promise<void> {
    const texts = turn.flatMap(({ entry, spans }) =>
      spans.map(({ start, end }) => entry.content.slice(start, end)),
    );
    const received = await this.#models.embed(texts, { background: true });
    // Copies, since those from another process are views of a whole message.
    const vectors = received.map((vector) => vector.slice());
    for (const vector of received) vector.fill(0);
    for (const { entry, spans } of turn) {
      const parts = spans.map((span) => ({ span, vector: vectors.shift() as Float32Array }));
      if (this.#waiting.get(entry.id) !== entry) {
        // It changed or went meanwhile, perhaps while a process that began after `forget` read it.
        for (const { vector } of parts) vector.fill(0);
        this.#models.forget();
        continue;
      }
      this.#waiting.delete(entry.id);
      this.#made.set(entry.id, { sum: entry.sum, parts });
      this.changes++;
    }
  }
}
