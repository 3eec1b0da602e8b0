import type { Fact } from '../../shared/facts.ts';
import { readFact } from '../store/index.ts';
import { matchInFile } from './listing/stopgap.ts';
import type { Memory } from './memory.ts';
import { weightOf } from './text-indexes.ts';

export interface SearchFilters {
  /** Absent for all matches. */
  limit?: number | undefined;
  category?: string | undefined;
  minTrust?: number | undefined;
}

export interface Found {
  fact: Fact;
  /** Relevance times trust and decay. */
  score: number;
}

/** Current facts, best first. */
export async function searchFacts(
  memory: Memory,
  query: string,
  filters: SearchFilters = {},
): Promise<Found[]> {
  const { limit, category, minTrust = 0 } = filters;
  const present = await memory.current(memory.present);
  const { store, settings } = memory;
  const now = store.now().getTime();
  const hits = present.index.search(query, {
    limit,
    accept(factId) {
      const standing = present.standing(factId);
      return (
        standing !== undefined && standing.trust >= minTrust && (!category || standing.category === category)
      );
    },
    boost(factId) {
      const standing = present.standing(factId);
      return standing ? weightOf(standing, settings.decayHalfLife, now) : 0;
    },
  });
  return store.read(() =>
    hits.flatMap(({ id, score }) => {
      const fact = readFact(store, id);
      return fact ? [{ fact, score }] : [];
    }),
  );
}

/** Current facts that share words with a text. It does not build a large store's index just for this. */
export async function factsLike(memory: Memory, text: string, limit: number): Promise<Fact[]> {
  if (memory.present.ready || !memory.isLarge)
    return (await searchFacts(memory, text, { limit })).map(({ fact }) => fact);
  return matchInFile(memory.store, text, { typing: false, limit }).flatMap(
    (id) => readFact(memory.store, id) ?? [],
  );
}
