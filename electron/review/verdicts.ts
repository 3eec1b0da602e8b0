import type { BulkOutcome, UndoStep } from '../../shared/contract/facts.ts';
import type { Seen, Verdict } from '../../shared/contract/review.ts';
import type { Version } from '../../shared/facts.ts';
import { Failure, fromReply } from '../../shared/failure.ts';
import type { Work } from '../isolate/run-task.ts';
import { toOutcome, writeEach } from '../memory/bulk.ts';
import * as edits from '../memory/edits.ts';
import type { Memory } from '../memory/memory.ts';
import { changedMeanwhile, requireHistory, revisionOf } from '../memory/revision.ts';
import * as writes from '../memory/writes.ts';
import { confirm, end, type History, predecessor, restore, revert, type Tx } from '../store/index.ts';
import { currentOf } from './evidence.ts';

/** The fact, provided that it is still current at the version that the user saw. */
export function requireSeen(tx: Tx, { factId, seq }: Seen): { history: History; version: Version } {
  const history = requireHistory(tx.store, factId);
  const version = currentOf(history);
  if (version?.seq !== seq) throw changedMeanwhile(factId);
  return { history, version };
}

/** The fact as it now stands, for an edit inside the same transaction. */
export const asItStands = (tx: Tx, factId: number): { factId: number; revision: string } => ({
  factId,
  revision: revisionOf(requireHistory(tx.store, factId)),
});

/** It ends on the day its successor began, if that is known and later than its own start. */
function giveWay(tx: Tx, old: Version, { validFrom }: Version): UndoStep[] {
  const validTo = validFrom && validFrom > (old.validFrom ?? '') ? validFrom : undefined;
  return edits.end(tx, { ...asItStands(tx, old.factId), validTo }).undo;
}

/**
 * The plugin cannot strike a fact out, but a corrected version holds on no day. So the start is corrected to today
 * and the fact ended, which leaves a last version that spans no day either. No wording is written.
 */
function withdraw(tx: Tx, version: Version): UndoStep[] {
  const { factId } = version;
  const earlier = predecessor(tx, version);
  if (earlier?.status === 'changed') return withdrawChange(tx, earlier);
  const corrected = edits.correct(tx, { ...asItStands(tx, factId), validFrom: tx.today });
  return [...corrected.undo, ...edits.end(tx, asItStands(tx, factId)).undo];
}

/**
 * A later start would stretch the `earlier` wording up to today. Instead the change is reverted, and that wording
 * ends where it had ended. The plugin has no way to take a revert back.
 */
function withdrawChange(tx: Tx, { factId, seq, validTo, validToExact }: Version): UndoStep[] {
  while (currentOf(requireHistory(tx.store, factId))?.seq !== seq) revert(tx, { factId });
  end(tx, { factId, validTo: validToExact ? validTo : undefined });
  return [];
}

function vouchFor(tx: Tx, history: History, version: Version): UndoStep[] {
  const { factId } = history;
  const confirms = version.source.origin === 'inferred' && tx.layout.has('fact_confirmations');
  const trust = confirms ? confirm(tx, { factId, source: edits.BY_HAND }).trust : (history.fact?.trust ?? 0);
  if (trust < tx.store.defaultTrust) restore(tx, { factId, trust: tx.store.defaultTrust });
  // The plugin has no way to take a confirmation back.
  return confirms ? [] : edits.undoByRestore(tx, history);
}

function apply(tx: Tx, verdict: Verdict, fact: Seen): UndoStep[] {
  const { history, version } = requireSeen(tx, fact);
  if (verdict.kind === 'true') return vouchFor(tx, history, version);
  if (verdict.keep?.factId === fact.factId)
    throw new Failure('invalid', `Fact ${fact.factId} cannot give way to itself.`);
  const kept = verdict.keep && requireSeen(tx, verdict.keep).version;
  if (!kept || verdict.kind === 'end') return edits.end(tx, asItStands(tx, fact.factId)).undo;
  if (verdict.kind === 'changed') return giveWay(tx, version, kept);
  if (verdict.kind === 'wrong') return withdraw(tx, version);
  writes.merge(tx, { factId: kept.factId, from: [fact.factId] });
  return [];
}

/** Runs `operation` on each fact. If it can be done to none, it fails with the first cause. */
export async function editEach(
  memory: Memory,
  facts: Seen[],
  operation: (tx: Tx, fact: Seen) => UndoStep[],
  work?: Work,
): Promise<BulkOutcome> {
  const replies = await writeEach(memory, facts, operation, work);
  if (replies[0] && replies.every(({ ok }) => !ok)) fromReply(replies[0]);
  return toOutcome(facts, replies);
}

export async function decide(memory: Memory, verdict: Verdict, work?: Work): Promise<BulkOutcome> {
  if (verdict.kind === 'merge' && !memory.canMerge) {
    throw new Failure(
      'refused',
      'Merging needs the holographic plugin 0.19 or later. Keep one fact and end the rest instead.',
    );
  }
  return editEach(memory, verdict.facts, (tx, fact) => apply(tx, verdict, fact), work);
}
