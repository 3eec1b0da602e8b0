// The actions that find current or past facts.

import type { EntryQuery } from '../../../shared/contract/memory.ts';
import { type Day, localDay, parseTimestamp } from '../../../shared/days.ts';
import type { AsOf, Fact } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { isFactRow } from '../../../shared/listing.ts';
import type { Memory } from '../../engine/memory.ts';
import { searchEntries } from '../../engine/search/by-meaning.ts';
import { retrieve } from '../../engine/search/retrieve.ts';
import { weightOf } from '../../index/word-indexes.ts';
import { checkDay, factsByTrust, readFact, type Store } from '../../sources/facts/store/index.ts';
import type { Session } from '../session.ts';
import type { Answer } from '../tool.ts';
import { reading } from './action.ts';
import { type Args, nextPage, rangeOf, required, sliceOf } from './arguments.ts';
import { factJson, listedJson, meaningJson, rounded } from './rows.ts';

export interface Found {
  fact: Fact;
  score: number;
}

export const NO_HITS = { results: [], count: 0 };

type Days = Pick<Args, 'as_of' | 'believed_on'>;

export function askedDay({ as_of, believed_on }: Days, today: Day): AsOf | undefined {
  const held = checkDay(as_of, today);
  const believed = checkDay(believed_on, today);
  if (held && believed) throw new Failure('invalid', 'Give as_of or believed_on, not both.');
  if (held) return { day: held, clock: 'held' };
  return believed ? { day: believed, clock: 'believed' } : undefined;
}

export const dayJson = ({ day, clock }: AsOf): Answer => ({
  [clock === 'held' ? 'as_of' : 'believed_on']: day,
});

/** Where there is no store yet, a day is still checked and answered for. */
export function emptyDay(days: Days, timezone = 'UTC'): Answer {
  const asOf = askedDay(days, localDay(new Date(), timezone));
  return asOf ? dayJson(asOf) : {};
}

const nothingUnder =
  (key: string) =>
  (args: Args, session: Session): Answer => ({
    ...emptyDay(args, session.profile()?.timezone),
    [key]: [],
    undetermined: [],
    count: 0,
    total: 0,
  });

/** Both groups are paged together, so there is a next page while either has more. */
async function onDay(
  memory: Memory,
  args: Args,
  query: EntryQuery & { asOf: AsOf },
  key: string,
): Promise<Answer> {
  const range = rangeOf(args);
  const filtered = { ...query, categories: args.category ? [args.category] : [] };
  const listed = await searchEntries(memory, filtered, range);
  const undetermined = await retrieve(memory, filtered, { ...range, group: 'undetermined' });
  const { withholds } = memory;
  return {
    ...dayJson(query.asOf),
    [key]: listed.rows.map((row) => listedJson(row, withholds)),
    undetermined: undetermined.rows.map((row) => listedJson(row, withholds)),
    count: listed.rows.length,
    total: listed.total,
    ...nextPage(Math.max(listed.total, listed.undeterminedTotal), range),
    ...(listed.undeterminedTotal > 0 && {
      note: 'The dates on record do not settle whether the undetermined entries held on that day.',
    }),
  };
}

/** One page of what was found, which counts as recalled. */
export async function hits(
  memory: Memory,
  args: Args,
  session: Session,
  found: Found[],
  more: (hit: Found, at: number) => Answer = () => ({}),
): Promise<Answer> {
  const { store, withholds } = memory.facts;
  const range = rangeOf(args);
  const page = sliceOf(found, range);
  const results = store.read(() =>
    page.map((hit, at) => ({
      ...factJson(store, hit.fact, withholds),
      score: rounded(hit.score),
      ...more(hit, range.offset + at),
    })),
  );
  await session.countRecalls(
    memory,
    page.map(({ fact }) => fact.factId),
  );
  return { results, count: results.length, ...nextPage(found.length, range) };
}

export const minTrustOf = (args: Args, session: Session): number =>
  args.min_trust ?? session.settings.minTrust;

export async function searchPresent(
  memory: Memory,
  args: Args,
  session: Session,
  query: string,
  find = retrieve,
): Promise<Answer> {
  const { offset, limit } = rangeOf(args);
  const filters = { categories: args.category ? [args.category] : [], minTrust: minTrustOf(args, session) };
  const { rows, meaningProblem } = await find(
    memory,
    { search: query, ...filters },
    { limit: offset + limit + 1 },
  );
  const { store, settings } = memory.facts;
  const found = store.read(() =>
    rows.filter(isFactRow).flatMap((row) => {
      const [fact, score] = [readFact(store, row.factId), row.score ?? 0];
      const standing = { trust: row.trust, recordedAt: parseTimestamp(row.recordedAt).getTime() || 0 };
      // How well the words match, before trust and decay.
      const relevance = score / weightOf(standing, settings.decayHalfLife, memory.now.getTime()) || 0;
      return fact ? { fact, score, relevance, row } : [];
    }),
  );
  const best = found.reduce((most, { relevance }) => Math.max(most, relevance), Number.MIN_VALUE);
  const answer = await hits(memory, args, session, found, ({ fact }, at) => {
    const { relevance, row } = found[at] as (typeof found)[number];
    const rank = rounded(relevance / best);
    const words = row.matches.map(({ start, end }) => fact.content.slice(start, end));
    const why =
      words.length > 0 ? { kind: 'words', words, rank } : { kind: row.byMeaning ? 'meaning' : 'tags', rank };
    return { fts_rank: rank, ...meaningJson(row), ...(args.explain && { why }) };
  });
  return { ...answer, ...(meaningProblem && { meaning_problem: meaningProblem }) };
}

const searchStore = reading(nothingUnder('results'), (memory, args, session) => {
  const query = required(args, 'query');
  const asOf = askedDay(args, memory.facts.store.today());
  if (!asOf) return searchPresent(memory, args, session, query, searchEntries);
  return onDay(memory, args, { search: query, asOf, minTrust: minTrustOf(args, session) }, 'results');
});

export function search(args: Args, session: Session): Answer | Promise<Answer> {
  if (!required(args, 'query').trim()) throw new Failure('invalid', 'The query must not be empty.');
  return searchStore(args, session);
}

export const byTrust = (store: Store, args: Args): { facts: Fact[]; total: number } =>
  factsByTrust(store, { minTrust: args.min_trust ?? 0, category: args.category ?? '' }, rangeOf(args));

export const list = reading(nothingUnder('facts'), (memory, args) => {
  const { store, withholds } = memory.facts;
  const asOf = askedDay(args, store.today());
  if (asOf) {
    return onDay(
      memory,
      args,
      { asOf, minTrust: args.min_trust, sort: { by: 'trust', descending: true } },
      'facts',
    );
  }
  return store.read(() => {
    const { facts, total } = byTrust(store, args);
    return {
      facts: facts.map((fact) => factJson(store, fact, withholds)),
      count: facts.length,
      total,
      ...nextPage(total, rangeOf(args)),
    };
  });
});
