// Accepting and rejecting proposals.

import type { Settled } from '../../../shared/consolidation.ts';
import { type Seen, seenAt } from '../../../shared/entries.ts';
import { Failure } from '../../../shared/failure.ts';
import type { Profile } from '../../../shared/hermes.ts';
import type { ReviewItem } from '../../../shared/review.ts';
import { findRejectScript, readDreamSettings } from '../../hermes/dreaming/files.ts';
import { rejectFact, rejectMerge } from '../../hermes/dreaming/reject.ts';
import { vanished } from '../../sources/documents.ts';
import { currentJournal } from '../../sources/facts/journal.ts';
import { holderOf } from '../../sources/facts/store/index.ts';
import { add, change } from '../../sources/facts/writes.ts';
import { tellDreaming } from '../../sources/notes/dreams.ts';
import { saveNote } from '../../sources/notes/edits.ts';
import { categoryOf, fileOf } from '../../sources/notes/ephemeral-notes.ts';
import { isNote, NoteSource } from '../../sources/notes/note-source.ts';
import { noteRef } from '../../sources/notes/read-notes.ts';
import type { Engine } from '../engine.ts';
import type { Memory } from '../memory.ts';
import { listInbox } from '../review/inbox.ts';
import { itemKey, setDismissed } from '../review/review-state.ts';
import { currentRow } from '../rows.ts';
import { covers, nightIn, openMerges } from './proposals.ts';

type Named = Pick<ReviewItem, 'kind' | 'facts' | 'id'>;
type Asked = { id: string; facts: Seen[] };

const lapsed = (): Failure => new Failure('stale', 'That is no longer proposed, so nothing was changed.');

/** Only what is proposed now is done, so no rule is got round by an old or made-up request. */
async function requireProposed(memory: Memory, asked: Asked): Promise<ReviewItem> {
  const key = itemKey({ kind: 'proposal', ...asked });
  const item = (await listInbox(memory)).find((one) => itemKey(one) === key);
  if (!item) throw lapsed();
  return item;
}

function dismiss(memory: Memory, items: Named[]): void {
  setDismissed(memory, items, true);
  currentJournal()?.reversals.push({ restore: () => setDismissed(memory, items, false) });
}

/** The fact stays, with its history. The note is untagged, so that a plugin that mirrors notes makes no second fact. */
async function promote(engine: Engine, memory: Memory, profile: Profile, item: ReviewItem): Promise<Settled> {
  const [fact] = item.facts;
  const row = fact && currentRow(memory, fact.ref);
  if (!fact || row?.kind !== 'fact' || row.seq !== fact.seq) throw lapsed();
  const [context, file] = [engine.notesContext(profile, 'app'), fileOf(row.category)];
  const { note, notices } = await saveNote(context, {
    text: row.content,
    tier: 'core',
    file,
    untagged: true,
  });
  for (const documents of memory.documents) documents.reread();
  await memory.syncDocuments();
  const saved = note && memory.document(noteRef(context, note));
  if (!saved) throw vanished();
  // The copy is meant, and whoever removes it does not want it proposed again.
  const copy: Named = { kind: 'duplicate', facts: [fact, seenAt(saved.ref, saved.wording.seq)] };
  dismiss(memory, memory.mirrors().has(saved.id) ? [item] : [item, copy]);
  return { message: [`Added to ${file}.`, ...notices].join(' ') };
}

/** It becomes an ordinary fact, which does not run out. That is written first, so a crash loses nothing. */
async function demote(engine: Engine, memory: Memory, { facts: [seen] }: ReviewItem): Promise<Settled> {
  const note = memory.document(seen?.ref ?? '');
  const source = note && memory.sourceOf(note.ref);
  if (!isNote(note) || !(source instanceof NoteSource)) throw vanished();
  const mirror = memory.mirrors().get(note.id);
  const facts = engine.facts(memory.path, true);
  const wording = { content: note.content, source: { via: 'notes' } };
  const factId = await facts.write((tx) => {
    if (!holderOf(tx.store, note.content)) {
      if (mirror === undefined) add(tx, { ...wording, category: categoryOf(source.file) });
      else change(tx, { ...wording, factId: mirror });
    }
    const holder = holderOf(tx.store, note.content);
    if (!holder) throw new Failure('refused', 'The fact store did not take it, so the note stays.');
    return holder.factId;
  });
  await source.end(note.ref);
  return {
    message: `Moved to the fact store as #${factId}. It is out of the prompt from the next session.`,
  };
}

export async function acceptProposal(engine: Engine, memory: Memory, asked: Asked): Promise<Settled> {
  const item = await requireProposed(memory, asked);
  const action = item.proposal?.action;
  if (!memory.profile || (action !== 'promote' && action !== 'demote'))
    throw new Failure('invalid', 'That proposal is accepted by a verdict.');
  const profile = engine.profile(memory.profile.name);
  const settled = await (action === 'promote'
    ? promote(engine, memory, profile, item)
    : demote(engine, memory, item));
  engine.emit({ type: 'notes.changed', profile: profile.name });
  return settled;
}

/**
 * Passes on to the dreaming plugin what dismissing these items means to it: that a fact is not for the notes, or that
 * two facts are different. To keep a note or a fact is no rejection, which would have it distrust the text.
 */
export async function passOnDismissals(
  memory: Memory,
  items: Named[],
): Promise<{ told: boolean; warning?: string }> {
  const { profile } = memory;
  if (!profile || !findRejectScript(profile.home)) return { told: false };
  const merges = openMerges(memory, nightIn(memory, profile, readDreamSettings(profile.home))).filter(
    ({ id, facts }) => items.some((item) => item.id === id || covers(item, facts)),
  );
  const rows = items.flatMap(({ kind, id, facts: [fact] }) => {
    const row = kind === 'proposal' && id === 'promote' && fact?.factId && currentRow(memory, fact.ref);
    return row && row.kind === 'fact' && row.seq === fact.seq ? row : [];
  });
  const rejections = [
    ...merges.map(
      ({ id }) =>
        () =>
          rejectMerge(profile, id),
    ),
    ...rows.map((row) => () => rejectFact(profile, row, 'not wanted in the notes; rejected in Palimpsest')),
  ];
  let told = false;
  for (const rejection of rejections) {
    const outcome = await tellDreaming(rejection);
    if (outcome.warning) return outcome;
    told ||= outcome.told;
  }
  return { told };
}

export async function rejectProposal(memory: Memory, asked: Asked): Promise<Settled> {
  const item = await requireProposed(memory, asked);
  const { told, warning } = await passOnDismissals(memory, [item]);
  dismiss(memory, [item]);
  return { message: told ? 'Rejected, and the dreaming plugin has it on record' : 'Rejected', warning };
}
