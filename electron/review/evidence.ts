import type { Evidence, Inbox, ReviewKind } from '../../shared/contract/review.ts';
import type { Span, Version } from '../../shared/facts.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { FactRow } from '../../shared/listing.ts';
import type { Memory } from '../memory/memory.ts';
import { screen } from '../screen/screen.ts';
import { type FactRecord, readConfirmations, readRecords, type Store, trustOf } from '../store/index.ts';
import { countByKind, listInbox } from './inbox.ts';
import { itemKey, readMarks } from './marks.ts';
import { sideOf } from './overlap.ts';
import { readClaim } from './read-claim.ts';

export const toRow = (store: Store, record: FactRecord, version: Version): FactRow => ({
  ...version,
  trust: trustOf(record, version, store.defaultTrust),
  findings: screen(version.content),
  matches: [],
});

export const currentOf = ({ fact, versions }: FactRecord): Version | undefined =>
  fact ? versions.find(({ status }) => status === 'current') : undefined;

/** The words of `text` that `other` lacks, and any "not" that only it has. */
function differences(text: string, other: string): Span[] {
  const [ours, theirs] = [readClaim(text), readClaim(other)];
  const spans = [...sideOf(ours, theirs).own, ...(theirs.negations.length === 0 ? ours.negations : [])];
  return spans
    .filter(({ start, end }) => end > start)
    .map(({ start, end }) => ({ start, end }))
    .sort((a, b) => a.start - b.start);
}

/** Those of the facts that are current, each set against the first, and the first against the second. */
export function readEvidence(store: Store, factIds: number[]): Evidence[] {
  const rows = store.read(() =>
    factIds
      .flatMap((factId) => readRecords(store, factId, factId))
      .flatMap((record): Evidence[] => {
        const version = currentOf(record);
        if (!version) return [];
        const confirmations = readConfirmations(store, record.factId).length;
        return [
          { ...toRow(store, record, version), recalls: record.fact?.retrievalCount ?? 0, confirmations },
        ];
      }),
  );
  for (const [at, row] of rows.entries()) {
    const other = rows[at === 0 ? 1 : 0];
    if (other) row.matches = differences(row.content, other.content);
  }
  return rows;
}

/** The inbox as the window shows it. */
export async function readInbox(memory: Memory, only?: ReviewKind): Promise<Inbox> {
  const { store } = memory;
  const items = await listInbox(memory);
  const listed = items.filter(({ kind }) => !only || kind === only).slice(0, LIMITS.reviewItems);
  const entries = store.read(() =>
    listed.map((item) => ({
      ...item,
      key: itemKey(item.kind, item.facts.slice(0, 2)),
      rows: readEvidence(
        store,
        item.facts.slice(0, 2).map(({ factId }) => factId),
      ),
    })),
  );
  return {
    counts: countByKind(items),
    // The agent may have ended a fact since it was listed. The change is announced, and the inbox read again.
    entries: entries.filter(({ rows, facts }) => rows.length === Math.min(2, facts.length)),
    dismissed: readMarks(memory).dismissed.length,
    canMerge: memory.canMerge,
    canEnd: store.layout.history,
    minTrust: memory.settings.minTrust,
  };
}
