import type { EvidenceOptions, SearchIndex } from '../../index/words/search-index.ts';
import { rarity } from '../../text/rarity.ts';
import { meansSpeaker } from '../../text/speaker.ts';
import { readWords, type Word } from '../../text/words.ts';
import { RARITY } from './clues.ts';
import type { GateRules } from './coverage.ts';
import { judge, type Verdict } from './gate.ts';
import { labelledAnswers } from './labelled.ts';
import { type Close, weighed } from './meaning.ts';
import { type Passage, passagesOf } from './passages.ts';
import { Restatements } from './restatements.ts';
import { Subjects } from './whom.ts';

/** For each sentence. Enough to leave five once the screen and the repeat window have had their say. */
const CANDIDATES = 30;
const MOST_PASSAGES = 16;

export interface MatchRules extends GateRules, Pick<EvidenceOptions, 'accept' | 'boost'> {
  /** For the sentences that the models have read. */
  close?: Map<Passage, Close>;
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

/** The verdicts on one sentence, best first. */
function verdictsOn(index: SearchIndex, passage: Passage, rules: MatchRules, reading: Reading): Verdict[] {
  const { accept, boost } = rules;
  const { subjects, restatements } = reading;
  const linked = rules.linked?.(passage.words);
  const evidence = index.evidence(passage.words, { limit: CANDIDATES, accept, boost, linked });
  const asked = subjects.askedIn(passage, linked);
  const fields = labelledAnswers(index, passage, { subjects, asked }, rules);
  const byWords = judge(passage, restatements.once(evidence), rules, asked);
  const close = rules.close?.get(passage);
  const judged = close ? weighed(byWords, close, passage, asked) : byWords.verdicts;
  // Beside "Name: Sam", the rule for file names is no answer to "What is my name?"
  const isEveryday = passage.words.every((word) => rarity(word) < RARITY.topic);
  const outdone = fields.length > 0 && isEveryday;
  const rest = judged.filter(({ id }) => !fields.some((field) => field.id === id));
  const isOwn = (id: number): boolean => readWords(rules.textOf(id)).some(meansSpeaker);
  return [...fields, ...rest.map((one) => (outdone && !isOwn(one.id) ? { ...one, passes: false } : one))];
}

interface Reading {
  subjects: Subjects;
  restatements: Restatements;
}

/** A verdict on each text near the message, best first. Sentences take turns, so each gets its answer in. */
export function matchesOf(index: SearchIndex, passages: Passage[], rules: MatchRules): Verdict[] {
  const restatements = new Restatements(rules.textOf);
  const reading = { subjects: new Subjects(index, rules.textOf), restatements };
  const ranked = passages.flatMap((passage) => {
    const verdicts = verdictsOn(index, passage, rules, reading);
    return [
      ...verdicts.filter(({ passes }) => passes).map((verdict, turn) => ({ verdict, turn })),
      ...verdicts.filter(({ passes }) => !passes).map((verdict) => ({ verdict, turn: CANDIDATES })),
    ];
  });
  ranked.sort((a, b) => a.turn - b.turn || b.verdict.score - a.verdict.score);
  const best = new Map<number, Verdict>();
  for (const { verdict } of ranked) if (!best.has(verdict.id)) best.set(verdict.id, verdict);
  return restatements.onceEach([...best.values()]);
}
