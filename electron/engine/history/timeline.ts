// One entry's rebuilt versions, and going back to one of them.

import type { RebuiltTimeline } from '../../../shared/contract/history.ts';
import type { Edited } from '../../../shared/contract/memory.ts';
import type { Ref } from '../../../shared/entries.ts';
import { factIdOf } from '../../../shared/entries.ts';
import { Failure } from '../../../shared/failure.ts';
import { digest } from '../../platform/confirmations.ts';
import { revisionOfDocument, vanished } from '../../sources/documents.ts';
import * as edits from '../../sources/facts/edits.ts';
import { readFact } from '../../sources/facts/store/index.ts';
import { NoteSource } from '../../sources/notes/note-source.ts';
import { currentOf } from '../../sources/source.ts';
import { editEntry } from '../edit.ts';
import type { Memory } from '../memory.ts';
import { droppedClaims } from './dropped.ts';
import type { PastEntry } from './history.ts';
import { rebuiltRow } from './rows.ts';

const revisionOf = ({ versions }: PastEntry): string =>
  digest(versions.map(({ content, status }) => [content, status]));

/** What a rewrite lost. A claim that was moved to another note by the same call is not lost. */
export function droppedBy(memory: Memory, { kind, line, versions }: PastEntry, at: number): string[] {
  const [before, after, start] = [versions[at - 1], versions[at], line[at]?.start];
  if (before?.status !== 'changed' || !after || after.rebuilt?.afterGap) return [];
  const moved = (kind === 'note' ? memory.history.entries : []).flatMap((other) =>
    other.kind === 'note' ? other.line.filter((stint) => stint.start.at === start?.at) : [],
  );
  return droppedClaims(before.content, [after.content, ...moved.map(({ text }) => text)]);
}

export async function readTimeline(memory: Memory, wanted: Ref): Promise<RebuiltTimeline | undefined> {
  const entry = (await memory.loadHistory()).find(wanted);
  if (!entry) return undefined;
  const { ref, kind, place, id } = entry;
  const versions = entry.versions.map((version, at) => ({
    ...version,
    factId: factIdOf(ref) ?? 0,
    versionId: version.seq,
    findings: rebuiltRow(memory, id, at)?.findings ?? [],
    dropped: droppedBy(memory, entry, at),
  }));
  const canRestore = kind !== 'skill' || currentOf(entry) !== undefined;
  return { ref, kind, place, revision: revisionOf(entry), canRestore, versions };
}

/** Written as any edit is, so that the screen and the notes' budget apply. */
export async function restoreWording(memory: Memory, entry: PastEntry, content: string): Promise<Edited> {
  const [current, factId] = [currentOf(entry), factIdOf(entry.ref)];
  if (factId !== undefined) {
    return memory.facts.write((tx) => {
      if (!current) return edits.add(tx, { content });
      if (readFact(tx.store, factId)?.content !== current.content) throw vanished();
      return edits.correct(tx, { ...edits.asItStands(tx, factId), content });
    });
  }
  if (current) return editEntry(memory, entry.ref, revisionOfDocument(current), { content, how: 'correct' });
  const file = memory.documents.find((source) => source instanceof NoteSource && source.file === entry.place);
  if (entry.kind === 'note' && file instanceof NoteSource) return file.add(content);
  throw new Failure(
    'unsupported',
    'A skill that was removed cannot be put back. Copy its text into a new one.',
  );
}

export async function restoreVersion(
  memory: Memory,
  ref: Ref,
  revision: string,
  seq: number,
): Promise<Edited> {
  const entry = (await memory.loadHistory()).find(ref);
  if (!entry || revisionOf(entry) !== revision) throw vanished();
  const version = entry.versions[seq - 1];
  if (!version) throw new Failure('not_found', `It has no version ${seq}.`);
  return restoreWording(memory, entry, version.content);
}
