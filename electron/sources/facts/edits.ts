// A person's edits: each names the revision that they saw, and says how to take it back.

import type { Edit } from '../../../shared/contract/facts.ts';
import type { EntryDraft, FactUndoStep, UndoStep } from '../../../shared/contract/memory.ts';
import { factRef } from '../../../shared/entries.ts';
import type { Fact, ForgottenBefore, Provenance } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { replaceLabels } from '../../../shared/tags.ts';
import { assertWritable } from '../../safety/screen.ts';
import { requireHistory, requireRevision, revisionOf } from './revision.ts';
import * as store from './store/index.ts';
import * as writes from './writes.ts';

/** The provenance of what is written in the window. */
export const BY_HAND: Partial<Provenance> = { via: 'palimpsest' };

interface SeenFact {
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
  result: Pick<Edit, 'factId' | 'status' | 'ended'> & { forgottenBefore?: ForgottenBefore },
  undo: UndoStep[],
): Edit {
  const { factId, status, ended, forgottenBefore } = result;
  return {
    ref: factRef(factId),
    factId,
    status,
    undo,
    ...(ended && { ended }),
    ...(forgottenBefore && { forgottenBefore }),
  };
}

export const add = (tx: store.Tx, input: store.AddInput): Edit =>
  toEdit(writes.add(tx, { ...input, source: BY_HAND }), []);

export function change(tx: store.Tx, input: store.ChangeInput & SeenFact): Edit {
  const before = requireRevision(tx.store, input, 'wording');
  const result = writes.change(tx, { ...input, source: BY_HAND });
  // An ended fact is left as it is when another already has the text.
  return toEdit(result, result.status === 'exists' && !before.fact ? [] : undoByRevert(tx, before));
}

export function correct(tx: store.Tx, input: store.CorrectInput & SeenFact): Edit {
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

export function end(tx: store.Tx, input: store.EndInput & SeenFact): Edit {
  const before = requireRevision(tx.store, input, 'wording');
  return toEdit(store.end(tx, input), undoByRevert(tx, before));
}

export function revert(tx: store.Tx, input: SeenFact): Edit {
  requireRevision(tx.store, input, 'wording');
  return toEdit(writes.revert(tx, input), []);
}

export function label(
  tx: store.Tx,
  input: Pick<store.Details, 'category' | 'tags' | 'keywords'> & SeenFact,
): Edit {
  const before = requireRevision(tx.store, input, 'labels');
  return toEdit(writes.update(tx, input), undoByRestore(tx, before));
}

export function feedback(tx: store.Tx, input: { helpful: boolean } & SeenFact): Edit {
  const before = requireRevision(tx.store, input, 'wording');
  store.feedback(tx, input);
  return toEdit({ factId: input.factId, status: 'updated' }, undoByRestore(tx, before));
}

/** Whatever it takes to turn the fact into the draft. */
export function save(tx: store.Tx, seen: SeenFact, { content, how, validFrom, ...labels }: EntryDraft): Edit {
  const before = requireRevision(tx.store, seen, 'wording');
  const { category, tags } = before.fact ?? { tags: '' };
  const relabelled = (labels.category ?? category) !== category || replaceLabels(tags, labels) !== tags;
  // The draft's labels may differ only because another writer has changed the fact's since.
  if (relabelled && before.fact) requireRevision(tx.store, seen, 'labels');
  if (content === undefined && validFrom && how === 'change')
    throw new Failure(
      'refused',
      'A change needs new text. To move the day on which the fact began, correct it.',
    );
  if (content !== undefined && (how === 'change' || before.state === 'ended'))
    return change(tx, { ...seen, content, validFrom, ...labels });
  if (content === undefined && !validFrom) return label(tx, { ...seen, ...labels });

  const corrected = correct(tx, { ...seen, content, validFrom });
  if (!relabelled) return corrected;
  // A correction inherits its labels, so they follow it. One revert takes back both.
  const labelled = label(tx, { ...asItStands(tx, seen.factId), ...labels });
  return corrected.status === 'unchanged' ? labelled : { ...corrected, undo: undoByRevert(tx, before) };
}

/** The fact as it now stands, for an edit inside the same transaction. */
export const asItStands = (tx: store.Tx, factId: number): SeenFact => ({
  factId,
  revision: revisionOf(requireHistory(tx.store, factId)),
});

export function undo(tx: store.Tx, step: FactUndoStep): void {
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
