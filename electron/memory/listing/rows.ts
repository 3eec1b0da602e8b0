import type { Version } from '../../../shared/facts.ts';
import { readRecords, type Store } from '../../store/index.ts';
import { LIST, list } from '../../store/queries.ts';
import { selectFacts, selectVersions } from '../../store/rows.ts';
import { CURRENT, type VersionTable } from './version-table.ts';

/** Fetches the text of some slots. One is undefined if it has left the file since the table last looked. */
export function readVersions(
  store: Store,
  { columns }: VersionTable,
  slots: number[],
): (Version | undefined)[] {
  return store.read(() => {
    const versionIds = list(slots.map((slot) => columns.versionId[slot] ?? 0));
    const factIds = list(
      slots.filter((slot) => columns.role[slot] === CURRENT).map((slot) => columns.factId[slot] ?? 0),
    );
    const versions = new Map(
      selectVersions(store, `version_id IN ${LIST}`, versionIds).map((row) => [row.versionId, row]),
    );
    const facts = new Map(selectFacts(store, `fact_id IN ${LIST}`, factIds).map((row) => [row.factId, row]));
    return slots.map((slot) => {
      const factId = columns.factId[slot] ?? 0;
      const version = versions.get(columns.versionId[slot] ?? 0);
      if (version && version.status !== 'current') return version;
      const fact = facts.get(factId);
      if (version && fact?.content === version.content)
        return { ...version, category: fact.category, tags: fact.tags };
      // The row was written with no version to match, so it takes the whole record to say how it reads.
      return readRecords(store, factId, factId)[0]?.versions.find(({ seq }) => seq === columns.seq[slot]);
    });
  });
}
