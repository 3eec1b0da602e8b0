import type { BulkOutcome, UndoStep } from '../../../shared/contract/memory.ts';
import type { Verdict } from '../../../shared/contract/review.ts';
import type { Seen } from '../../../shared/entries.ts';
import { factIdOf, kindOfRef } from '../../../shared/entries.ts';
import type { Version, Wording } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import type { Work } from '../../platform/jobs.ts';
import { vanished } from '../../sources/documents.ts';
import * as edits from '../../sources/facts/edits.ts';
import { changedMeanwhile, requireHistory } from '../../sources/facts/revision.ts';
import {
  confirm,
  end,
  type History,
  predecessor,
  restore,
  revert,
  type Tx,
} from '../../sources/facts/store/index.ts';
import * as writes from '../../sources/facts/writes.ts';
import { currentOf } from '../../sources/source.ts';
import { editEach, endNote } from '../edit.ts';
import type { Memory } from '../memory.ts';
import { currentRow } from '../rows.ts';

/** The fact, provided that it is still current at the version that the user saw. */
export function requireSeen(tx: Tx, { ref, seq }: Seen): { history: History; version: Version } {
  const factId = factIdOf(ref) ?? 0;
  const history = requireHistory(tx.store, factId);
  const version = currentOf(history);
  if (version?.seq !== seq) throw changedMeanwhile(factId);
  return { history, version };
}

/** It ends on the day its successor began, if that is known and later than its own start. */
function giveWay(tx: Tx, old: Version, { validFrom }: Wording): UndoStep[] {
  const validTo = validFrom && validFrom > (old.validFrom ?? '') ? validFrom : undefined;
  return edits.end(tx, { ...edits.asItStands(tx, old.factId), validTo }).undo;
}

/**
 * The plugin cannot strike a fact out, but a corrected version holds on no day. So the start is corrected to today
 * and the fact ended, which leaves a last version that spans no day either. No wording is written.
 */
function withdraw(tx: Tx, version: Version): UndoStep[] {
  const { factId } = version;
  const earlier = predecessor(tx, version);
  if (earlier?.status === 'changed') return withdrawChange(tx, earlier);
  const corrected = edits.correct(tx, { ...edits.asItStands(tx, factId), validFrom: tx.today });
  return [...corrected.undo, ...edits.end(tx, edits.asItStands(tx, factId)).undo];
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

/** The entry that stays, provided that it is still as the user saw it. */
function requireKept(memory: Memory, { ref, seq }: Seen, leaving: Seen): EntryRow {
  if (ref === leaving.ref) throw new Failure('invalid', `A ${kindOfRef(ref)} cannot give way to itself.`);
  const kept = currentRow(memory, ref);
  if (kept?.seq === seq) return kept;
  const factId = factIdOf(ref);
  throw factId === undefined ? vanished() : changedMeanwhile(factId);
}

function applyToFact(memory: Memory, tx: Tx, verdict: Verdict, fact: Seen): UndoStep[] {
  const { history, version } = requireSeen(tx, fact);
  if (verdict.kind === 'true') return vouchFor(tx, history, version);
  const kept = verdict.keep && requireKept(memory, verdict.keep, fact);
  if (!kept || verdict.kind === 'end') return edits.end(tx, edits.asItStands(tx, version.factId)).undo;
  if (verdict.kind === 'changed') return giveWay(tx, version, kept);
  if (verdict.kind === 'wrong') return withdraw(tx, version);
  if (kept.kind !== 'fact') throw new Failure('unsupported', 'A fact can be merged only into another fact.');
  writes.merge(tx, { factId: kept.factId, from: [version.factId] });
  return [];
}

/** A note has no history, so whether it changed or was wrong, it leaves its file. */
async function applyToNote(memory: Memory, verdict: Verdict, note: Seen): Promise<UndoStep[]> {
  if (verdict.kind === 'true' || verdict.kind === 'merge')
    throw new Failure('unsupported', 'Only a fact can be confirmed or merged.');
  if (verdict.keep) requireKept(memory, verdict.keep, note);
  return endNote(memory, note.ref);
}

export async function decide(memory: Memory, verdict: Verdict, work?: Work): Promise<BulkOutcome> {
  if (verdict.kind === 'merge' && !memory.facts.canMerge)
    throw new Failure(
      'refused',
      'Merging needs the holographic plugin 0.19 or later. Keep one fact and end the rest instead.',
    );
  await memory.syncDocuments();
  return editEach(memory, verdict.facts, {
    ...work,
    needsOne: true,
    onFact: (tx, fact) => applyToFact(memory, tx, verdict, fact),
    onDocument: (note) => applyToNote(memory, verdict, note),
  });
}
