// The answer of `Listing`, for a command that asks once and exits. It is one pass over the file, with no
// table to build and nothing to keep fresh.
import type { FactQuery } from '../../../shared/contract/facts.ts';
import { parseTimestamp } from '../../../shared/days.ts';
import type { FactRow } from '../../../shared/listing.ts';
import { screen } from '../../screen/screen.ts';
import type { SearchIndex } from '../../search/search-index.ts';
import { eachRecord, type FactRecord, type Listed, trustOf, versionOn } from '../../store/index.ts';
import type { Memory } from '../memory.ts';
import { newIndex, PastIndex, PresentIndex, pastId, weightOf } from '../text-indexes.ts';

export interface OneQuery extends Pick<FactQuery, 'search' | 'asOf' | 'minTrust'> {
  category?: string | undefined;
  /** In the present: whether the last versions of ended facts are listed too. */
  ended?: boolean | undefined;
  /** For each of the two groups. */
  limit?: number | undefined;
}

export interface Group {
  /** Their `matches` are left empty. */
  rows: FactRow[];
  total: number;
}

interface Entry extends Listed {
  trust: number;
  score?: number;
}

function shownVersion(record: FactRecord, { asOf }: OneQuery, timezone: string): Listed | undefined {
  if (asOf) return versionOn(record, asOf, timezone);
  const version = record.fact
    ? record.versions.find(({ status }) => status === 'current')
    : record.versions.filter(({ status }) => status !== 'corrected').at(-1);
  return version && (record.fact || version.status === 'ended') ? { version } : undefined;
}

/** The entries that match, with their scores. `byId` has them under their ids in this index. */
function matching(memory: Memory, index: SearchIndex, search: string, byId: Map<number, Entry>): Entry[] {
  const halfLife = memory.settings.decayHalfLife;
  const now = memory.store.now().getTime();
  const hits = index.search(search, {
    accept: (id) => byId.has(id),
    boost(id) {
      const { trust, version } = byId.get(id) as Entry;
      return weightOf(
        { trust, recordedAt: parseTimestamp(version.recordedAt).getTime() || 0 },
        halfLife,
        now,
      );
    },
  });
  return hits.map(({ id, score }) => ({
    ...(byId.get(id) as Entry),
    score: Math.max(score, Number.MIN_VALUE),
  }));
}

async function select(memory: Memory, query: OneQuery): Promise<Entry[]> {
  const { store } = memory;
  const { search, category, minTrust = -Infinity } = query;
  const needsPast = Boolean(query.asOf || query.ended);
  const present = search ? new PresentIndex(await newIndex()) : undefined;
  const past = search && needsPast ? new PastIndex(await newIndex()) : undefined;
  const entries: Entry[] = [];
  for (const record of eachRecord(store, { past: needsPast })) {
    // Facts that the filters leave out still count towards how rare a word is.
    present?.update(record.factId, record);
    past?.update(record.factId, record);
    const shown = shownVersion(record, query, store.timezone);
    if (!shown || (category && shown.version.category !== category)) continue;
    const trust = trustOf(record, shown.version, store.defaultTrust);
    if (trust >= minTrust) entries.push({ ...shown, trust });
  }
  if (!search || !present) return entries;

  const [current, earlier] = [new Map<number, Entry>(), new Map<number, Entry>()];
  for (const entry of entries) {
    const { factId, seq, status } = entry.version;
    if (status === 'current') current.set(factId, entry);
    else earlier.set(pastId(factId, seq), entry);
  }
  const found = matching(memory, present.index, search, current);
  if (!past) return found;
  return found
    .concat(matching(memory, past.index, search, earlier))
    .sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
}

function toRow({ version, trust, score, reason }: Entry): FactRow {
  const row: FactRow = Object.assign(version, { trust, findings: screen(version.content), matches: [] });
  if (score !== undefined) row.score = score;
  if (reason) row.undetermined = reason;
  return row;
}

/** The best match first in a search, and otherwise by id. */
export async function listOnce(
  memory: Memory,
  query: OneQuery,
): Promise<{ listed: Group; undetermined: Group }> {
  const entries = await select(memory, query);
  const group = (members: Entry[]): Group => ({
    rows: members.slice(0, query.limit).map(toRow),
    total: members.length,
  });
  return {
    listed: group(entries.filter(({ reason }) => !reason)),
    undetermined: group(entries.filter(({ reason }) => reason)),
  };
}
