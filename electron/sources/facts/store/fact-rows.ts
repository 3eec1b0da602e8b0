import type { Timestamp } from '../../../../shared/days.ts';
import type { Fact } from '../../../../shared/facts.ts';
import { linkedIds, removeLink } from './entity-rows.ts';
import { carriedNames, linkNames, setLinks } from './links.ts';
import { settleSweep, sweep } from './sweep.ts';
import type { Tx } from './tx.ts';
import { dropBanks, encodeRow } from './vectors.ts';

// Writes to a row of `facts`, each with the links, vector and banks that depend on it.

export type RowText = Pick<Fact, 'content' | 'category' | 'tags'>;

export const clampTrust = (trust: number): number => Math.min(1, Math.max(0, trust));

export function startTrust(tx: Tx, origin: string | null | undefined): number {
  const bonus = origin === 'said' || origin === 'confirmed' ? 0.1 : origin === 'inferred' ? -0.1 : 0;
  return clampTrust(tx.store.defaultTrust + bonus);
}

interface NewRow extends RowText {
  trust: number;
  names?: string[] | undefined;
  /** To bring back a fact that had ended. */
  factId?: number;
  createdAt?: Timestamp | undefined;
}

export function insertRow(tx: Tx, row: NewRow): number {
  settleSweep(tx);
  const factId = tx.sql.insert(
    `INSERT INTO facts (fact_id, content, category, tags, trust_score, retrieval_count, helpful_count, created_at, updated_at)
     VALUES (?, ?, ?, ?, ?, 0, 0, ?, ?)`,
    ...[row.factId ?? null, row.content, row.category, row.tags, row.trust, row.createdAt ?? tx.now, tx.now],
  );
  tx.touch(factId, true);
  setLinks(tx, factId, row.content, row.names ?? []);
  encodeRow(tx, factId);
  dropBanks(tx, row.category);
  return factId;
}

export function restoreRow(tx: Tx, factId: number, row: RowText, trust: number, names?: string[]): void {
  const createdAt = tx.sql.value<Timestamp>(
    'SELECT min(recorded_at) FROM fact_versions WHERE fact_id = ?',
    factId,
  );
  insertRow(tx, { ...row, factId, trust, names, createdAt });
}

/** `names` replace the fact's declared names; without them, those that still apply are kept. */
export function rewriteRow(tx: Tx, old: Fact, { content, category, tags }: RowText, names?: string[]): void {
  settleSweep(tx);
  const { factId } = old;
  tx.sql.run(
    'UPDATE facts SET content = ?, category = ?, tags = ?, updated_at = ? WHERE fact_id = ?',
    ...[content, category, tags, tx.now, factId],
  );
  setLinks(tx, factId, content, names ?? carriedNames(tx, factId, old.content, content));
  encodeRow(tx, factId);
  sweep(tx);
  dropBanks(tx, old.category, category);
}

/** Changes tags and category in place, on the row and its current version. */
export function relabel(tx: Tx, old: Fact, category: string, tags: string): void {
  if (category === old.category && tags === old.tags) return;
  tx.touch(old.factId);
  tx.sql.run('UPDATE facts SET category = ?, tags = ? WHERE fact_id = ?', category, tags, old.factId);
  if (tx.layout.history) copyLabelsToVersion(tx, { factId: old.factId, category, tags });
  if (category !== old.category) dropBanks(tx, old.category, category);
}

export function copyLabelsToVersion(
  tx: Tx,
  { factId, category, tags }: Pick<Fact, 'factId' | 'category' | 'tags'>,
): void {
  tx.sql.run(
    "UPDATE fact_versions SET category = ?, tags = ? WHERE fact_id = ? AND status = 'current'",
    category,
    tags,
    factId,
  );
}

export function declareOn(tx: Tx, factId: number, names: string[] | undefined): void {
  if (!names?.length) return;
  tx.touch(factId);
  settleSweep(tx);
  if (linkNames(tx, factId, names)) encodeRow(tx, factId);
}

export function setTrust(tx: Tx, factId: number, trust: number): void {
  tx.sql.run('UPDATE facts SET trust_score = ? WHERE fact_id = ?', clampTrust(trust), factId);
}

export function stamp(tx: Tx, factId: number): void {
  tx.sql.run('UPDATE facts SET updated_at = ? WHERE fact_id = ?', tx.now, factId);
}

/** A new claim has earned nothing yet. */
export function resetStanding(tx: Tx, factId: number, trust: number): void {
  tx.sql.run(
    'UPDATE facts SET trust_score = ?, retrieval_count = 0, helpful_count = 0 WHERE fact_id = ?',
    clampTrust(trust),
    factId,
  );
  if (tx.layout.has('fact_confirmations'))
    tx.sql.run('DELETE FROM fact_confirmations WHERE fact_id = ?', factId);
}

export function removeRow(tx: Tx, { factId, category }: Pick<Fact, 'factId' | 'category'>): void {
  if (tx.layout.has('fact_embeddings')) tx.sql.run('DELETE FROM fact_embeddings WHERE fact_id = ?', factId);
  for (const entityId of linkedIds(tx, factId)) removeLink(tx, factId, entityId);
  tx.sql.run('DELETE FROM facts WHERE fact_id = ?', factId);
  sweep(tx);
  dropBanks(tx, category);
}
