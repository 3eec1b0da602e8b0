// Answers from the file's own indexes, for the moments in which a large store's are still being built.
import { type FactRecord, readRecords, type Store } from './store/index.ts';

const MOST_WORDS = 16;

/** The ids of current facts that have these words, best first. With `typing`, all of them, as prefixes. */
function matchInFile(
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

export function fallbackPage(
  store: Store,
  { search, typing }: { search: string; typing: boolean },
  offset: number,
  limit: number,
): { records: FactRecord[]; total: number } {
  return store.read(() => {
    const recordsOf = (factIds: number[]): FactRecord[] =>
      factIds.flatMap((factId) => readRecords(store, factId, factId));
    if (search) {
      const matches = matchInFile(store, search, { typing, limit: typing ? MOST_MATCHES : offset + limit });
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
