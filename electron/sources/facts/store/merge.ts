import { Failure } from '../../../../shared/failure.ts';
import { droppedKeywords, parseTags, replaceLabels } from '../../../../shared/tags.ts';
import { assertHistory, checkDetails, requireRow, requireVersion } from './arguments.ts';
import { addLink, linkedIds } from './entity-rows.ts';
import { relabel, removeRow } from './fact-rows.ts';
import { needsPlugin } from './faults.ts';
import { readConfirmations } from './feedback.ts';
import { reconcile } from './reconcile.ts';
import { currentVersion, mergeOf } from './rows.ts';
import type { Tx } from './tx.ts';
import { dropBanks, encodeRow } from './vectors.ts';
import { closeVersion } from './version-rows.ts';

const MAX_MERGE_COPIES = 20;

export interface MergeInput {
  /** The fact to keep. */
  factId: number;
  from: number[];
  keywords?: string[] | undefined;
  /** Fact id to the version id that the caller saw. A mismatch fails as `stale`, with `changedSince`. */
  expect?: Record<number, number> | undefined;
}

export interface Merged {
  /** `unchanged` if every copy was merged into it before. */
  status: 'merged' | 'unchanged';
  factId: number;
  merged: number[];
  already: number[];
  countsAdded: { retrieval: number; helpful: number };
  mergedConfirmations: number;
  keywords: string[];
  /** Those for which the kept fact has no room. */
  keywordsDropped?: string[];
}

/** Folds duplicates into one fact. It cannot be undone, and plugin releases before 0.19 then refuse the file. */
export function merge(tx: Tx, input: MergeInput): Merged {
  const { factId, from } = input;
  assertHistory(tx, 'merge facts');
  if (!tx.layout.has('fact_merges')) throw needsPlugin('merge facts', '0.19');
  checkDetails(input);
  if (
    from.length < 1 ||
    from.length > MAX_MERGE_COPIES ||
    new Set([factId, ...from]).size !== from.length + 1
  ) {
    throw new Failure(
      'invalid',
      `A merge takes 1 to ${MAX_MERGE_COPIES} distinct facts besides the one to keep.`,
    );
  }
  reconcile(tx, factId, ...from);
  const keep = requireRow(tx, factId);
  const already = from.filter((copyId) => mergeOf(tx.store, copyId)?.intoFactId === factId);
  const merged = from.filter((copyId) => !already.includes(copyId));
  const copies = merged.map((copyId) => requireRow(tx, copyId));
  const result = {
    factId,
    merged,
    already,
    countsAdded: {
      retrieval: copies.reduce((sum, copy) => sum + copy.retrievalCount, 0),
      helpful: copies.reduce((sum, copy) => sum + copy.helpfulCount, 0),
    },
    mergedConfirmations: merged.flatMap((copyId) => readConfirmations(tx.store, copyId)).length,
  };
  if (copies.length === 0) return { status: 'unchanged', ...result, keywords: parseTags(keep.tags).keywords };
  assertExpected(tx, [factId, ...merged], input.expect ?? {});

  const intoVersionId = requireVersion(tx, factId).versionId;
  for (const copy of copies) {
    const version = requireVersion(tx, copy.factId);
    tx.sql.run(
      'UPDATE fact_merges SET into_fact_id = ?, into_version_id = iif(into_version_id = ?, ?, into_version_id) WHERE into_fact_id = ?',
      ...[factId, version.versionId, intoVersionId, copy.factId],
    );
    closeVersion(tx, version, 'merged', copy.trust);
    tx.sql.run(
      'INSERT INTO fact_merges (from_fact_id, into_fact_id, into_version_id, merged_at) VALUES (?, ?, ?, ?)',
      ...[copy.factId, factId, intoVersionId, tx.now],
    );
    for (const entityId of linkedIds(tx, copy.factId)) addLink(tx, factId, entityId);
    removeRow(tx, copy);
  }
  tx.sql.run(
    'UPDATE facts SET retrieval_count = ?, helpful_count = ? WHERE fact_id = ?',
    ...[
      keep.retrievalCount + result.countsAdded.retrieval,
      keep.helpfulCount + result.countsAdded.helpful,
      factId,
    ],
  );
  const keywords = input.keywords ?? [keep, ...copies].flatMap(({ tags }) => parseTags(tags).keywords);
  const tags = replaceLabels(keep.tags, { keywords });
  relabel(tx, keep, keep.category, tags);
  encodeRow(tx, factId);
  dropBanks(tx, keep.category);
  tx.sql.run("UPDATE meta SET value = '2' WHERE key = 'history_schema'");
  const keywordsDropped = droppedKeywords(keywords);
  return {
    status: 'merged',
    ...result,
    keywords: parseTags(tags).keywords,
    ...(keywordsDropped.length > 0 && { keywordsDropped }),
  };
}

function assertExpected(tx: Tx, factIds: number[], expect: Record<number, number>): void {
  const changedSince = factIds.filter(
    (factId) => factId in expect && expect[factId] !== currentVersion(tx.store, factId)?.versionId,
  );
  if (changedSince.length > 0) {
    throw new Failure('stale', `Not merged: fact ${changedSince.join(', ')} has changed since it was read.`, {
      changedSince,
    });
  }
}
