// With the models on: they put a sentence's facts in order, drop chance matches, and add answers in other words.

import { factIdOf } from '../../../shared/entries.ts';
import { isFailure } from '../../../shared/failure.ts';
import type { Memory } from '../memory.ts';
import { bestByMeaning } from '../search/by-meaning.ts';
import type { Judgement, Verdict } from './gate.ts';
import type { Passage } from './passages.ts';
import type { Asked } from './whom.ts';

/** Each costs 16 reranked pairs. The rest are judged by their words. */
const MOST_READ = 3;
/** In the reranker's logits. Tuned on the household set and on two of LoCoMo's conversations. */
const FIT = {
  /** What a unit of cosine above a half adds. */
  cosine: 8,
  /** A fact that the words missed is let in from here, */
  added: -2,
  /** unless it is this far behind the best. */
  behind: 4,
  /** One that the words let in is dropped below this. */
  dropped: -8,
};

/** A fact that the models have read beside a sentence. */
export interface Close {
  id: number;
  fit: number;
}

/** For each sentence that the models have read, the best first. None if they are off, fail or take too long. */
export async function closeFacts(
  memory: Memory,
  passages: Passage[],
  patience?: number,
): Promise<Map<Passage, Close[]>> {
  const close = new Map<Passage, Close[]>();
  if (!memory.meaning) return close;
  const signal = patience === undefined ? undefined : AbortSignal.timeout(patience);
  const gaveUp = new Promise<null>((resolve) => signal?.addEventListener('abort', () => resolve(null)));
  const query = { kinds: ['fact' as const], minTrust: memory.settings.minTrust };
  try {
    for (const passage of passages.filter(({ personal }) => !personal).slice(0, MOST_READ)) {
      const rows = await Promise.race([
        bestByMeaning(memory, { ...query, search: passage.text }, { signal }),
        gaveUp,
      ]);
      if (signal?.aborted) break;
      const facts = (rows ?? []).flatMap(({ ref, meaning: { logit, cosine } }) => {
        const id = factIdOf(ref);
        return id === undefined ? [] : { id, fit: logit + FIT.cosine * ((cosine ?? 0.5) - 0.5) };
      });
      close.set(passage, facts);
    }
  } catch (error) {
    if (!signal?.aborted && !isFailure(error, 'damaged', 'unsupported', 'interrupted')) throw error;
  }
  return close;
}

/** The verdicts of the words, in the models' order. Only a question's are changed, as the reranker knows only those. */
export function weighed(
  { verdicts, isUnanswerable }: Judgement,
  close: Close[],
  passage: Passage,
  asked: Asked | undefined,
): Verdict[] {
  const best = Math.max(...close.flatMap(({ id, fit }) => (asked?.otherIn(id) ? [] : fit)));
  const least = isUnanswerable ? Number.POSITIVE_INFINITY : Math.max(FIT.added, best - FIT.behind);
  const read = close.map(({ id, fit }): Verdict => {
    const unmatched = { id, score: 0, passes: false, coverage: 0, held: [], lacking: passage.words };
    const verdict: Verdict = verdicts.find((one) => one.id === id) ?? unmatched;
    if (asked?.otherIn(id)) return { ...verdict, barred: 'other_person' };
    if (!passage.asks) return verdict;
    if (verdict.passes)
      return fit < FIT.dropped ? { ...verdict, passes: false, barred: 'unrelated' } : verdict;
    return fit >= least ? { ...verdict, passes: true, byMeaning: true } : verdict;
  });
  return [...read, ...verdicts.filter(({ id }) => !close.some((fact) => fact.id === id))];
}
