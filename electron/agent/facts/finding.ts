// The actions that find current or past facts.
import type { FactQuery } from '../../../shared/contract/facts.ts';
import { type Day, localDay } from '../../../shared/days.ts';
import type { AsOf, Fact } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import type { Memory } from '../../memory/memory.ts';
import { type Found, searchFacts } from '../../memory/search.ts';
import { weightOf } from '../../memory/text-indexes.ts';
import { checkDay, type Store } from '../../store/index.ts';
import { selectFacts } from '../../store/rows.ts';
import type { Session } from '../session.ts';
import type { Answer } from '../tool.ts';
import { reading } from './action.ts';
import { type Args, nextPage, rangeOf, required, sliceOf } from './arguments.ts';
import { factJson, listedJson, rounded } from './rows.ts';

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
  query: FactQuery & { asOf: AsOf },
  key: string,
): Promise<Answer> {
  const range = rangeOf(args);
  const filtered = { ...query, categories: args.category ? [args.category] : [] };
  const listed = await memory.listing.page(filtered, range);
  const undetermined = await memory.listing.page(filtered, { ...range, group: 'undetermined' });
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
  const { store, withholds } = memory;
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
): Promise<Answer> {
  const { offset, limit } = rangeOf(args);
  const filters = { category: args.category, minTrust: minTrustOf(args, session), limit: offset + limit + 1 };
  const found = await searchFacts(memory, query, filters);
  const present = await memory.present.get();
  const now = memory.store.now().getTime();
  // How well the words match, before trust and decay.
  const relevances = found.map(({ fact, score }) => {
    const standing = present.standing(fact.factId);
    return (standing && score / weightOf(standing, memory.settings.decayHalfLife, now)) || 0;
  });
  const best = relevances.reduce((most, relevance) => Math.max(most, relevance), Number.MIN_VALUE);
  const highlight = args.explain ? present.index.highlighter(query) : undefined;
  return hits(memory, args, session, found, ({ fact }, at) => {
    const rank = rounded((relevances[at] ?? 0) / best);
    const words = highlight?.(fact.content).map(({ start, end }) => fact.content.slice(start, end));
    const why = words && (words.length > 0 ? { kind: 'words', words, rank } : { kind: 'tags', rank });
    return { fts_rank: rank, ...(why && { why }) };
  });
}

const searchStore = reading(nothingUnder('results'), (memory, args, session) => {
  const query = required(args, 'query');
  const asOf = askedDay(args, memory.store.today());
  if (!asOf) return searchPresent(memory, args, session, query);
  return onDay(memory, args, { search: query, asOf, minTrust: minTrustOf(args, session) }, 'results');
});

export function search(args: Args, session: Session): Answer | Promise<Answer> {
  if (!required(args, 'query').trim()) throw new Failure('invalid', 'The query must not be empty.');
  return searchStore(args, session);
}

const TRUST = 'coalesce(trust_score, 0.5)';
const FILTER = `${TRUST} >= :minTrust AND (:category = '' OR coalesce(category, 'general') = :category)`;

/** One page of the current facts, the most trusted first. It needs no index. */
export function byTrust(store: Store, args: Args): { facts: Fact[]; total: number } {
  const filter = { minTrust: args.min_trust ?? 0, category: args.category ?? '' };
  const page = `${FILTER} ORDER BY ${TRUST} DESC, fact_id LIMIT :limit OFFSET :offset`;
  return store.read(() => ({
    facts: selectFacts(store, page, { ...filter, ...rangeOf(args) }),
    total: store.sql.value<number>(`SELECT count(*) FROM facts WHERE ${FILTER}`, filter) ?? 0,
  }));
}

export const list = reading(nothingUnder('facts'), (memory, args) => {
  const { store, withholds } = memory;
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
