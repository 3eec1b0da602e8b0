// Search by words and by meaning together: the best few of each, put in order by the reranker.

import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { factIdOf } from '../../../shared/entries.ts';
import { isFailure } from '../../../shared/failure.ts';
import { isQuarantined } from '../../../shared/findings.ts';
import type { EntryPage, EntryRow } from '../../../shared/listing.ts';
import { excerptOf } from '../../../shared/listing.ts';
import type { EntryVectors } from '../../index/meaning/entry-vectors.ts';
import type { Models } from '../../index/meaning/models.ts';
import { readFact } from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';
import { factNumberIn } from './named.ts';
import { lookUp, type Range, retrieve } from './retrieve.ts';

/** How many are taken by words, and as many by meaning. Reranking is most of a search's time. */
const BEST = 8;
/** An entry that lacks the words is listed if either model finds it close. docs/quality.md has what these let in. */
const LEAST_COSINE = 0.3;
const LEAST_LOGIT = -2;
/** In logits: what a unit of cosine adds to a rank, and what the first place by words does. */
const COSINE_WEIGHT = 4;
const WORDS_WEIGHT = 4;

/** A row that the models have read. */
export type RankedRow = EntryRow & { meaning: NonNullable<EntryRow['meaning']> };

interface Candidate {
  row: EntryRow;
  /** What the reranker reads: of a long entry, the nearest part. */
  text: string;
  cosine: number | null;
}

interface Asked {
  search: string;
  models: Models;
  /** Null while the entries' own are not ready. */
  near: { vectors: EntryVectors; vector: Float32Array } | null;
}

/** Undefined for a search that has no meaning to go by, such as "#50". */
function searchOf({ search = '' }: EntryQuery): string | undefined {
  const text = search.trim();
  return /\p{L}/u.test(text) && factNumberIn(text) === undefined ? text : undefined;
}

async function ask(
  search: string,
  models: Models,
  vectors: EntryVectors | null,
  { signal }: Range,
): Promise<Asked> {
  const [vector] = vectors ? await models.embed([search], { signal }) : [];
  return { search, models, near: vectors && vector ? { vectors, vector } : null };
}

function candidateOf(memory: Memory, row: EntryRow, { near }: Asked): Candidate {
  const id = factIdOf(row.ref) ?? memory.document(row.ref)?.id;
  const part = id !== undefined && row.status === 'current' && near?.vectors.nearestPart(id, near.vector);
  if (!part) return { row, text: excerptOf(row).text, cosine: null };
  if (row.byMeaning && row.kind === 'skill') row.excerpt = part.span;
  return { row, text: row.content.slice(part.span.start, part.span.end), cosine: part.cosine };
}

/** The nearest entries that the query lets in. One in quarantine is found only by its own words. */
async function nearestRows(
  memory: Memory,
  query: EntryQuery,
  range: Range,
  { near }: Asked,
  { withMatches }: { withMatches: boolean },
): Promise<EntryRow[]> {
  for (let wanted = 2 * BEST; near; wanted *= 8) {
    const rows = await lookUp(memory, query, range, (isListed, isMatch) =>
      near.vectors
        .nearest(near.vector, wanted, (id) => isListed(id) && (withMatches || !isMatch(id)))
        .map(({ id }) => id),
    );
    const safe = rows.filter(({ byMeaning, findings }) => !byMeaning || !isQuarantined(findings));
    if (safe.length >= BEST || rows.length < wanted) return safe.slice(0, BEST);
  }
  return [];
}

/** Trust multiplies the odds, as it does the score of a word match. */
function rankOf(row: RankedRow, placeByWords: number): number {
  const trust = Math.max(row.kind === 'fact' ? row.trust : 0.5, 0.01);
  const byWords = placeByWords < 0 ? 0 : WORDS_WEIGHT / (1 + placeByWords);
  return row.meaning.logit + COSINE_WEIGHT * (row.meaning.cosine ?? 0) + byWords + Math.log(trust);
}

