// A command that searches once need not index the facts that cannot match.

import { searchedText } from '../../index/word-indexes.ts';
import { currentTexts } from '../../sources/facts/store/batches.ts';
import { readWords } from '../../text/words.ts';
import type { Memory } from '../memory.ts';
import { factNumberIn, factsCalled } from './named.ts';

/** A snapshot of the present that answers this search, taken as it is spelt, as the whole memory would. */
export async function snapshotFor(memory: Memory, search: string): Promise<Memory> {
  const { store } = memory.facts;
  const { sieve } = await import('../../index/words/sieve.ts');
  const facts = currentTexts(store);
  const passed = sieve(facts.map(searchedText), search);
  const named = new Set([
    factNumberIn(search.trim()),
    ...[...factsCalled(store, search.trim(), readWords(search)).values()].flat(),
    ...memory.mirrors().values(),
  ]);
  const factIds = facts.flatMap(({ factId }, at) => (passed.has(at) || named.has(factId) ? factId : []));
  return memory.snapshot({ past: false, only: { factIds, unread: facts.length - factIds.length } });
}
