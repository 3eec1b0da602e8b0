import type { Evidence, Inbox, InboxEntry, ReviewKind } from '../../../shared/contract/review.ts';
import type { Ref } from '../../../shared/entries.ts';
import type { Span, Version } from '../../../shared/facts.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { FactRow } from '../../../shared/listing.ts';
import type { Work } from '../../platform/jobs.ts';
import {
  type FactRecord,
  readConfirmations,
  readFact,
  type StoreReader,
  trustOf,
} from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';
import { currentRow, factRow, withMirrors } from '../rows.ts';
import { sideOf } from './claims/overlap.ts';
import { readClaim } from './claims/read-claim.ts';
import { countByKind, listInbox } from './inbox.ts';
import { countDismissed, itemKey } from './review-state.ts';

export const toRow = (store: StoreReader, record: FactRecord, version: Version): FactRow =>
  factRow(version, trustOf(record, version, store.defaultTrust));

/** The words of `text` that `other` lacks, and any "not" that only it has. */
function differences(text: string, other: string): Span[] {
  const [ours, theirs] = [readClaim(text), readClaim(other)];
  const spans = [...sideOf(ours, theirs).own, ...(theirs.negations.length === 0 ? ours.negations : [])];
  return spans
    .filter(({ start, end }) => end > start)
    .map(({ start, end }) => ({ start, end }))
    .sort((a, b) => a.start - b.start);
}

/** Those of the entries that are current, each set against the first, and the first against the second. */
export function readEvidence(memory: Memory, refs: Ref[], mirrors = memory.mirrors()): Evidence[] {
  const rows = refs.flatMap((ref): Evidence[] => {
    const row = currentRow(memory, ref);
    if (row?.kind !== 'fact') return row ? [{ ...row, recalls: 0, confirmations: 0 }] : [];
    const { store } = memory.facts;
    const recalls = readFact(store, row.factId)?.retrievalCount ?? 0;
    return [{ ...row, recalls, confirmations: readConfirmations(store, row.factId).length }];
  });
  withMirrors(memory, rows, mirrors);
  for (const [at, row] of rows.entries()) {
    const other = rows[at === 0 ? 1 : 0];
    if (other) row.matches = differences(row.content, other.content);
  }
  return rows;
}

/** The inbox as the window shows it. */
export async function readInbox(memory: Memory, only?: ReviewKind, work?: Work): Promise<Inbox> {
  const items = await listInbox(memory, work);
  const mirrors = memory.mirrors();
  const listed = items.filter(({ kind }) => !only || kind === only).slice(0, LIMITS.reviewItems);
  const read = (): InboxEntry[] =>
    listed.map((item) => {
      const shown = item.facts.slice(0, 2);
      return {
        ...item,
        key: itemKey({ ...item, facts: shown }),
        rows: readEvidence(
          memory,
          shown.map(({ ref }) => ref),
          mirrors,
        ),
      };
    });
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
