import type { AsOf, Version } from '../../../../../shared/facts.ts';
import { type Listed, versionOn } from '../as-of.ts';
import { readRecords } from '../records.ts';
import type { StoreReader } from '../write-cache.ts';

/** The whole listing for a day, by fact id. It reads every version. */
export function listAsOf(store: StoreReader, asOf: AsOf): { holds: Version[]; undetermined: Listed[] } {
  const listed = readRecords(store).flatMap((record) => versionOn(record, asOf, store.timezone) ?? []);
  return {
    holds: listed.filter(({ reason }) => !reason).map(({ version }) => version),
    undetermined: listed.filter(({ reason }) => reason),
  };
}
