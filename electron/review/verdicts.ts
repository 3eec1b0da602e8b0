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
import { confirm, type History, restore, type Tx } from '../store/index.ts';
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
 * Only a correction takes a wording out of the past, so the fact is corrected to the right one and then
 * ended as its duplicate. Two current facts cannot have one text, so the copy differs by a full stop.
 */
function withdraw(tx: Tx, { factId }: Version, right: Version): UndoStep[] {
  const content = /[.。]$/.test(right.content) ? right.content.slice(0, -1) : `${right.content}.`;
  const corrected = edits.correct(tx, { ...asItStands(tx, factId), content });
  return [...corrected.undo, ...edits.end(tx, asItStands(tx, factId)).undo];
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
  if (verdict.kind === 'wrong') return withdraw(tx, version, kept);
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
