import { factIdOf, type Ref } from '../../../shared/entries.ts';
import type { Version } from '../../../shared/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { FactRow } from '../../../shared/listing.ts';
import type { Evidence, Inbox, InboxEntry, Judged, ReviewItem, ReviewKind } from '../../../shared/review.ts';
import type { Work } from '../../platform/jobs.ts';
import {
  type FactRecord,
  readConfirmations,
  readFact,
  readHistory,
  type StoreReader,
  trustOf,
} from '../../sources/facts/store/index.ts';
import { endedWith } from '../../sources/source.ts';
import type { Memory } from '../memory.ts';
import { currentRow, factRow, withMirrors } from '../rows.ts';
import { compareTexts } from './differences.ts';
import { countByKind, listInbox } from './inbox.ts';
import { countDismissed, itemKey } from './review-state.ts';
import { withMark } from './seen.ts';

export const toRow = (store: StoreReader, record: FactRecord, version: Version): FactRow =>
  factRow(version, trustOf(record, version, store.defaultTrust));

/** A fact that has ended is up for review only if it had been forgotten. */
function returnedRow(memory: Memory, ref: Ref): FactRow | undefined {
  const factId = factIdOf(ref);
  const history = factId === undefined ? undefined : readHistory(memory.facts.store, factId);
  const version = endedWith(history);
  if (!history || !version || !memory.facts.wasForgotten(version.content)) return undefined;
  return toRow(memory.facts.store, history, version);
}

/** Those of the entries that are current, each set against the first, and the first against the second. */
export function readEvidence(memory: Memory, refs: Ref[], mirrors = memory.mirrors()): Evidence[] {
  const rows = withMirrors(
    memory,
    refs.flatMap((ref) => currentRow(memory, ref) ?? returnedRow(memory, ref) ?? []),
    mirrors,
  );
  const compared = compareTexts(rows);
  return rows.map((row, at): Evidence => {
    const shown = { ...row, claims: [], ...compared[at], recalls: 0, confirmations: 0 };
    if (row.kind !== 'fact') return shown;
    const { store } = memory.facts;
    const recalls = readFact(store, row.factId)?.retrievalCount ?? 0;
    return { ...shown, recalls, confirmations: readConfirmations(store, row.factId).length };
  });
}

/** The item with its first two entries. Of one entry alone, what is marked is what the item is about. */
function present(memory: Memory, item: ReviewItem, mirrors: Map<number, number>): InboxEntry {
  const marked = (entries: Judged[]): Judged[] => entries.map((entry) => withMark(memory, entry));
  const facts = marked(item.facts);
  const shown = facts.slice(0, 2);
  const rows = readEvidence(
    memory,
    shown.map(({ ref }) => ref),
    mirrors,
  );
  if (rows[0] && facts.length === 1) rows[0].matches = item.spans?.[0] ?? [];
  return { ...item, facts, copies: item.copies?.map(marked), key: itemKey({ ...item, facts: shown }), rows };
}

/** The inbox as the window shows it. */
export async function readInbox(memory: Memory, only?: ReviewKind, work?: Work): Promise<Inbox> {
  const items = await listInbox(memory, work);
  const mirrors = memory.mirrors();
  const listed = items.filter(({ kind }) => !only || kind === only).slice(0, LIMITS.reviewItems);
  const read = (): InboxEntry[] => listed.map((item) => present(memory, item, mirrors));
  const facts = memory.hasFacts ? memory.facts : undefined;
  const entries = facts ? facts.store.read(read) : read();
  return {
    counts: countByKind(items),
    // The agent may have ended a fact since it was listed. The change is announced, and the inbox read again.
    entries: entries.filter(({ rows, facts }) => rows.length === Math.min(2, facts.length)),
    dismissed: countDismissed(memory),
    canMerge: facts?.canMerge ?? false,
    canEnd: facts?.store.layout.history ?? false,
    minTrust: memory.settings.minTrust,
  };
}
