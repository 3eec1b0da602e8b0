// The verdict that brings a new text: one entry takes it, and the others go.

import type { BulkOutcome } from '../../../shared/contract/memory.ts';
import type { Rewrite, RewriteCheck } from '../../../shared/contract/review.ts';
import type { Ref } from '../../../shared/entries.ts';
import { factIdOf, factIdsOf, factRef } from '../../../shared/entries.ts';
import { Failure, isFailure, toFailureData } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Judged } from '../../../shared/review.ts';
import { trim } from '../../../shared/unicode.ts';
import { assertFactWritable } from '../../safety/screen.ts';
import * as edits from '../../sources/facts/edits.ts';
import { duplicateOf } from '../../sources/facts/store/arguments.ts';
import { checkText, holderOf, readFact } from '../../sources/facts/store/index.ts';
import { NoteSource } from '../../sources/notes/note-source.ts';
import { editEach } from '../edit.ts';
import type { Memory } from '../memory.ts';
import { retire } from './retire.ts';
import { requireAsSeen } from './seen.ts';

type Saved = { ref: Ref; notices: string[] };

const isNote = ({ ref }: Judged): boolean => factIdOf(ref) === undefined;

function noteSourceOf(memory: Memory, ref: Ref): NoteSource {
  const source = memory.sourceOf(ref);
  if (source instanceof NoteSource) return source;
  throw new Failure('unsupported', 'Only facts and notes can be edited into one.');
}

const notesAmong = (memory: Memory, entries: Judged[]) =>
  entries.filter(isNote).map(({ ref }) => noteSourceOf(memory, ref).noteOf(ref));

/** The text of each fact among the entries, and of each that mirrors a note among them, by id. */
function factsOf(memory: Memory, entries: Judged[]): Map<number, string | undefined> {
  const mirrors = memory.mirrors();
  const ids = entries.flatMap(({ ref }) => factIdOf(ref) ?? mirrors.get(memory.document(ref)?.id ?? 0) ?? []);
  return new Map(ids.map((factId) => [factId, readFact(memory.facts.store, factId)?.content]));
}

function requireAllAsSeen(memory: Memory, { keep, facts }: Rewrite): void {
  if (facts.some(({ ref }) => ref === keep.ref))
    throw new Failure('invalid', 'The entry that takes the text cannot be among those that go.');
  for (const entry of [keep, ...facts]) requireAsSeen(memory, entry);
}

function checkFactText(memory: Memory, { keep, facts, content }: Rewrite): string {
  const text = checkText(content);
  if (text !== requireAsSeen(memory, keep).content) assertFactWritable({ content: text });
  const holder = holderOf(memory.facts.store, text)?.factId;
  if (holder !== undefined && !factsOf(memory, [keep, ...facts]).has(holder)) throw duplicateOf(holder);
  return text;
}

/** What `rewrite` would say, with nothing written. */
export async function checkRewrite(memory: Memory, verdict: Rewrite): Promise<RewriteCheck> {
  await memory.syncDocuments();
  const { keep, facts, content } = verdict;
  const asFact = { used: [...trim(content)].length, limit: LIMITS.factText, unsent: null };
  try {
    requireAllAsSeen(memory, verdict);
    if (isNote(keep))
      return noteSourceOf(memory, keep.ref).check(keep.ref, content, notesAmong(memory, facts));
    checkFactText(memory, verdict);
    return { ...asFact, problem: null };
  } catch (error) {
    if (!isFailure(error)) throw error;
    return { ...asFact, used: isNote(keep) ? null : asFact.used, problem: toFailureData(error) };
  }
}

/** In one transaction. If one of the facts has the new text already, that is the one that stays. */
function rewriteFact(memory: Memory, verdict: Rewrite, keptId: number): Promise<Saved> {
  return memory.facts.write((tx) => {
    requireAllAsSeen(memory, verdict);
    const content = checkFactText(memory, verdict);
    const holder = holderOf(tx.store, content)?.factId;
    const factId = holder ?? keptId;
    for (const id of factsOf(memory, [verdict.keep, ...verdict.facts]).keys())
      if (id !== factId) retire(tx, id);
    if (holder === undefined) edits.change(tx, { ...edits.asItStands(tx, factId), content });
    return { ref: factRef(factId), notices: [] };
  });
}

/** The new text is written before anything goes, or with it, so a failure part-way loses nothing. */
export async function rewrite(
  memory: Memory,
  verdict: Rewrite,
): Promise<BulkOutcome & { notices: string[] }> {
  const { keep, facts, content } = verdict;
  requireAllAsSeen(memory, verdict);
  const absorbed = notesAmong(memory, facts);
  const factId = factIdOf(keep.ref);
  const copies = factId === undefined ? factsOf(memory, [keep, ...facts]) : new Map<number, string>();
  const saved =
    factId === undefined
      ? await noteSourceOf(memory, keep.ref).absorb(keep.ref, content, absorbed)
      : await rewriteFact(memory, verdict, factId);

  // What now mirrors a note stays, and so does a fact that has been reworded meanwhile.
  await memory.syncDocuments();
  const notesLeft = facts.filter(
    (entry) => isNote(entry) && entry.ref !== saved.ref && memory.document(entry.ref),
  );
  const staying = new Set(
    [...memory.mirrors()].flatMap(([note, fact]) =>
      notesLeft.some(({ ref }) => ref === memory.refOf(note)) ? [] : fact,
    ),
  );
  const leaving = [...copies.keys()].filter((id) => !staying.has(id)).map((id) => ({ ref: factRef(id) }));
  const { skipped } = await editEach(memory, [...leaving, ...notesLeft], {
    onFact: (tx, _, id) => (readFact(tx.store, id)?.content === copies.get(id) ? retire(tx, id) : []),
    onDocument: async ({ ref }) => [await noteSourceOf(memory, ref).end(ref)],
  }).catch((error) => {
    if (!isFailure(error)) throw error;
    return { skipped: [...leaving, ...notesLeft].map(({ ref }) => ({ ref, reason: error.message })) };
  });
  const gone = facts.map(({ ref }) => ref).filter((ref) => !skipped.some((one) => one.ref === ref));
  const refs = [...new Set([gone.includes(saved.ref) ? keep.ref : saved.ref, ...gone])];
  return { refs, done: factIdsOf(refs), skipped, undo: [], notices: saved.notices };
}
