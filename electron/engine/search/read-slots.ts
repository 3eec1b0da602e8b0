import type { Version, Wording } from '../../../shared/facts.ts';
import type { VersionTable } from '../../index/version-table.ts';
import { CURRENT } from '../../index/version-table.ts';
import type { Store } from '../../sources/facts/store/index.ts';
import { factsById, readRecords, versionsById } from '../../sources/facts/store/index.ts';
import type { Memory } from '../memory.ts';

function readVersions(store: Store, { columns }: VersionTable, slots: number[]): (Version | undefined)[] {
  const current = slots.filter((slot) => columns.role[slot] === CURRENT);
  const versionIds = slots.map((slot) => columns.versionId[slot] ?? 0);
  const versions = new Map(versionsById(store, versionIds).map((row) => [row.versionId, row]));
  const factIds = current.map((slot) => columns.id[slot] ?? 0);
  const facts = new Map(factsById(store, factIds).map((row) => [row.factId, row]));
  return slots.map((slot) => {
    const factId = columns.id[slot] ?? 0;
    const version = versions.get(columns.versionId[slot] ?? 0);
    if (version && version.status !== 'current') return version;
    const fact = facts.get(factId);
    if (version && fact?.content === version.content)
      return { ...version, category: fact.category, tags: fact.tags };
    // The row was written with no version to match, so it takes the whole record to say how it reads.
    return readRecords(store, factId, factId)[0]?.versions.find(({ seq }) => seq === columns.seq[slot]);
  });
}

/** Fetches the text of some slots. One is undefined if it has gone since the table last looked. */
export function readSlots(memory: Memory, table: VersionTable, slots: number[]): (Wording | undefined)[] {
  const idOf = (slot: number): number => table.columns.id[slot] ?? 0;
  const isStored = (slot: number): boolean => idOf(slot) >= 0 && !memory.history.find(idOf(slot));
  const ofFacts = slots.filter(isStored);
  const store = ofFacts.length > 0 ? memory.facts.store : undefined;
  const versions = store?.read(() => readVersions(store, table, ofFacts)) ?? [];
  let next = 0;
  return slots.map((slot) =>
    isStored(slot)
      ? versions[next++]
      : memory.history.recordOf(idOf(slot))?.versions.find(({ seq }) => seq === table.columns.seq[slot]),
  );
}
