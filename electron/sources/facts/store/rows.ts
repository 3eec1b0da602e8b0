import type { Timestamp } from '../../../../shared/days.ts';
import type { Fact, Provenance, Version } from '../../../../shared/facts.ts';
import type { StoreReader } from './write-cache.ts';

/** A copy that was folded into another fact. */
export interface Merge {
  fromFactId: number;
  intoFactId: number;
  intoVersionId: number;
  mergedAt: Timestamp;
}

// Rows exactly as stored, but for NULLs and blobs that another writer may have left in them.

const LABELS =
  "CAST(content AS TEXT), coalesce(CAST(category AS TEXT), 'general'), coalesce(CAST(tags AS TEXT), '')";

type FactTuple = [number, string, string, string, number, number, number, string, string];

export function selectFacts(store: StoreReader, where: string, ...values: unknown[]): Fact[] {
  const rows = store.sql.tuples<FactTuple>(
    `SELECT fact_id, ${LABELS}, coalesce(CAST(trust_score AS REAL), 0.5), coalesce(retrieval_count, 0),
       coalesce(helpful_count, 0), CAST(coalesce(created_at, updated_at, '') AS TEXT),
       CAST(coalesce(updated_at, created_at, '') AS TEXT)
     FROM facts WHERE ${where}`,
    ...values,
  );
  return rows.map(
    ([factId, content, category, tags, trust, retrievalCount, helpfulCount, createdAt, updatedAt]) => ({
      factId,
      content,
      category,
      tags,
      trust,
      retrievalCount,
      helpfulCount,
      createdAt,
      updatedAt,
    }),
  );
}

type Text = string | null;
type Num = number | null;
// biome-ignore format: grouped as the columns are
type VersionTuple = [
  number, number, number, string, string, string, Version['status'],
  Text, Text, number, string, string, Text, Num, Num, Num,
  Text, Text, Text, Text, Text, Text, Text, Text, Text,
];

export function selectVersions(store: StoreReader, where: string, ...values: unknown[]): Version[] {
  if (!store.layout.history) return [];
  const rows = store.sql.tuples<VersionTuple>(
    `SELECT version_id, fact_id, seq, ${LABELS}, status,
       valid_from, valid_to, valid_to_exact, recorded_at, recorded_on, closed_at, supersedes, superseded_by, trust_score,
       src_via, src_platform, src_chat_type, src_chat_id, src_thread_id, src_session_id, src_user_id, src_user_name,
       ${store.layout.has('fact_versions', 'src_origin') ? 'src_origin' : 'NULL'}
     FROM fact_versions WHERE ${where}`,
    ...values,
  );
  return rows.map((row) => ({
    versionId: row[0],
    factId: row[1],
    seq: row[2],
    content: row[3],
    category: row[4],
    tags: row[5],
    status: row[6],
    validFrom: row[7],
    validTo: row[8],
    validToExact: row[9] !== 0,
    recordedAt: row[10],
    recordedOn: row[11],
    closedAt: row[12],
    supersedes: row[13],
    supersededBy: row[14],
    trust: row[15],
    source: {
      via: row[16],
      platform: row[17],
      chatType: row[18],
      chatId: row[19],
      threadId: row[20],
      sessionId: row[21],
      userId: row[22],
      userName: row[23],
      origin: row[24],
    },
  }));
}

export function selectMerges(store: StoreReader, where: string, ...values: unknown[]): Merge[] {
  if (!store.layout.history || !store.layout.has('fact_merges')) return [];
  return store.sql.all<Merge>(
    `SELECT from_fact_id AS fromFactId, into_fact_id AS intoFactId, into_version_id AS intoVersionId,
       merged_at AS mergedAt FROM fact_merges WHERE ${where} ORDER BY from_fact_id`,
    ...values,
  );
}

export const rowOf = (store: StoreReader, factId: number): Fact | undefined =>
  selectFacts(store, 'fact_id = ?', factId)[0];

export const versionById = (store: StoreReader, versionId: number | null): Version | undefined =>
  selectVersions(store, 'version_id = ?', versionId)[0];

export const currentVersion = (store: StoreReader, factId: number): Version | undefined =>
  selectVersions(store, "fact_id = ? AND status = 'current'", factId)[0];

/** The latest version that was not a mistake. */
export const headVersion = (store: StoreReader, factId: number): Version | undefined =>
  selectVersions(store, "fact_id = ? AND status != 'corrected' ORDER BY seq DESC LIMIT 1", factId)[0];

export const mergeOf = (store: StoreReader, copyId: number): Merge | undefined =>
  selectMerges(store, 'from_fact_id = ?', copyId)[0];

export const toSource = (given: Partial<Provenance> = {}): Provenance => ({
  via: given.via || null,
  platform: given.platform || null,
  chatType: given.chatType || null,
  chatId: given.chatId || null,
  threadId: given.threadId || null,
  sessionId: given.sessionId || null,
  userId: given.userId || null,
  userName: given.userName || null,
  origin: given.origin || null,
});
