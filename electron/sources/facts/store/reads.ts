// Reads that the use cases above need, so that no SQL of the store's lives outside this source.

import type { Author, AuthorKind, AuthorSummary } from '../../../../shared/contract/review.ts';
import type { Fact, Version } from '../../../../shared/facts.ts';
import { LIST, list } from './queries.ts';
import { selectFacts, selectVersions } from './rows.ts';
import type { StoreReader } from './write-cache.ts';

export function countRows(store: StoreReader, table: string, where = '1', ...values: unknown[]): number {
  return store.read(() =>
    store.layout.has(table)
      ? (store.sql.value<number>(`SELECT count(*) FROM ${table} WHERE ${where}`, ...values) ?? 0)
      : 0,
  );
}

export const factWithText = (store: StoreReader, text: string): Fact | undefined =>
  store.read(() => selectFacts(store, 'content = ?', text)[0]);

export const factsById = (store: StoreReader, factIds: number[]): Fact[] =>
  selectFacts(store, `fact_id IN ${LIST}`, list(factIds));

export const versionsById = (store: StoreReader, versionIds: number[]): Version[] =>
  selectVersions(store, `version_id IN ${LIST}`, list(versionIds));

/** Every fact that has the tag, and perhaps some with one like it. */
export function factsTaggedLike(store: StoreReader, tag: string): Fact[] {
  return store.read(() =>
    store.layout.has('facts_fts')
      ? selectFacts(
          store,
          'fact_id IN (SELECT rowid FROM facts_fts WHERE facts_fts MATCH ?) ORDER BY fact_id',
          `tags: "${tag}"`,
        )
      : selectFacts(store, 'instr(tags, ?) ORDER BY fact_id', tag),
  );
}

/** The most trusted first. */
export const factsOfEntity = (store: StoreReader, entityId: number, limit: number): Fact[] =>
  selectFacts(
    store,
    'fact_id IN (SELECT fact_id FROM fact_entities WHERE entity_id = ?) ORDER BY trust_score DESC, fact_id DESC LIMIT ?',
    entityId,
    limit,
  );

const TRUST = 'coalesce(trust_score, 0.5)';
const FILTER = `${TRUST} >= :minTrust AND (:category = '' OR coalesce(category, 'general') = :category)`;

/** One page of the current facts, the most trusted first. It needs no index. */
export function factsByTrust(
  store: StoreReader,
  filter: { minTrust: number; category: string },
  range: { offset: number; limit: number },
): { facts: Fact[]; total: number } {
  const page = `${FILTER} ORDER BY ${TRUST} DESC, fact_id LIMIT :limit OFFSET :offset`;
  return store.read(() => ({
    facts: selectFacts(store, page, { ...filter, ...range }),
    total: countRows(store, 'facts', FILTER, filter),
  }));
}

const AUTHOR_IDS: Record<AuthorKind, string> = {
  session: 'src_session_id',
  chat: 'src_chat_id',
  author: 'coalesce(src_user_id, src_user_name)',
};

/** Those who have written a version, the most recently active first. */
export function listAuthors(store: StoreReader, kind: AuthorKind): AuthorSummary[] {
  const id = AUTHOR_IDS[kind];
  const sql = `SELECT CAST(${id} AS TEXT) AS id, max(src_platform) AS platform,
      iif(count(DISTINCT src_user_name) = 1, max(src_user_name), NULL) AS userName,
      count(DISTINCT fact_id) AS facts, 0 AS notes, 0 AS skills, min(recorded_on) AS firstDay, max(recorded_on) AS lastDay
    FROM fact_versions WHERE ${id} <> ''
    GROUP BY ${id}${kind === 'session' ? '' : ', src_platform'} ORDER BY max(recorded_at) DESC`;
  return store.read(() =>
    store.layout.history
      ? store.sql.all<Omit<AuthorSummary, 'kind'>>(sql).map((row) => ({ kind, ...row }))
      : [],
  );
}

/** The newest first, on any platform. */
export function factsWrittenBy(store: StoreReader, { kind, id }: Author): number[] {
  const sql = `SELECT DISTINCT fact_id FROM fact_versions WHERE ${AUTHOR_IDS[kind]} = ? ORDER BY fact_id DESC`;
  return store.read(() => (store.layout.history ? store.sql.column<number>(sql, id) : []));
}
