// Whether an entry is still as the user saw it.

import type { Ref } from '../../../shared/entries.ts';
import { factIdOf } from '../../../shared/entries.ts';
import type { EntryRow } from '../../../shared/listing.ts';
import type { Judged } from '../../../shared/review.ts';
import { vanished } from '../../sources/documents.ts';
import { changedMeanwhile } from '../../sources/facts/revision.ts';
import { readFact } from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';
import { currentRow } from '../rows.ts';

const MARK_LENGTH = 12;

/** A store with no history rewords a fact in place. There a keyed hash of its text stands in for its version. */
function markOf(memory: Memory, ref: Ref): string | undefined {
  const factId = factIdOf(ref);
  if (factId === undefined || !memory.hasFacts || memory.facts.store.layout.history) return undefined;
  return memory.state?.hash(readFact(memory.facts.store, factId)?.content ?? '').slice(0, MARK_LENGTH);
}

export function withMark(memory: Memory, entry: Judged): Judged {
  const mark = entry.mark ?? markOf(memory, entry.ref);
  return mark ? { ...entry, mark } : entry;
}

/** For a fact, call it inside the write. */
export function requireAsSeen(memory: Memory, { ref, seq, mark }: Judged): EntryRow {
  const row = currentRow(memory, ref);
  if (row?.seq === seq && (!mark || mark === markOf(memory, ref))) return row;
  const factId = factIdOf(ref);
  throw factId === undefined ? vanished() : changedMeanwhile(factId);
}
