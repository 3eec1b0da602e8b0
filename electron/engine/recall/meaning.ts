// With the models on: they put a sentence's facts in order, drop chance matches, and add answers in other words.

import { isFailure } from '../../../shared/failure.ts';
import { isFactRow } from '../../../shared/listing.ts';
import type { Memory } from '../memory.ts';
import { bestByMeaning } from '../search/by-meaning.ts';
import type { Judgement, Verdict } from './gate.ts';
import type { Passage } from './passages.ts';
import type { Asked } from './whom.ts';

/** Each costs about 16 reranked pairs. The rest are judged by their words. */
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
  /** The lead of one person's facts over another's that settles whose matter a question is about. */
  settles: 4,
};

/** What the models make of one sentence. */
export interface Close {
  /** The best first. */
  facts: { id: number; fit: number }[];
  /** How much better someone else's fact would answer, were it about the person asked about, than any other does. */
  othersLead: number;
}

interface Reading {
  askedIn(passage: Passage): Asked | undefined;
  /** In milliseconds. */
  patience: number | undefined;
}

async function closeTo(
  memory: Memory,
  passage: Passage,
  asked: Asked | undefined,
  signal: AbortSignal | undefined,
): Promise<Close> {
  const query = { kinds: ['fact' as const], minTrust: memory.settings.minTrust, search: passage.text };
  const rows = ((await bestByMeaning(memory, query, { signal })) ?? []).flatMap((row) =>
    isFactRow(row) ? { ...row, meaning: row.meaning } : [],
  );
  const [name] = asked?.names ?? [];
  // The reranker marks a fact down for the wrong name, which hides how well it fits otherwise.
  const renamed = rows.flatMap((row) => {
    const other = asked?.otherIn(row.factId);
    return other && name ? row.content.replaceAll(other.text, () => name.text) : [];
  });
  const theirs = (await memory.meaning?.models.rerank(passage.text, renamed, { signal })) ?? [];
  const own = rows.flatMap(({ factId, meaning }) => (asked?.otherIn(factId) ? [] : meaning.logit));
  return {
    facts: rows.map(({ factId, meaning: { logit, cosine } }) => ({
      id: factId,
      fit: logit + FIT.cosine * ((cosine ?? 0.5) - 0.5),
    })),
    othersLead: theirs.length > 0 ? Math.max(...theirs) - Math.max(...own) : 0,
  };
}

/** For each sentence that the models have read. None if they are off, fail or take too long. */
export async function closeFacts(
  memory: Memory,
  passages: Passage[],
  { askedIn, patience }: Reading,
): Promise<Map<Passage, Close>> {
  const close = new Map<Passage, Close>();
  if (!memory.meaning) return close;
  const signal = patience === undefined ? undefined : AbortSignal.timeout(patience);
  const gaveUp = new Promise<null>((resolve) => signal?.addEventListener('abort', () => resolve(null)));
  try {
    for (const passage of passages.filter(({ personal }) => !personal).slice(0, MOST_READ)) {
      const found = await Promise.race([closeTo(memory, passage, askedIn(passage), signal), gaveUp]);
      if (!found) break;
      close.set(passage, found);
    }
  } catch (error) {
    if (!signal?.aborted && !isFailure(error, 'damaged', 'unsupported', 'interrupted')) throw error;
  }
  return close;
}

/** The verdicts of the words, in the models' order. Only a question's are changed, as the reranker knows only those. */
export function weighed(
  { verdicts, isMisplaced, namesStranger }: Judgement,
  { facts, othersLead }: Close,
  passage: Passage,
  asked: Asked | undefined,
): Verdict[] {
  const best = Math.max(...facts.flatMap(({ id, fit }) => (asked?.otherIn(id) ? [] : fit)));
  const mayAdd = !namesStranger && (!isMisplaced || othersLead <= -FIT.settles);
  const read = facts.map(({ id, fit }): Verdict => {
    const unmatched = { id, score: 0, passes: false, coverage: 0, held: [], lacking: passage.words };
    const verdict: Verdict = verdicts.find((one) => one.id === id) ?? unmatched;
    if (asked?.otherIn(id)) return { ...verdict, barred: 'other_person' };
    if (!passage.asks) return verdict;
    if (verdict.passes) return fit < FIT.dropped ? unrelated(verdict) : verdict;
    const isClose = fit >= Math.max(FIT.added, best - FIT.behind);
    return mayAdd && isClose ? { ...verdict, passes: true, byMeaning: true } : verdict;
  });
  const all = [...read, ...verdicts.filter(({ id }) => !facts.some((fact) => fact.id === id))];
  return othersLead >= FIT.settles ? all.map(unrelated) : all;
}

const unrelated = (verdict: Verdict): Verdict =>
  verdict.passes ? { ...verdict, passes: false, barred: 'unrelated' } : verdict;
