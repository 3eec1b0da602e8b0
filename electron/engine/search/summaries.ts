import { dayFromNumber } from '../../../shared/days.ts';
import { ENTRY_KINDS } from '../../../shared/entries.ts';
import type { Clock } from '../../../shared/facts.ts';
import type { Activity, Facets } from '../../../shared/listing.ts';
import { CURRENT, type VersionTable } from '../../index/version-table.ts';
import { DAWN, NEVER } from '../../sources/facts/store/index.ts';

/** Counts current facts. A label that only the past has is still offered, with a count of 0. */
export function facetsOf({ columns, size, labels }: VersionTable): Facets {
  const count = (column: Int32Array): Facets['categories'] => {
    const counts = new Int32Array(labels.length).fill(-1);
    for (let slot = 0; slot < size; slot++) {
      const label = column[slot] ?? 0;
      if (columns.live[slot] && (columns.id[slot] ?? 0) >= 0)
        counts[label] = Math.max(counts[label] ?? 0, 0) + Number(columns.role[slot] === CURRENT);
    }
    return labels
      .map((name, label) => ({ name, count: counts[label] ?? 0 }))
      .filter(({ count }) => count >= 0)
      .sort((a, b) => b.count - a.count || a.name.localeCompare(b.name));
  };
  const kinds = ENTRY_KINDS.map((name) => ({ name, count: 0 }));
  for (let slot = 0; slot < size; slot++) {
    const kind = kinds[columns.kind[slot] ?? 0];
    if (kind && columns.live[slot] && columns.role[slot] === CURRENT) kind.count++;
  }
  // Few agents have a LanceDB table, so the others are not offered its kind.
  const offered = kinds.filter(({ name, count }) => name !== 'row' || count > 0);
  return { kinds: offered, categories: count(columns.category), sources: count(columns.source) };
}

export function activityOf({ columns, size }: VersionTable, clock: Clock): Activity {
  const days = columns[clock];
  const counts = new Map<number, number>();
  const count = (day = NEVER): void => {
    if (day !== NEVER && day !== DAWN) counts.set(day, (counts.get(day) ?? 0) + 1);
  };
  for (let slot = 0; slot < size; slot++) {
    // The day on which we first saw a note is not one on which anything is known to have happened.
    if (!columns.live[slot] || ((columns.id[slot] ?? 0) < 0 && !columns.rebuilt[slot])) continue;
    count(days[4 * slot + 1]);
    count(days[4 * slot + 3]);
  }
  return [...counts].sort(([a], [b]) => a - b).map(([day, count]) => ({ day: dayFromNumber(day), count }));
}
