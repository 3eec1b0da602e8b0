import { aliasesOf, entitiesMentioned, linkedFacts } from '../../sources/facts/store/index.ts';
import { mentions } from '../../sources/facts/store/known-names.ts';
import type { Store } from '../../sources/facts/store/store.ts';
import type { Word } from '../../text/words.ts';

/**
 * For each word that names an entity, by key, the facts linked to that entity. They count as holding the
 * word, so "Mum" finds what is stored about Irina, and a fact need not spell out whom it is about.
 */
export function factsNamedBy(store: Store, message: string, words: Word[]): Map<string, number[]> {
  const named = new Map<string, number[]>();
  const text = message.slice(words[0]?.start, words.at(-1)?.end);
  for (const { entityId, name } of entitiesMentioned(store, text)) {
    const names = [name, ...aliasesOf(store, entityId).map(({ alias }) => alias)];
    const used = names.filter((one) => mentions(text, [one]));
    const factIds = linkedFacts(store, entityId);
    for (const word of words.filter((one) => used.some((spelling) => mentions(spelling, [one.text])))) {
      named.set(word.key, (named.get(word.key) ?? []).concat(factIds));
    }
  }
  return named;
}
