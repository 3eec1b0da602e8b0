import type { Version } from '../../../../shared/facts.ts';
import { Failure } from '../../../../shared/failure.ts';
import { assertHistory, duplicateOf, notCurrent, requireVersion } from './arguments.ts';
import { removeRow, restoreRow, rewriteRow, setTrust } from './fact-rows.ts';
import { rowWithText } from './holder.ts';
import { reconcile } from './reconcile.ts';
import type { FactRecord } from './records.ts';
import { headVersion, rowOf, versionById } from './rows.ts';
import type { Tx } from './tx.ts';
import { alignPredecessor, closeVersion, reopenVersion, takeRecordedNames } from './version-rows.ts';

export interface Reverted {
  status: 'reverted';
  factId: number;
  /** The seq that is current again. Null if a resume was undone, so that the fact is ended again. */
  currentVersion: number | null;
}

/** The version that a revert would go back to, if any. If it is `ended` and the fact is current, it stays ended. */
export function revertTarget({ fact, versions }: FactRecord): Version | undefined {
  const head = versions.filter(({ status }) => status !== 'corrected').at(-1);
  if (!fact) return head?.status === 'ended' ? head : undefined;
  const current = versions.find(({ status }) => status === 'current');
  return versions.find(({ versionId }) => versionId === current?.supersedes);
}

/** Undoes the last change, correction, end or resume. It makes no version, and there is no redo. */
export function revert(tx: Tx, { factId }: { factId: number }): Reverted {
  assertHistory(tx, 'revert a fact');
  reconcile(tx, factId);
  const fact = rowOf(tx.store, factId);
  if (!fact) {
    const head = headVersion(tx.store, factId);
    if (head?.status !== 'ended') throw notCurrent(tx, factId);
    assertTextFree(tx, head);
    reopenVersion(tx, head);
    restoreRow(tx, factId, head, head.trust ?? tx.store.defaultTrust);
    return { status: 'reverted', factId, currentVersion: head.seq };
  }

  const current = requireVersion(tx, factId);
  const previous = versionById(tx.store, current.supersedes);
  if (!previous)
    throw new Failure('refused', `There is nothing to revert: fact ${factId} has no earlier version.`);
  closeVersion(tx, current, 'corrected', fact.trust);
  if (previous.status === 'ended') {
    removeRow(tx, fact);
    return { status: 'reverted', factId, currentVersion: null };
  }
  assertTextFree(tx, previous);
  reopenVersion(tx, previous);
  alignPredecessor(tx, previous);
  rewriteRow(tx, fact, previous, takeRecordedNames(tx, previous, current));
  setTrust(tx, factId, previous.trust ?? fact.trust);
  return { status: 'reverted', factId, currentVersion: previous.seq };
}

function assertTextFree(tx: Tx, { factId, content }: Version): void {
  const other = rowWithText(tx.store, content) ?? factId;
  if (other !== factId) throw duplicateOf(other);
}
