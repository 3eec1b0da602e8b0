import type { Fact } from '../../../shared/facts.ts';
import { linkedEntities, readFact, type Store } from '../../sources/facts/store/index.ts';
import type { Answer } from '../tool.ts';
import { reading } from './action.ts';
import { nextPage, rangeOf, sliceOf } from './arguments.ts';
import { NO_HITS } from './finding.ts';
import { factJson, rounded } from './rows.ts';

function sharedNames(store: Store, a: Fact, b: Fact): Answer {
  const [ours = [], theirs = []] = [a, b].map(({ factId }) =>
    linkedEntities(store, factId).map(({ name }) => name),
  );
  const shared = ours.filter((name) => theirs.includes(name));
  const all = new Set([...ours, ...theirs]);
  return { shared_entities: shared, entity_overlap: rounded(shared.length / (all.size || 1)) };
}

/** The pairs that the review inbox would show as conflicts, the closest in wording first. */
export const contradict = reading(NO_HITS, async (memory, args) => {
  const { findConflicts } = await import('../../engine/review/groups.ts');
  const conflicts = (await findConflicts(memory)).sort((a, b) => b.overlap - a.overlap);
  const { store, withholds } = memory.facts;
  const passes = (fact: Fact | undefined): fact is Fact =>
    fact !== undefined &&
    fact.trust >= (args.min_trust ?? 0) &&
    (!args.category || fact.category === args.category);
  return store.read(() => {
    const pairs = conflicts.flatMap(({ facts, reason, overlap }) => {
      const [a, b] = facts.map(({ id }) => readFact(store, id));
      return passes(a) && passes(b) ? [{ a, b, reason, overlap }] : [];
    });
    const range = rangeOf(args);
    const results = sliceOf(pairs, range).map(({ a, b, reason, overlap }) => ({
      fact_a: factJson(store, a, withholds),
      fact_b: factJson(store, b, withholds),
      reason,
      ...sharedNames(store, a, b),
      content_similarity: rounded(overlap),
      // Each pair has passed the detector, so the score starts at a half and only orders them.
      contradiction_score: rounded((1 + overlap) / 2),
    }));
    return { results, count: results.length, total: pairs.length, ...nextPage(pairs.length, range) };
  });
});
