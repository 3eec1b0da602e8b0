// Facts that a search names without having their words: by an alias, by a new name, or by number.

import { entitiesCalled, spellingsOfAliased } from '../../sources/facts/store/entities.ts';
import { linkedFacts, type Store } from '../../sources/facts/store/index.ts';
import { memo } from '../../text/memo.ts';
import { readWords, type Word } from '../../text/words.ts';

const keysOf = memo((name) => readWords(name).flatMap(({ key, role }) => (role === 'content' ? key : [])));

/** 50 for "#50". */
export function factNumberIn(search: string): number | undefined {
  const digits = /^[#＃]\s*(\d{1,15})$/.exec(search)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/**
 * By the key of each word that is part of a name, the facts linked to that name. Only a name with aliases
 * needs this, and a renamed one has its old name for an alias. With `prefix`, the name may be unfinished.
 */
export function factsCalled(
  store: Store,
  search: string,
  words: Word[],
  prefix = false,
): Map<string, number[]> {
  return store.read(() => {
    // Where any word may match, "billing" must not bring in all that is known of "Billing Rewrite".
    const isInSearch = (key: string): boolean => words.some((word) => word.key === key);
    const spellings = spellingsOfAliased(store).filter(
      ([, name]) => prefix || keysOf(name).every(isInSearch),
    );
    const whole = entitiesCalled(store, search).map(({ entityId }) => entityId);
    const called = new Map<string, number[]>();
    for (const word of words) {
      const isMeant = (key: string): boolean =>
        prefix && word === words.at(-1) ? key.startsWith(word.key) : key === word.key;
      const holders = spellings
        .filter(([, name]) => keysOf(name).some(isMeant))
        .map(([entityId]) => entityId);
      const factIds = [...new Set([...whole, ...holders])].flatMap((entityId) =>
        linkedFacts(store, entityId),
      );
      if (factIds.length > 0) called.set(word.key, factIds);
    }
    return called;
  });
}

/** By fact, all that its aliased names go by. For indexing a store that will not stay open. */
export function aliasesByFact(store: Store): Map<number, string[]> {
  return store.read(() => {
    const names = new Map<number, string[]>();
    for (const [entityId, name] of spellingsOfAliased(store))
      for (const factId of linkedFacts(store, entityId))
        names.set(factId, [...(names.get(factId) ?? []), name]);
    return names;
  });
}
