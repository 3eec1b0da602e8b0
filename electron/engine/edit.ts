// A person's edits, of any kind of entry. Each names what they saw, and says how to take it back.

import type { BulkAction, BulkOutcome, Edited, EntryDraft, UndoStep } from '../../shared/contract/memory.ts';
import type { Ref, Seen } from '../../shared/entries.ts';
import { factIdOf, factIdsOf, factRef, KIND_CAN, kindOfRef } from '../../shared/entries.ts';
import type { Reply } from '../../shared/failure.ts';
import { Failure, fromReply, toReply } from '../../shared/failure.ts';
import type { Work } from '../platform/jobs.ts';
import { vanished } from '../sources/documents.ts';
import { applyBulkAction, writeEach } from '../sources/facts/bulk.ts';
import * as edits from '../sources/facts/edits.ts';
import { add, forget, type Tx } from '../sources/facts/store/index.ts';
import { needsProfile } from '../sources/notes/context.ts';
import { categoryOf } from '../sources/notes/ephemeral-notes.ts';
import { NoteSource } from '../sources/notes/note-source.ts';
import type { Memory } from './memory.ts';

export async function editEntry(
  memory: Memory,
  ref: Ref,
  revision: string,
  draft: EntryDraft,
): Promise<Edited> {
  await memory.syncDocuments();
  if (factIdOf(ref) === undefined && !memory.document(ref)) throw vanished();
  return memory.sourceOf(ref).edit(ref, revision, draft);
}

function outcomeOf(replies: [Ref, Reply<UndoStep[]> | undefined][]): BulkOutcome {
  const outcome: BulkOutcome = { refs: [], done: [], skipped: [], undo: [] };
  for (const [ref, reply] of replies) {
    if (reply?.ok) {
      outcome.refs.push(ref);
      outcome.undo.push(...reply.value);
    } else if (reply) outcome.skipped.push({ ref, factId: factIdOf(ref), reason: reply.error.message });
  }
  return { ...outcome, done: factIdsOf(outcome.refs) };
}

export interface EachEdit<Item> extends Work {
  onFact(tx: Tx, item: Item, factId: number): UndoStep[];
  onDocument?(item: Item): Promise<UndoStep[]>;
  /** A fact for which this is false goes to `onDocument`, which makes its own writes. */
  inTransaction?(item: Item): boolean;
  /** If it can be done to none, it fails with the first cause. */
  needsOne?: boolean;
}

/** One that is refused does not stop the rest. Facts are written in short transactions. */
export async function editEach<Item extends { ref: Ref }>(
  memory: Memory,
  items: Item[],
  edit: EachEdit<Item>,
): Promise<BulkOutcome> {
  const { onFact, onDocument = onlyFacts, inTransaction = () => true, needsOne, ...work } = edit;
  const isFact = (item: Item): boolean => factIdOf(item.ref) !== undefined && inTransaction(item);
  const facts = items.filter(isFact);
  const written =
    facts.length > 0
      ? await writeEach(memory.facts, facts, (tx, item) => onFact(tx, item, factIdOf(item.ref) ?? 0), work)
      : [];
  const replies = facts.map(({ ref }, at): [Ref, Reply<UndoStep[]> | undefined] => [ref, written[at]]);
  await memory.syncDocuments();
  for (const item of items.filter((one) => !isFact(one))) {
    replies.push([
      item.ref,
      await toReply(() => {
        work.signal?.throwIfAborted();
        return onDocument(item);
      }),
    ]);
  }
  const [, first] = replies[0] ?? [];
  if (needsOne && first && replies.every(([, reply]) => !reply?.ok)) fromReply(first);
  return outcomeOf(replies);
}

function onlyFacts({ ref }: { ref: Ref }): never {
  throw new Failure('unsupported', `That can be done to a fact, and not to a ${kindOfRef(ref)}.`);
}

/** Takes a note out of its file. Its mirror goes too, or the agent would go on recalling that. */
export async function endNote(memory: Memory, ref: Ref): Promise<UndoStep[]> {
  const note = memory.document(ref);
  if (!note) throw vanished();
  const source = memory.sourceOf(ref);
  if (!(source instanceof NoteSource))
    throw new Failure(
      'unsupported',
      `A ${note.kind} has no history to end in. ${KIND_CAN[note.kind].edit ? 'Edit it, or forget it' : 'It can only be forgotten'}.`,
    );
  const factId = memory.mirrors().get(note.id);
  const step = await source.end(ref);
  if (factId === undefined) return source.keepOut(note.content).then(() => [step]);
  // The other file may have the same note, whose mirror it then still is.
  if ([...memory.mirrors().values()].includes(factId)) return [step];

  const { facts } = memory;
  const { history } = facts.store.layout;
  try {
    const undo = await facts.write((tx) =>
      history ? edits.end(tx, edits.asItStands(tx, factId)).undo : void forget(tx, [factId]),
    );
    if (!history) await facts.forgetting.scrub().catch(() => {});
    return [{ ...step, mirrored: !history }, ...(undo ?? [])];
  } catch (error) {
    await source.putBack(step);
    throw error;
  }
}

export const bulkEdit = (
  memory: Memory,
  entries: Seen[],
  action: BulkAction,
  work?: Work,
): Promise<BulkOutcome> =>
  editEach(memory, entries, {
    ...work,
    onFact: (tx, { seq }, factId) => applyBulkAction(tx, { factId, seq }, action),
    onDocument: action.kind === 'end' ? ({ ref }) => endNote(memory, ref) : undefined,
  });

async function undoInDocument(memory: Memory, step: UndoStep): Promise<void> {
  if (step.kind === 'reword')
    await editEntry(memory, step.ref, step.revision, { content: step.content, how: 'correct' });
  if (step.kind !== 'putBack') return;
  const source = memory.documents.find((one) => one instanceof NoteSource && one.file === step.file);
  if (!(source instanceof NoteSource)) throw needsProfile();
  await source.putBack(step);
  if (step.mirrored)
    await memory.facts.write((tx) => add(tx, { content: step.entry, category: categoryOf(step.file) }));
}

/** Takes back the last step first. */
export function undoAll(memory: Memory, steps: UndoStep[]): Promise<BulkOutcome> {
  const items = steps
    .map((step) => ({ step, ref: 'ref' in step ? step.ref : factRef(step.factId) }))
    .reverse();
  return editEach(memory, items, {
    needsOne: true,
    onFact(tx, { step }) {
      if ('ref' in step) throw new Failure('invalid', 'That step is not about a fact.');
      edits.undo(tx, step);
      return [];
    },
    onDocument: ({ step }) => undoInDocument(memory, step).then(() => []),
  });
}
