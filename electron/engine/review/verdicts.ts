import type { UndoStep } from '../../../shared/contract/memory.ts';
import type { Decided, Rewrite, Verdict } from '../../../shared/contract/review.ts';
import type { Seen } from '../../../shared/entries.ts';
import { factIdOf, kindOfRef } from '../../../shared/entries.ts';
import type { Version, Wording } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import type { Judged } from '../../../shared/review.ts';
import type { Work } from '../../platform/jobs.ts';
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
import { clearDeleted, retire } from './retire.ts';
import { rewrite } from './rewrite.ts';
import { requireAsSeen } from './seen.ts';

/** A verdict that brings no text. */
type Choice = Exclude<Verdict, Rewrite>;

/** The fact, provided that it is still current at the version that the user saw. */
function requireSeen(tx: Tx, { ref, seq }: Seen): { history: History; version: Version } {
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

function requireKept(memory: Memory, keep: Judged, leaving: Seen): EntryRow {
  if (keep.ref === leaving.ref)
    throw new Failure('invalid', `A ${kindOfRef(keep.ref)} cannot give way to itself.`);
  return requireAsSeen(memory, keep);
}

function applyToFact(memory: Memory, tx: Tx, verdict: Choice, fact: Judged): UndoStep[] {
  const { history, version } = requireSeen(tx, fact);
  if (fact.mark) requireAsSeen(memory, fact);
  if (verdict.kind === 'true') return vouchFor(tx, history, version);
  const kept = verdict.keep && requireKept(memory, verdict.keep, fact);
  if (!kept || verdict.kind === 'end' || !tx.layout.history) return retire(tx, version.factId);
  if (verdict.kind === 'changed') return giveWay(tx, version, kept);
  if (verdict.kind === 'wrong') return withdraw(tx, version);
  if (kept.kind !== 'fact') throw new Failure('unsupported', 'A fact can be merged only into another fact.');
  writes.merge(tx, { factId: kept.factId, from: [version.factId] });
  return [];
}

/** A note has no history, so whether it changed or was wrong, it leaves its file. */
async function applyToNote(memory: Memory, verdict: Choice, note: Seen): Promise<UndoStep[]> {
  if (verdict.kind === 'true' || verdict.kind === 'merge')
    throw new Failure('unsupported', 'Only a fact can be confirmed or merged.');
  if (verdict.keep) requireKept(memory, verdict.keep, note);
  return endNote(memory, note.ref);
}

export async function decide(memory: Memory, verdict: Verdict, work?: Work): Promise<Decided> {
  if (verdict.kind === 'merge' && !memory.facts.canMerge)
    throw new Failure(
      'refused',
      'Merging needs the holographic plugin 0.19 or later. Keep one fact and end the rest instead.',
    );
  await memory.syncDocuments();
  const outcome =
    verdict.kind === 'rewrite'
      ? await rewrite(memory, verdict)
      : await editEach(memory, verdict.facts, {
          ...work,
          needsOne: true,
          onFact: (tx, fact) => applyToFact(memory, tx, verdict, fact),
          onDocument: (note) => applyToNote(memory, verdict, note),
        });
  const deleted = verdict.kind !== 'true' && memory.hasFacts && !memory.facts.store.layout.history;
  if (deleted && (outcome.done.length > 0 || verdict.kind === 'rewrite')) await clearDeleted(memory);
  return { ...outcome, deleted };
}
