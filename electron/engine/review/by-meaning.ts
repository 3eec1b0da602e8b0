// Each entry's nearest by words and meaning together.

import type { EntryVectors, PartVector } from '../../index/meaning/entry-vectors.ts';
import { cosine } from '../../index/meaning/models.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import type { Memory } from '../memory.ts';
import { NEAREST, Nearest } from './nearest.ts';
import type { ByMeaning } from './related.ts';
import type { ReviewIndex } from './review-index.ts';

/** So many of the latest entries are searched by their vectors. Older ones bring only their neighbours by words. */
const SEARCHED = 1_000;
/** A long entry is compared by how it begins. */
const MOST_PARTS = 2;
/** The window waits for so many vectors, as after a write, and otherwise shows what words have found. */
const FEW = 32;

function closest(ours: PartVector[] = [], theirs: PartVector[] = []): number {
  let best = 0;
  for (let a = 0; a < Math.min(ours.length, MOST_PARTS); a++)
    for (let b = 0; b < Math.min(theirs.length, MOST_PARTS); b++)
      best = Math.max(best, cosine((ours[a] as PartVector).vector, (theirs[b] as PartVector).vector));
  return best;
}

class Blended {
  readonly nearest = new Nearest();
  isAwaited = false;
  /** The slots whose lists are filled. */
  readonly #done = new Set<number>();
  #passes = -1;

  /** One entry a step. */
  *settle(reviewed: ReviewIndex, vectors: EntryVectors): Generator<void> {
    const { terms, isShown, passes, nearest: byWords } = reviewed.pairs;
    const [nearest, done, { slots }] = [this.nearest, this.#done, terms];
    nearest.reserve(slots);
    if (passes !== this.#passes) {
      nearest.clear();
      done.clear();
      this.#passes = passes;
    }
    const gone = new Set([...done].filter((slot) => !isShown(slot)));
    for (const slot of [...gone, ...nearest.drop(gone)]) done.delete(slot);
    const partsAt = (slot: number): PartVector[] | undefined =>
      isShown(slot) ? vectors.partsOf(reviewed.idAt(slot)) : undefined;
    const searched = new Map<number, PartVector[]>();
    for (let slot = slots - 1; slot >= 0 && searched.size < SEARCHED; slot--) {
      const parts = partsAt(slot);
      if (parts) searched.set(slot, parts);
    }
    for (let slot = 0; slot < slots; slot++) {
      const parts = done.has(slot) ? undefined : partsAt(slot);
      if (!parts) continue;
      const byVector = (searched.has(slot) ? [...searched] : [])
        .map(([other, theirs]) => ({ other, likeness: closest(parts, theirs) }))
        .sort((a, b) => b.likeness - a.likeness)
        .slice(0, NEAREST + 1);
      const others = Array.from({ length: NEAREST }, (_, rank) => byWords.at(slot, rank));
      for (const other of new Set([...others, ...byVector.map(({ other }) => other)])) {
        const theirs = other === slot ? undefined : partsAt(other);
        if (theirs)
          nearest.meet(slot, other, (terms.likeness(slot, other).cosine + closest(parts, theirs)) / 2);
      }
      done.add(slot);
      yield;
    }
  }
}

const createBlended = (): Blended => new Blended();

/** Null if there are no models, or not yet the vectors. The inbox is announced again once they are made. */
export async function readyVectors(memory: Memory, work?: Work): Promise<EntryVectors | null> {
  const { meaning } = memory;
  if (!meaning) return null;
  const kept = memory.keep(createBlended);
  try {
    const vectors = await meaning.vectors(work);
    if (memory.isSnapshot || vectors.size - vectors.progress.done <= FEW) return await meaning.settled(work);
    if (kept.isAwaited) return null;
    kept.isAwaited = true;
    vectors
      .complete()
      .then(() => memory.announce())
      .catch(() => {})
      .finally(() => {
        kept.isAwaited = false;
      });
  } catch {
    // Review works without models, and Set-up says what is wrong with them.
    work?.signal?.throwIfAborted();
  }
  return null;
}

export async function neighboursByMeaning(
  memory: Memory,
  reviewed: ReviewIndex,
  vectors: EntryVectors,
  work?: Work,
): Promise<ByMeaning> {
  const kept = memory.keep(createBlended);
  const pause = yieldEvery(work?.signal);
  for (const _ of kept.settle(reviewed, vectors)) await pause();
  return {
    nearest: kept.nearest,
    cosine(a, b) {
      const [ours, theirs] = [a, b].map((slot) => vectors.partsOf(reviewed.idAt(slot)));
      return ours && theirs && closest(ours, theirs);
    },
  };
}
