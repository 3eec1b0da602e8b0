import type { Version } from '../../../../shared/facts.ts';
import { LIST, list } from './queries.ts';
import { mergeOf, selectVersions, versionById } from './rows.ts';
import type { StoreReader } from './write-cache.ts';

/** The current fact that says a text. */
export interface Holder {
  factId: number;
  /** Set if it says so through this merged copy. */
  mergedFrom?: number;
}

export const rowWithText = (store: StoreReader, text: string): number | undefined =>
  store.sql.value('SELECT fact_id FROM facts WHERE content = ?', text);

/** Newest first. */
export function closedVersionsWithText(store: StoreReader, text: string): Version[] {
  return store.read(() => {
    const candidates = store.layout.history ? store.writeCache.versionsLike(text) : [];
    if (candidates.length === 0) return [];
    const where = `version_id IN ${LIST} AND content = ? AND +status != 'current' ORDER BY version_id DESC`;
    return selectVersions(store, where, list(candidates), text);
  });
}

/** For each merged copy among these versions, the version that it was merged into. */
function mergedInto(
  store: StoreReader,
  versions: Version[],
): { copyId: number; keepId: number; into: Version }[] {
  return versions.flatMap(({ status, factId }) => {
    const merge = status === 'merged' ? mergeOf(store, factId) : undefined;
    const into = merge && versionById(store, merge.intoVersionId);
    return into ? [{ copyId: factId, keepId: merge.intoFactId, into }] : [];
  });
}

export function holderOf(store: StoreReader, text: string): Holder | undefined {
  return store.read(() => {
    const factId = rowWithText(store, text);
    if (factId !== undefined) return { factId };
    if (!store.layout.has('fact_merges') || !store.sql.value('SELECT 1 FROM fact_merges')) return undefined;
    const copy = mergedInto(store, closedVersionsWithText(store, text)).find(
      ({ into }) => into.status === 'current',
    );
    return copy && { factId: copy.keepId, mergedFrom: copy.copyId };
  });
}

/** The version under which a text was once true and no longer is. A corrected one never was. */
export function pastVersionOf(store: StoreReader, text: string): Version | undefined {
  return store.read(() => {
    const versions = closedVersionsWithText(store, text);
    const isPast = ({ status }: Version): boolean => status === 'changed' || status === 'ended';
    return (
      versions.find(isPast) ??
      mergedInto(store, versions)
        .map(({ into }) => into)
        .find(isPast)
    );
  });
}