async function reranked(
  memory: Memory,
  byWords: EntryRow[],
  near: EntryRow[],
  asked: Asked,
  { signal }: Range,
): Promise<RankedRow[]> {
  const placeOf = ({ ref }: EntryRow): number => byWords.findIndex((row) => row.ref === ref);
  const rows = [...byWords, ...near.filter((row) => placeOf(row) < 0)];
  const candidates = rows.map((row) => candidateOf(memory, row, asked));
  const texts = candidates.map(({ text }) => text);
  const logits = await asked.models.rerank(asked.search, texts, { signal });
  const ranked = candidates
    .map(({ row, cosine }, at) => ({ ...row, meaning: { logit: logits[at] as number, cosine } }))
    .sort((a, b) => rankOf(b, placeOf(b)) - rankOf(a, placeOf(a)));
  return stillListed(memory, ranked);
}

const isWorthListing = ({ byMeaning, meaning: { cosine, logit } }: RankedRow): boolean =>
  !byMeaning || logit >= LEAST_LOGIT || (cosine ?? 0) >= LEAST_COSINE;

/** Drops what was changed or erased while the models read it. */
async function stillListed<Row extends EntryRow>(memory: Memory, rows: Row[]): Promise<Row[]> {
  await memory.sync();
  const textOf = ({ ref }: Row): string | undefined => {
    const factId = factIdOf(ref);
    return (factId === undefined ? memory.document(ref) : readFact(memory.facts.store, factId))?.content;
  };
  return rows.filter((row) => row.status !== 'current' || textOf(row) === row.content);
}

/**
 * The best 8 by words and the best 8 by meaning, the best first, however far off they are. Null while models
 * are off. It waits for vectors as `Meaning.settled` does, and without them reranks 16 word matches.
 */
export async function bestByMeaning(
  memory: Memory,
  query: EntryQuery,
  range: Range = {},
): Promise<RankedRow[] | null> {
  const [search, { meaning }] = [searchOf(query), memory];
  if (!search || !meaning) return null;
  const asked = await ask(search, meaning.models, await meaning.settled(range), range);
  const first = { ...range, group: 'listed', offset: 0, limit: asked.near ? BEST : 2 * BEST } as const;
  const { rows: byWords } = await retrieve(memory, query, first);
  const near = await nearestRows(memory, query, range, asked, { withMatches: true });
  return reranked(memory, byWords, near, asked, range);
}

/**
 * Search for commands and tools. With models off, or failing, it is `retrieve`. Otherwise the reranked rows
 * come first, those without the words marked `byMeaning`, and then the other word matches.
 */
export async function searchEntries(
  memory: Memory,
  query: EntryQuery,
  range: Range = {},
): Promise<EntryPage> {
  const { offset = 0, limit = Infinity } = range;
  let best: RankedRow[] | null;
  try {
    best = query.sort || range.group === 'undetermined' ? null : await bestByMeaning(memory, query, range);
  } catch (error) {
    if (!isFailure(error, 'damaged', 'unsupported', 'interrupted')) throw error;
    return { ...(await retrieve(memory, query, range)), meaningProblem: error.message };
  }
  if (!best) return retrieve(memory, query, range);
  const head = best.filter(isWorthListing);
  const page = await retrieve(memory, query, { ...range, offset: 0, limit: offset + limit });
  const rest = page.rows.filter(({ ref }) => !head.some((row) => row.ref === ref));
  return {
    ...page,
    rows: [...head, ...rest].slice(offset, offset + limit),
    total: page.total + head.filter(({ byMeaning }) => byMeaning).length,
  };
}

/** For the window, which has shown the word matches: what meaning adds to them, from the vectors made so far. */
export async function addedByMeaning(
  memory: Memory,
  query: EntryQuery,
  range: Range = {},
): Promise<EntryPage> {
  const [search, { meaning }] = [searchOf(query), memory];
  const none = { rows: [], total: 0, undeterminedTotal: 0, provisional: false };
  if (!search || !meaning) return none;
  const vectors = await meaning.vectors(range);
  const asked = await ask(search, meaning.models, vectors, range);
  const embedded = vectors.progress;
  const near = await nearestRows(memory, query, range, asked, { withMatches: false });
  const rows = (await reranked(memory, [], near, asked, range)).filter(isWorthListing);
  const { offset = 0, limit = Infinity } = range;
  return { ...none, rows: rows.slice(offset, offset + limit), total: rows.length, embedded };
}
