// An estimate of the catalog plugin's choice, at the start of a conversation.

import type { Version } from '../../../shared/facts.ts';
import { isWithheld } from '../../../shared/findings.ts';
import { MOST_RECALLED } from '../../../shared/recall.ts';
import { type PresentIndex, weightOf } from '../../index/word-indexes.ts';
import { screen } from '../../safety/screen.ts';
import { atom, bind, encodeText, ROLE_CONTENT, similarity } from '../../sources/facts/store/hrr.ts';
import {
  entitiesMentioned,
  linkedFacts,
  readFact,
  readRecords,
  readVector,
} from '../../sources/facts/store/index.ts';
import { memo } from '../../text/memo.ts';
import { readWords } from '../../text/words.ts';
import type { Memory } from '../memory.ts';
import { type Chosen, fitting, lineOf } from './block.ts';
import { coverageOf, passesGate, strengthsOf, type Term, termsOf, wordsToLookUp } from './catalog-gate.ts';
import { ownWords } from './message.ts';

const SEARCHED = 15;
const CANDIDATES = 3 * SEARCHED;
const MOST_BY_NAME = 2;
/** SQLite's constants for BM25. */
const [K1, B] = [1.2, 0.75];

export interface CatalogRules {
  version: string | null;
  withholds: boolean;
  /** `hrr_weight`, or null where it compares no vectors. */
  vectorWeight: number | null;
}

interface Match {
  factId: number;
  strengths: number[];
  /** Its words, and how many of them are not function words. */
  length: number;
  stems: number;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** BM25 as a share of the best, or coverage once any match is only by a root. */
function ranksOf(matches: Match[], terms: Term[], facts: number): number[] {
  if (matches.some(({ strengths }) => strengths.some((strength) => strength > 0 && strength < 1)))
    return matches.map(({ strengths }) => coverageOf(terms, strengths));
  const usual = sum(matches.map(({ length }) => length)) / matches.length;
  const idfs = terms.map(({ holders }) =>
    Math.max(1e-6, Math.log((facts - holders + 0.5) / (holders + 0.5))),
  );
  const scores = matches.map(
    ({ strengths, length }) =>
      sum(idfs.filter((_, at) => strengths[at])) / (1 + K1 * (1 - B + (B * length) / usual)),
  );
  const best = Math.max(...scores);
  return scores.map((score) => score / best);
}

/** The ids of the facts that its search finds and its gate admits, best first. */
function admitted(memory: Memory, present: PresentIndex, text: string, rules: CatalogRules): number[] {
  const { store, settings } = memory.facts;
  const { index } = present;
  const evidence = index.evidence(wordsToLookUp(index, text), {
    limit: CANDIDATES,
    accept: (factId) => (present.standing(factId)?.trust ?? -1) >= settings.minTrust,
  });
  const terms = termsOf(evidence, index.size, rules.version);
  const matches = evidence.hits.flatMap(({ id: factId, strengths: ours }): Match[] => {
    const strengths = strengthsOf(terms, ours);
    const fact = strengths.some(Boolean) && readFact(store, factId);
    if (!fact) return [];
    const words = readWords(`${fact.content}\n${fact.tags}`);
    const stems = new Set(words.filter(({ role }) => role === 'content').map(({ key }) => key)).size;
    return [{ factId, strengths, length: words.length, stems }];
  });
  const ranks = ranksOf(matches, terms, index.size);
  const probe = memo((dim: string) => bind(encodeText(text, Number(dim)), atom(ROLE_CONTENT, Number(dim))));

  function scoreOf({ factId, strengths, stems }: Match, rank: number): number {
    const shared = strengths.filter((strength) => strength === 1).length;
    const overlap = shared / Math.max(terms.length, terms.length + stems - shared);
    const vector = rules.vectorWeight ? readVector(store, factId) : undefined;
    const nearness = vector ? (similarity(probe(String(vector.length)), vector) + 1) / 2 : 0.5;
    const relevance =
      rules.vectorWeight === null
        ? 0.6 * rank + 0.4 * overlap
        : 0.4 * rank + 0.3 * overlap + rules.vectorWeight * nearness;
    const standing = present.standing(factId);
    return standing ? relevance * weightOf(standing, settings.decayHalfLife, store.now().getTime()) : 0;
  }

  return matches
    .map((match, at) => ({ ...match, score: scoreOf(match, ranks[at] ?? 0) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, SEARCHED)
    .filter(({ strengths }) => passesGate(terms, strengths, { ...rules, minCoverage: settings.minCoverage }))
    .map(({ factId }) => factId);
}

/** The facts of the names in a message, the most trusted and then the newest first. They bypass the gate. */
function named({ facts: { store, settings } }: Memory, present: PresentIndex, text: string): number[] {
  const trustOf = (factId: number): number => present.standing(factId)?.trust ?? -1;
  return entitiesMentioned(store, text)
    .flatMap(({ entityId }) => linkedFacts(store, entityId))
    .filter((factId) => trustOf(factId) >= settings.minTrust)
    .sort((a, b) => trustOf(b) - trustOf(a) || b - a);
}

export async function catalogChoice(memory: Memory, message: string, rules: CatalogRules): Promise<Chosen[]> {
  const present = await memory.current(memory.present);
  const { store, settings } = memory.facts;
  const text = ownWords(message);
  const reader = { settings, today: store.today(), identity: {} };
  const isScreened = ({ content }: Version): boolean => rules.withholds && isWithheld(screen(content));
  const chosen = new Map<number, Chosen>();

  function take(factIds: number[], most: number): void {
    const full = chosen.size + most;
    for (const factId of factIds) {
      if (chosen.size === full) return;
      const [record] = readRecords(store, factId, factId);
      const version = record?.versions.find(({ status }) => status === 'current');
      if (!record?.fact || !version || isScreened(version)) continue;
      const { trust } = record.fact;
      const replaced = record.versions.find(({ versionId }) => versionId === version.supersedes);
      const line = lineOf({ version, replaced, trust }, reader);
      chosen.set(factId, { factId, content: version.content, trust, line });
    }
  }

  store.read(() => {
    take(admitted(memory, present, text, rules), MOST_RECALLED);
    take(named(memory, present, text), MOST_BY_NAME);
  });
  const fits = fitting(
    [...chosen.values()].map(({ line }) => line),
    settings.maxTokens,
  );
  return [...chosen.values()].filter((_, at) => fits[at]);
}
