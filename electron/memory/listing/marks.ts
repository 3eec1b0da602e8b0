import type { FactQuery } from '../../../shared/contract/facts.ts';
import { dayNumber } from '../../../shared/days.ts';
import type { AsOf } from '../../../shared/facts.ts';
import { CURRENT, ENDED, type VersionTable } from './version-table.ts';

export const HIDDEN = 0;
export const LISTED = 1;
export const UNDETERMINED = 2;
/** Undetermined before, or after, the days on which the version is known to hold. */
export const EARLY = UNDETERMINED;
export const LATE = UNDETERMINED | 4;

function markPresent(
  { columns: { live, role }, size }: VersionTable,
  ended: FactQuery['ended'],
  marks: Uint8Array,
): void {
  const [withCurrent, withEnded] = [ended !== 'only', ended === 'only' || ended === 'show'];
  for (let slot = 0; slot < size; slot++) {
    if (live[slot] && (role[slot] === CURRENT ? withCurrent : withEnded && role[slot] === ENDED))
      marks[slot] = LISTED;
  }
}

let inRange = new Int32Array(0);

/** The store's `versionOn`, over arrays: a fact's highest version that holds, else its lowest undetermined. */
function markDay({ columns, size }: VersionTable, asOf: AsOf, marks: Uint8Array): void {
  const { live, factId } = columns;
  const days = columns[asOf.clock];
  const day = dayNumber(asOf.day);
  // Arithmetic first, as branches on dates are mispredicted half of the time.
  if (inRange.length <= size) inRange = new Int32Array(live.length + 1);
  const listed = inRange;
  let count = 0;
  for (let slot = 0, at = 0; slot < size; slot++, at += 4) {
    listed[count] = slot;
    count +=
      Number(day >= (days[at] as number)) & Number(day < (days[at + 3] as number)) & (live[slot] as number);
  }
  let chosen = -1;
  for (let at = 0; at < count; at++) {
    const slot = listed[at] as number;
    const mark =
      day < (days[4 * slot + 1] as number) ? EARLY : day < (days[4 * slot + 2] as number) ? LISTED : LATE;
    if (chosen >= 0 && factId[chosen] === factId[slot]) {
      if (mark !== LISTED) continue;
      marks[chosen] = HIDDEN;
    }
    marks[slot] = mark;
    chosen = slot;
  }
}

function filter({ columns, size, labels }: VersionTable, query: FactQuery, marks: Uint8Array): void {
  const { minTrust = -Infinity, maxTrust = Infinity } = query;
  const allowed = (names: string[] | undefined): boolean[] =>
    labels.map((label) => !names?.length || names.includes(label));
  const [categories, sources] = [allowed(query.categories), allowed(query.sources)];
  if (![...categories, ...sources].includes(false) && minTrust <= 0 && maxTrust >= 1) return;
  for (let slot = 0; slot < size; slot++) {
    if (marks[slot] === HIDDEN) continue;
    const trust = columns.trust[slot] ?? 0;
    const passes = categories[columns.category[slot] ?? 0] && sources[columns.source[slot] ?? 0];
    if (!passes || trust < minTrust || trust > maxTrust) marks[slot] = HIDDEN;
  }
}

/** Says of each slot whether a query's day and filters let it in. At most one version of a fact is. */
export function markSlots(table: VersionTable, query: FactQuery): Uint8Array {
  const marks = new Uint8Array(table.size);
  if (query.asOf) markDay(table, query.asOf, marks);
  else markPresent(table, query.ended, marks);
  filter(table, query, marks);
  return marks;
}
