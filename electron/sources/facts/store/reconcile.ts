import { erase } from './erase.ts';
import { copyLabelsToVersion } from './fact-rows.ts';
import { keepIsGone, legacyVersion, overwrittenBy } from './records.ts';
import { currentVersion, rowOf } from './rows.ts';
import type { Tx } from './tx.ts';
import { closeVersion, openVersion } from './version-rows.ts';
import type { StoreReader } from './write-cache.ts';

/** Facts whose row and current version disagree, or that have only one of the two. */
export function findDrift(store: StoreReader, first: number, last: number): number[] {
  return store.sql.column<number>(
    `SELECT f.fact_id FROM facts f LEFT JOIN fact_versions v ON v.fact_id = f.fact_id AND v.status = 'current'
     WHERE f.fact_id BETWEEN :first AND :last
       AND (v.content IS NOT f.content OR v.tags IS NOT f.tags OR v.category IS NOT f.category)
     UNION
     SELECT v.fact_id FROM fact_versions v
     WHERE v.fact_id BETWEEN :first AND :last AND +v.status = 'current'
       AND NOT EXISTS (SELECT 1 FROM facts f WHERE f.fact_id = v.fact_id)`,
    { first, last },
  );
}

/**
 * Brings history into line with rows that were written without it; the row wins. The facts that are
 * about to be edited are checked whatever we believe we know.
 */
export function reconcile(tx: Tx, ...editing: number[]): void {
  if (tx.layout.history) followAll(tx, editing);
  for (const factId of editing) tx.touch(factId);
}

function followAll(tx: Tx, editing: number[]): void {
  const { writeCache } = tx.store;
  if (!tx.progress.reconciled) {
    writeCache.drift ??= findDrift(tx.store, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
    followRows(tx, writeCache.drift);
    followMerges(tx);
    tx.progress.reconciled = true;
  }
  followRows(tx, editing);
}

function followRows(tx: Tx, factIds: number[]): void {
  const pairs = [...new Set(factIds)].map((factId) => ({
    factId,
    row: rowOf(tx.store, factId),
    version: currentVersion(tx.store, factId),
  }));
  for (const { factId, row, version } of pairs) {
    if (row && !version) openVersion(tx, factId, legacyVersion(tx.store, row, 0, null));
  }
  for (const { factId, row, version } of pairs) {
    if (!row || !version) continue;
    if (row.content !== version.content) {
      const next = legacyVersion(tx.store, row, 0, version.versionId);
      closeVersion(tx, version, 'changed', row.trust, {
        validTo: overwrittenBy(version, next),
        exact: false,
      });
      openVersion(tx, factId, next);
    } else if (row.tags !== version.tags || row.category !== version.category) {
      copyLabelsToVersion(tx, row);
    }
  }
  erase(
    tx,
    pairs.filter(({ row, version }) => version && !row).map(({ factId }) => factId),
  );
}

function followMerges(tx: Tx): void {
  if (!tx.layout.has('fact_merges')) return;
  tx.sql.run(
    'DELETE FROM fact_merges WHERE NOT EXISTS (SELECT 1 FROM fact_versions WHERE fact_id = from_fact_id)',
  );
  const suspects = tx.sql.tuples<[number, number]>(
    `SELECT from_fact_id, into_fact_id FROM fact_merges
     WHERE into_fact_id IN (SELECT fact_id FROM forgotten) OR into_fact_id NOT IN (SELECT fact_id FROM facts)`,
  );
  erase(
    tx,
    suspects.filter(([, keepId]) => keepIsGone(tx.store, keepId)).map(([copyId]) => copyId),
  );
}
