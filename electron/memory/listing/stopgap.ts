// Answers from the file's own indexes, for the moments in which a large store's are still being built.
import type { FactQuery } from '../../../shared/contract/facts.ts';
import { type FactRecord, readRecords, type Store } from '../../store/index.ts';

const MOST_WORDS = 16;

/** Only the present, unfiltered and unsorted, can be answered in this way. */
export const hasStopgap = ({
  asOf,
  categories,
  sources,
  minTrust,
  maxTrust,
  ended,
  sort,
}: FactQuery): boolean =>
  !asOf &&
  !categories?.length &&
  !sources?.length &&
  !minTrust &&
  (maxTrust ?? 1) >= 1 &&
  (ended ?? 'hide') === 'hide' &&
  !sort;

/** The ids of current facts that have these words, best first. With `typing`, all of them, as prefixes. */
export function matchInFile(
  store: Store,
  search: string,
  { typing, limit }: { typing: boolean; limit: number },
): number[] {
  const words = (search.match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, MOST_WORDS);
  const match = words.map((word) => `"${word}"${typing ? '*' : ''}`).join(typing ? ' AND ' : ' OR ');
  const sql = 'SELECT rowid FROM facts_fts WHERE facts_fts MATCH ? ORDER BY rank LIMIT ?';
  return store.read(() =>
    match && store.layout.has('facts_fts') ? store.sql.column<number>(sql, match, limit) : [],
  );
}

const MOST_MATCHES = 200;

export function stopgapPage(
  store: Store,
  search: string,
  offset: number,
  limit: number,
): { records: FactRecord[]; total: number } {
  return store.read(() => {
    const recordsOf = (factIds: number[]): FactRecord[] =>
      factIds.flatMap((factId) => readRecords(store, factId, factId));
    if (search) {
      const matches = matchInFile(store, search, { typing: true, limit: MOST_MATCHES });
      return { records: recordsOf(matches.slice(offset, offset + limit)), total: matches.length };
    }
    const newest = store.layout.history
      ? "SELECT fact_id FROM fact_versions NOT INDEXED WHERE status = 'current' ORDER BY version_id DESC"
      : 'SELECT fact_id FROM facts ORDER BY fact_id DESC';
    return {
      records: recordsOf(store.sql.column<number>(`${newest} LIMIT ? OFFSET ?`, limit, offset)),
      total: store.sql.value<number>('SELECT count(*) FROM facts') ?? 0,
    };
  });
}
