import type { EvidenceOptions, SearchIndex } from '../../index/words/search-index.ts';
import type { Word } from '../../text/words.ts';
import type { GateRules } from './coverage.ts';
import { judge, type Verdict } from './gate.ts';
import { type Passage, passagesOf } from './passages.ts';

/** For each sentence. Enough to leave five once the screen and the repeat window have had their say. */
const CANDIDATES = 30;
const MOST_PASSAGES = 16;

export interface MatchRules extends GateRules, Pick<EvidenceOptions, 'accept' | 'boost'> {
  linked?(words: Word[]): EvidenceOptions['linked'];
}

/** The sentences to look up: questions first, and of a long message its opening and its end. */
export function passagesIn(index: SearchIndex, message: string): Passage[] {
  const passages = passagesOf(message, index.read(message));
  const fromEdge = (at: number): number => Math.min(at, passages.length - 1 - at);
  return passages
    .map((passage, at) => ({ passage, at }))
    .sort((a, b) => Number(b.passage.asks) - Number(a.passage.asks) || fromEdge(a.at) - fromEdge(b.at))
    .slice(0, MOST_PASSAGES)
    .map(({ passage }) => passage);
}

/** A verdict on each text near the message, best first. Sentences take turns, so each gets its answer in. */
export function matchesOf(index: SearchIndex, passages: Passage[], rules: MatchRules): Verdict[] {
  const { accept, boost, linked } = rules;
  const ranked = passages.flatMap((passage) => {
    const { words } = passage;
    const evidence = index.evidence(words, { limit: CANDIDATES, accept, boost, linked: linked?.(words) });
    const verdicts = judge(passage, evidence, rules);
    return [
      ...verdicts.filter(({ passes }) => passes).map((verdict, turn) => ({ verdict, turn })),
      ...verdicts.filter(({ passes }) => !passes).map((verdict) => ({ verdict, turn: CANDIDATES })),
    ];
  });
  ranked.sort((a, b) => a.turn - b.turn || b.verdict.score - a.verdict.score);
  const best = new Map<number, Verdict>();
  for (const { verdict } of ranked) if (!best.has(verdict.id)) best.set(verdict.id, verdict);
  return [...best.values()];
}
