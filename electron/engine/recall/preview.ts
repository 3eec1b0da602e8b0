import type { Version } from '../../../shared/facts.ts';
import { isQuarantined } from '../../../shared/findings.ts';
import type { ExplainedFact, RecallOutcome, RecallPreview } from '../../../shared/recall.ts';
import {
  factOfPastId,
  type PastIndex,
  type PresentIndex,
  pastId,
  weightOf,
} from '../../index/word-indexes.ts';
import type { SearchIndex } from '../../index/words/search-index.ts';
import { screen } from '../../safety/screen.ts';
import { type FactRecord, readRecords, trustOf } from '../../sources/facts/store/index.ts';
import type { Word } from '../../text/words.ts';
import type { Memory } from '../memory.ts';
import { tokensIn } from './block.ts';
import type { Verdict } from './gate.ts';
import { matchesOf } from './matches.ts';
import { type Recall, recall, rulesFor } from './recall.ts';

/** For each reason. */
const MOST_SHOWN = 5;
/** A fact that holds less of a sentence than this did not come near. */
const NEAR = 0.2;

const spellings = (words: Word[]): string[] => [...new Set(words.map(({ text }) => text))];

class Explainer {
  readonly #memory: Memory;
  readonly #recall: Recall;

  constructor(memory: Memory, recalled: Recall) {
    this.#memory = memory;
    this.#recall = recalled;
  }

  #explain(index: SearchIndex, verdict: Verdict, record: FactRecord, version: Version): ExplainedFact {
    const { settings } = this.#memory;
    const held = spellings(verdict.held);
    return {
      factId: version.factId,
      content: version.content,
      outcome: record.fact ? 'replaced' : 'ended',
      trust: trustOf(record, version, settings.defaultTrust),
      score: verdict.score,
      coverage: verdict.coverage,
      byMeaning: verdict.byMeaning ?? false,
      decay: 1,
      held,
      lacking: spellings(verdict.lacking),
      matches: index.highlighterOf(verdict.held)(version.content),
      findings: screen(version.content),
      until: version.validTo,
    };
  }

  #current(present: PresentIndex, verdict: Verdict, outcome: RecallOutcome): ExplainedFact[] {
    const { store, settings } = this.#memory.facts;
    const [record] = readRecords(store, verdict.id, verdict.id);
    const version = record?.versions.find(({ status }) => status === 'current');
    const standing = present.standing(verdict.id);
    if (!record || !version || !standing) return [];
    const fact = this.#explain(present.index, verdict, record, version);
    const decay = weightOf({ ...standing, trust: 1 }, settings.decayHalfLife, store.now().getTime());
    // More trust would not let a quarantined fact through, so that is the reason to give.
    const held = outcome === 'low_trust' && isQuarantined(fact.findings);
    return [{ ...fact, decay, outcome: held ? 'quarantined' : outcome }];
  }

  present(present: PresentIndex): ExplainedFact[] {
    const { text, passages, candidates, weak } = this.#recall;
    const distrusted = matchesOf(present.index, passages, {
      ...rulesFor(this.#memory, present, text),
      accept: (factId) => (present.standing(factId)?.trust ?? 1) < this.#memory.settings.minTrust,
    }).filter(({ passes }) => passes);
    const near = weak.filter(({ coverage }) => coverage >= NEAR);
    return [
      ...candidates.flatMap(({ verdict, outcome }) => this.#current(present, verdict, outcome)),
      ...distrusted.slice(0, MOST_SHOWN).flatMap((verdict) => this.#current(present, verdict, 'low_trust')),
      ...near
        .slice(0, 2 * MOST_SHOWN)
        .flatMap((verdict) => this.#current(present, verdict, verdict.barred ?? 'weak')),
    ];
  }

  #pastVersion(id: number): { record: FactRecord; version: Version } | undefined {
    const factId = factOfPastId(id);
    const [record] = readRecords(this.#memory.facts.store, factId, factId);
    const version = record?.versions.find(({ seq }) => pastId(factId, seq) === id);
    return record && version && !record.merge ? { record, version } : undefined;
  }

  /** Wordings that would have been recalled, had they still been current. */
  past({ index }: PastIndex): ExplainedFact[] {
    return matchesOf(index, this.#recall.passages, {
      minCoverage: this.#memory.settings.minCoverage,
      textOf: (id) => this.#pastVersion(id)?.version.content ?? '',
    }).flatMap((verdict) => {
      const found = verdict.passes ? this.#pastVersion(verdict.id) : undefined;
      return found ? [this.#explain(index, verdict, found.record, found.version)] : [];
    });
  }
}

/** Each fact once, under the first reason that applies, and only a few for each reason. */
function shortlist(facts: ExplainedFact[]): ExplainedFact[] {
  const listed: ExplainedFact[] = [];
  for (const fact of facts) {
    const full = listed.filter(({ outcome }) => outcome === fact.outcome).length >= MOST_SHOWN;
    if (!full && !listed.some(({ factId }) => factId === fact.factId)) listed.push(fact);
  }
  return listed;
}

/** What `recall` would answer at the start of a conversation, with its reasons. It moves no counter. */
export async function previewRecall(memory: Memory, message: string): Promise<RecallPreview> {
  const { minTrust, maxTokens, decayHalfLife } = memory.settings;
  const settings = { minTrust, maxTokens, decayHalfLife };
  if (!memory.hasFacts) return { block: '', tokens: 0, words: [], recalled: [], missed: [], settings };
  const past = await memory.current(memory.past);
  const recalled = await recall(memory, message);
  const present = await memory.current(memory.present);
  const explainer = new Explainer(memory, recalled);
  const facts = memory.facts.store.read(() => {
    const current = explainer.present(present);
    const isWeak = ({ outcome }: ExplainedFact): boolean => outcome === 'weak';
    return shortlist([
      ...current.filter((fact) => !isWeak(fact)),
      ...explainer.past(past),
      ...current.filter(isWeak),
    ]);
  });
  const { block, passages } = recalled;
  return {
    block,
    tokens: block.split('\n').reduce((sum, line) => sum + tokensIn(line), 0),
    words: spellings(passages.flatMap(({ words }) => words).sort((a, b) => a.start - b.start)),
    recalled: facts.filter(({ outcome }) => outcome === 'recalled'),
    missed: facts.filter(({ outcome }) => outcome !== 'recalled'),
    settings,
  };
}
