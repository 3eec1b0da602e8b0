// The choice of the provider that is bundled with Hermes. It has no gate and no screen: any shared word will do.

import { parseTimestamp } from '../../../shared/days.ts';
import type { PluginSettings } from '../../../shared/hermes.ts';
import { MOST_RECALLED } from '../../../shared/recall.ts';
import { codePoints, splitOnWhitespace, strip } from '../../../shared/unicode.ts';
import { encodeText, fromBlob, similarity } from '../../sources/facts/store/hrr.ts';
import type { Store } from '../../sources/facts/store/index.ts';
import { lazy } from '../../text/memo.ts';
import { type Chosen, trustText } from './block.ts';

const HEADER = '## Holographic Memory';
const CANDIDATES = 3 * MOST_RECALLED;
const DAY_MS = 86_400_000;

/** The words that it does not look up. */
const IGNORED = new Set(
  splitOnWhitespace(`
    i me my myself we our ours ourselves you your yours yourself yourselves he him his himself she her hers
    herself it its itself they them their theirs themselves this that these those
    what which who whom when where why how
    am is are was were be been being have has had having do does did doing don can could should will would
    a an the all any both each few more most no other own same some such
    about above after at before between by down during for from in into of off on out over through to under up with
    and as because but if nor or so than until while
    again further here just not now once only then there too very`),
);

export interface BundledRules extends Pick<PluginSettings, 'minTrust' | 'decayHalfLife' | 'hrrDim'> {
  /** `hrr_weight`, or null where Hermes has no NumPy and so compares no vectors. */
  vectorWeight: number | null;
}

interface Candidate {
  factId: number;
  content: string;
  tags: string | null;
  trust: number;
  stamp: string | null;
  vector: Buffer | null;
  bm25: number;
}

const wordsOf = (text: string): string[] =>
  splitOnWhitespace(text.toLowerCase())
    .map((word) => strip(word, '.,;:!?"\'()[]{}#@<>'))
    .filter(Boolean);

/** Any of the words, with repeats, which count twice. With none left, the message itself is taken for a query. */
function queryOf(message: string): string {
  const phrases = wordsOf(message)
    .map((word) => word.replace(/["()*^:+-]/g, ''))
    .filter((word) => codePoints(word) > 1 && !IGNORED.has(word));
  return phrases.map((phrase) => `"${phrase}"`).join(' OR ') || message;
}

function candidatesFor(store: Store, message: string, minTrust: number): Candidate[] {
  if (!store.layout.has('facts_fts')) return [];
  const sql = `
    SELECT fact_id AS factId, CAST(facts.content AS TEXT) AS content, CAST(facts.tags AS TEXT) AS tags,
      trust_score AS trust, CAST(coalesce(nullif(updated_at, ''), created_at) AS TEXT) AS stamp,
      ${store.layout.has('facts', 'hrr_vector') ? 'hrr_vector' : 'NULL'} AS vector, abs(facts_fts.rank) AS bm25
    FROM facts_fts JOIN facts ON fact_id = facts_fts.rowid
    WHERE facts_fts MATCH ? AND trust_score >= ? ORDER BY facts_fts.rank LIMIT ${CANDIDATES}`;
  try {
    return store.sql.all<Candidate>(sql, queryOf(message), minTrust);
  } catch (error) {
    // "Why?" is no valid query, and the provider then sends nothing.
    if ((error as { code?: string }).code === 'SQLITE_ERROR') return [];
    throw error;
  }
}

function overlap(asked: Set<string>, { content, tags }: Candidate): number {
  const held = new Set(wordsOf(`${content} ${tags ?? ''}`));
  const shared = [...held].filter((word) => asked.has(word)).length;
  return shared === 0 ? 0 : shared / (asked.size + held.size - shared);
}

function decayOf({ stamp }: Candidate, halfLife: number, now: Date): number {
  const age = (now.getTime() - parseTimestamp(stamp ?? '').getTime()) / DAY_MS;
  return halfLife > 0 && age > 0 ? 0.5 ** (age / halfLife) : 1;
}

/** What it would send for a message, best first. */
export function bundledChoice(store: Store, message: string, rules: BundledRules): Chosen[] {
  const { minTrust, hrrDim, vectorWeight } = rules;
  const candidates = store.read(() => candidatesFor(store, message, minTrust));
  const weights =
    vectorWeight === null
      ? { rank: 0.6, overlap: 0.4, vector: 0 }
      : { rank: 0.4, overlap: 0.3, vector: vectorWeight };
  const isCompared = ({ vector }: Candidate): boolean => weights.vector > 0 && Boolean(vector?.length);
  // It reads only bare float64 of its own size. One other vector fails the whole recall.
  if (candidates.some((fact) => isCompared(fact) && fact.vector?.length !== 8 * hrrDim)) return [];

  const [asked, now] = [new Set(wordsOf(message)), store.now()];
  const askedVector = lazy(() => encodeText(message, hrrDim));
  const bestRank = Math.max(1e-6, ...candidates.map(({ bm25 }) => bm25));
  const scoreOf = (fact: Candidate): number => {
    const vector = isCompared(fact) ? fromBlob(fact.vector) : undefined;
    const relevance =
      weights.rank * (fact.bm25 / bestRank) +
      weights.overlap * overlap(asked, fact) +
      weights.vector * (vector ? (similarity(askedVector(), vector) + 1) / 2 : 0.5);
    return relevance * fact.trust * decayOf(fact, Math.trunc(rules.decayHalfLife), now);
  };
  return candidates
    .map((fact) => ({ fact, score: scoreOf(fact) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_RECALLED)
    .map(({ fact: { factId, content, trust } }) => ({
      factId,
      content,
      trust,
      line: `- [${trustText(trust)}] ${content}`,
    }));
}

/** Hermes wraps the block in this tag, and so takes out any that a fact holds, with what a pair encloses. */
const FENCED = /<\s*memory-context\s*>.*?<\/\s*memory-context\s*>|<\/?\s*memory-context\s*>/gis;

export const bundledBlock = (lines: string[]): string =>
  lines.length > 0 ? [HEADER, ...lines].join('\n').replace(FENCED, '') : '';
