import { Failure } from '../../../../shared/failure.ts';
import type { Entity } from './entities.ts';
import { erase, planErase } from './erase.ts';
import { reconcile } from './reconcile.ts';
import { type History, readHistory } from './records.ts';
import type { Tx } from './tx.ts';
import type { StoreReader } from './write-cache.ts';

export interface ForgetPlan {
  /** The chosen facts, then the copies merged into them. Those already forgotten are left out. */
  facts: History[];
  /** The entities that they name and that no other fact is linked to. */
  entities: Entity[];
}

export interface ForgottenFact {
  factId: number;
  /** Its own, without its copies'. */
  versions: number;
  /** It was forgotten before, so only the scrub is left to retry. */
  already: boolean;
  mergedCopies: number[];
  mergedInto: number | null;
}

export interface Forgotten {
  /** One for each id that was asked for. */
  facts: ForgottenFact[];
  /** All that were erased now, merged copies included. */
  factIds: number[];
  versions: number;
  /** The erased wordings and names, for checking the bytes afterwards. Never keep them. */
  texts: string[];
  entities: string[];
}

function historyOf(store: StoreReader, factId: number): History {
  const history = readHistory(store, factId);
  if (!history) throw new Failure('not_found', `Fact ${factId} was not found.`);
  return history;
}

/** What `forget` would remove. It writes nothing. */
export function planForget(store: StoreReader, factIds: number[]): ForgetPlan {
  return store.read(() => {
    const live = factIds.filter((factId) => historyOf(store, factId).forgottenAt === null);
    const { targets, entities } = planErase(store, live);
    return { facts: targets.flatMap(({ factId }) => readHistory(store, factId) ?? []), entities };
  });
}

/** Erases facts for good, with one rebuild of the indexes. Follow the commit with `scrub`. */
export function forget(tx: Tx, factIds: number[]): Forgotten {
  reconcile(tx, ...factIds);
  const facts = [...new Set(factIds)].map((factId): ForgottenFact => {
    const { state, versions, mergedFrom, merge } = historyOf(tx.store, factId);
    return {
      factId,
      versions: versions.length,
      already: state === 'forgotten',
      mergedCopies: mergedFrom.map(({ fromFactId }) => fromFactId),
      mergedInto: merge?.intoFactId ?? null,
    };
  });
  const live = facts.filter(({ already }) => !already);
  const erased = new Set(live.flatMap(({ factId, mergedCopies }) => [factId, ...mergedCopies]));
  const versions = [...erased].reduce(
    (sum, factId) => sum + (readHistory(tx.store, factId)?.versions.length ?? 0),
    0,
  );
  const { targets, entities } = erase(
    tx,
    live.map(({ factId }) => factId),
  );
  return {
    facts,
    factIds: targets.map(({ factId }) => factId),
    versions,
    texts: targets.flatMap(({ texts }) => texts),
    entities: entities.map(({ name }) => name),
  };
}
