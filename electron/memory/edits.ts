// A person's edits: each names the revision that they saw, and says how to take it back.
import type { Edit, UndoStep } from '../../shared/contract/facts.ts';
import type { Fact, Source, Tombstone } from '../../shared/facts.ts';
import { assertWritable } from '../screen/screen.ts';
import * as store from '../store/index.ts';
import { requireHistory, requireRevision, revisionOf } from './revision.ts';
import * as writes from './writes.ts';

/** The provenance of what is written in the window. */
export const BY_HAND: Partial<Source> = { via: 'palimpsest' };

interface Seen {
  factId: number;
  revision: string;
}

/** The step that takes back the version just written. None if the screen would refuse the old text. */
function undoByRevert(tx: store.Tx, before: store.History): UndoStep[] {
  const after = requireHistory(tx.store, before.factId);
  const seen = { factId: before.factId, revision: revisionOf(after) };
  if (before.fact && !writes.isWritable(before.fact.content)) return [];
  if (tx.layout.history) return [{ kind: 'revert', ...seen }];
  return before.fact && after.fact
    ? [{ kind: 'restore', ...seen, ...valuesOf(before.fact), content: before.fact.content }]
    : [];
}

function valuesOf({
  category,
  tags,
  trust,
  helpfulCount,
}: Fact): Pick<Fact, 'category' | 'tags' | 'trust' | 'helpfulCount'> {
  return { category, tags, trust, helpfulCount };
}

/** The step that puts back labels and trust, which make no version. */
export function undoByRestore(tx: store.Tx, { factId, fact }: store.History): UndoStep[] {
  const revision = revisionOf(requireHistory(tx.store, factId));
  return fact ? [{ kind: 'restore', factId, revision, ...valuesOf(fact) }] : [];
}

function toEdit(
  result: Pick<Edit, 'factId' | 'status'> & { forgottenBefore?: Tombstone },
  undo: UndoStep[],
): Edit {
  const { factId, status, forgottenBefore } = result;
  return { factId, status, undo, ...(forgottenBefore && { forgottenBefore }) };
}

export const add = (tx: store.Tx, input: store.AddInput): Edit =>
  toEdit(writes.add(tx, { ...input, source: BY_HAND }), []);

export function change(tx: store.Tx, input: store.ChangeInput & Seen): Edit {
  const before = requireRevision(tx.store, input, 'wording');
  const result = writes.change(tx, { ...input, source: BY_HAND });
  // An ended fact is left as it is when another already has the text.
  return toEdit(result, result.status === 'exists' && !before.fact ? [] : undoByRevert(tx, before));
}

export function correct(tx: store.Tx, input: store.CorrectInput & Seen): Edit {
  const before = requireRevision(tx.store, input, 'wording');
  // The date of a quarantined fact can be put right without its text passing the screen.
  const dateOnly = input.validFrom && input.content === before.fact?.content;
  const result = writes.correct(tx, {
    ...input,
    content: dateOnly ? undefined : input.content,
    source: BY_HAND,
  });
  return toEdit(result, result.status === 'unchanged' ? [] : undoByRevert(tx, before));
}

export function end(tx: store.Tx, input: store.EndInput & Seen): Edit {
  const before = requireRevision(tx.store, input, 'wording');
  return toEdit(store.end(tx, input), undoByRevert(tx, before));
}

export function revert(tx: store.Tx, input: Seen): Edit {
  requireRevision(tx.store, input, 'wording');
  return toEdit(writes.revert(tx, input), []);
}

export function label(
  tx: store.Tx,
  input: Pick<store.Details, 'category' | 'tags' | 'keywords'> & Seen,
): Edit {
  const before = requireRevision(tx.store, input, 'labels');
  return toEdit(writes.update(tx, input), undoByRestore(tx, before));
}

export function feedback(tx: store.Tx, input: { helpful: boolean } & Seen): Edit {
  const before = requireRevision(tx.store, input, 'wording');
  store.feedback(tx, input);
  return { factId: input.factId, status: 'updated', undo: undoByRestore(tx, before) };
}

export function undo(tx: store.Tx, step: UndoStep): void {
  if (step.kind === 'revert') {
    revert(tx, step);
    return;
  }
  const { fact } = requireRevision(tx.store, step, 'trust');
  const { factId, content, tags } = step;
  if (content !== undefined) writes.correct(tx, { factId, content, source: BY_HAND });
  if (tags && tags !== fact?.tags) assertWritable(tags);
  store.restore(tx, step);
}
