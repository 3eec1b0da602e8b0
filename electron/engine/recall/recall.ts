import type { Version } from '../../../shared/facts.ts';
import { type Finding, isQuarantined } from '../../../shared/findings.ts';
import type { Identity } from '../../../shared/hermes.ts';
import { MOST_RECALLED, type RecallOutcome } from '../../../shared/recall.ts';
import { type PresentIndex, weightOf } from '../../index/word-indexes.ts';
import { screen } from '../../safety/screen.ts';
import { readFact, readRecords, type Store } from '../../sources/facts/store/index.ts';
import { memo } from '../../text/memo.ts';
import type { Memory } from '../memory.ts';
import { blockOf, fitting, lineOf, type Recalled } from './block.ts';
import type { Verdict } from './gate.ts';
import { type MatchRules, matchesOf, passagesIn } from './matches.ts';
import { closeFacts } from './meaning.ts';
import { ownWords } from './message.ts';
import { factsNamedBy } from './names.ts';
import type { Passage } from './passages.ts';
import { Subjects } from './whom.ts';

export interface RecallOptions {
  identity?: Identity;
  /** How many milliseconds the models may take, after which words alone decide. */
  patience?: number;
  /** Whether the conversation has this wording before it already. */
  wasShown?(version: Version): boolean;
}

/** A fact that passed the gate, and what became of it. */
export interface RecallCandidate {
  verdict: Verdict;
  version: Version;
  trust: number;
  findings: Finding[];
  line: string;
  outcome: RecallOutcome;
}

export interface Recall {
  /** The part of the message that was read. */
  text: string;
  passages: Passage[];
  /** Best first. */
  candidates: RecallCandidate[];
  /** The facts that came near, and failed the gate. */
  weak: Verdict[];
  /** Empty when nothing is recalled. */
  block: string;
}

/** How current facts are matched, whatever their trust. */
export function rulesFor(
  { facts: { store, settings } }: Memory,
  present: PresentIndex,
  text: string,
): MatchRules {
  const now = store.now().getTime();
  const contentOf = memo((factId) => store.read(() => readFact(store, Number(factId))?.content ?? ''));
  return {
    minCoverage: settings.minCoverage,
    textOf: (factId) => contentOf(String(factId)),
    linked: (words) => factsNamedBy(store, text, words),
    boost(factId) {
      const standing = present.standing(factId);
      return standing ? weightOf(standing, settings.decayHalfLife, now) : 0;
    },
  };
}

/** Undefined for a fact that has ended or gone. */
export function currentOfFact(store: Store, factId: number): Recalled | undefined {
  const [record] = readRecords(store, factId, factId);
  const version = record?.versions.find(({ status }) => status === 'current');
  if (!record?.fact || !version) return undefined;
  const replaced = record.versions.find(({ versionId }) => versionId === version.supersedes);
  return { version, replaced, trust: record.fact.trust };
}

function candidateOf(
  { facts: { store, settings } }: Memory,
  verdict: Verdict,
  options: RecallOptions,
): RecallCandidate[] {
  const current = currentOfFact(store, verdict.id);
  if (!current) return [];
  const { version, trust } = current;
  const reader = { settings, today: store.today(), identity: options.identity ?? {} };
  // Whoever wrote the fact may have had no screen, or an older one.
  const findings = screen(version.content);
  const outcome = isQuarantined(findings)
    ? 'quarantined'
    : options.wasShown?.(version)
      ? 'repeat'
      : 'recalled';
  return [{ verdict, version, trust, findings, outcome, line: lineOf(current, reader) }];
}

export const recalledOf = (candidates: RecallCandidate[]): RecallCandidate[] =>
  candidates.filter(({ outcome }) => outcome === 'recalled');

function makeRoom(candidates: RecallCandidate[], maxTokens: number): void {
  const wanted = recalledOf(candidates);
  const lines = wanted.slice(0, MOST_RECALLED).map(({ line }) => line);
  const fits = fitting(lines, maxTokens);
  for (const [at, candidate] of wanted.entries()) {
    if (!fits[at]) candidate.outcome = at < MOST_RECALLED ? 'budget' : 'outranked';
  }
}

/** What to put before the model for a message. It changes nothing: counting is the caller's to do. */
export async function recall(memory: Memory, message: string, options: RecallOptions = {}): Promise<Recall> {
  const present = await memory.current(memory.present);
  const { store, settings } = memory.facts;
  const text = ownWords(message);
  const passages = passagesIn(present.index, text);
  const { textOf, linked } = rulesFor(memory, present, text);
  const subjects = new Subjects(present.index, textOf);
  const close = await closeFacts(memory, passages, {
    askedIn: (passage) => subjects.askedIn(passage, linked?.(passage.words)),
    patience: options.patience,
  });
  // The models take long enough for the store to change.
  if (close.size > 0) await memory.sync();
  return store.read(() => {
    const verdicts = matchesOf(present.index, passages, {
      ...rulesFor(memory, present, text),
      close,
      accept: (factId) => (present.standing(factId)?.trust ?? -1) >= settings.minTrust,
    });
    const candidates = verdicts.flatMap((verdict) =>
      verdict.passes ? candidateOf(memory, verdict, options) : [],
    );
    makeRoom(candidates, settings.maxTokens);
    const block = blockOf(recalledOf(candidates).map(({ line }) => line));
    return { text, passages, candidates, weak: verdicts.filter(({ passes }) => !passes), block };
  });
}
