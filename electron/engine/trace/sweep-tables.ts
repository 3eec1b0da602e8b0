// A LanceDB table compresses its text, so its files' bytes cannot show that a text is absent. Its rows can.

import { isAbsolute, join, sep } from 'node:path';
import { LANCEDB, type Profile } from '../../../shared/hermes.ts';
import type { Match } from '../../../shared/trace.ts';
import { canonicalPath, isFolder } from '../../hermes/files.ts';
import type { Work } from '../../platform/jobs.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { LABELS, LanceTable, TABLE_FOLDER, tablePath } from '../../sources/lancedb/table.ts';
import { UNKNOWN_FORMAT } from './formats.ts';
import type { Matcher } from './matcher.ts';
import { attempt, type PlaceReading } from './reading.ts';
import type { ScanResult } from './sweep.ts';

const HIDDEN =
  'No row says it, but the files hold deleted rows that no version can show. Rewrite the table to be sure, with the agent stopped: tick it in the Forget view, or run "palimpsest erase".';
const UNKNOWN_COLUMNS = 'It has columns that Palimpsest does not know, and they were not read.';

function tableAbove(via: string): string | undefined {
  const at = `${via}${sep}`.indexOf(`${sep}${TABLE_FOLDER}${sep}`);
  const table = via.slice(0, at + 1 + TABLE_FOLDER.length);
  return at >= 0 && isAbsolute(via) && isFolder(table) ? table : undefined;
}

/** Beside its tables the library keeps a catalog, which has only their names. */
function isBlankCatalog({ via, found }: ScanResult): boolean {
  const [folder = '', inside] = via.split(`${sep}__manifest${sep}`);
  return !found && inside !== undefined && isFolder(join(folder, TABLE_FOLDER));
}

interface Sought {
  matcher: Matcher;
  listed: number;
}

async function readRows(
  table: LanceTable,
  inBytes: boolean,
  { matcher, listed }: Sought,
  { signal }: Work,
): Promise<PlaceReading> {
  const { rows, hidden, unknownColumns } = await table.everything();
  const pause = yieldEvery(signal);
  const matches = new Map<string, Extract<Match<string>, { type: 'row' }>>();
  let inLabels = false;
  for (const row of rows) {
    const { id: rowId, kind, content, deleted } = row;
    const others = [row.abstract, ...(row.tags ?? [])].flatMap((text) =>
      text && matcher.test(text) ? text : [],
    );
    const role = kind === 'fact' ? null : row.role || kind;
    // A turn that was said twice has one id. Current rows come first.
    if (!matches.has(rowId) && (others.length > 0 || matcher.test(content)))
      matches.set(rowId, { type: 'row', rowId, role, content, others, deleted });
    inLabels ||= !deleted && LABELS.some((name) => matcher.test(row[name] ?? ''));
    await pause();
  }
  const all = [...matches.values()];
  const found = inLabels || all.some(({ deleted }) => !deleted) ? 'held' : 'deleted';
  if (all.length > 0) return { found, matches: all.slice(0, listed), more: all.length > listed };
  if (inLabels) return { found };
  if (unknownColumns) return { why: UNKNOWN_COLUMNS, ...(inBytes && { found: 'held' }) };
  if (inBytes) return { found, matches: [{ type: 'table' }] };
  return hidden ? { why: HIDDEN, matches: [{ type: 'table' }] } : {};
}

/** Puts one place, read by its rows, in the stead of each table's files. */
export async function sweepTables(
  scanned: ScanResult[],
  profiles: Profile[],
  sought: Sought,
  work: Work,
): Promise<ScanResult[]> {
  const root = profiles[0]?.root;
  if (root === undefined) return scanned;
  const places: ScanResult[] = [];
  const tables = new Map<string, { via: string; files: ScanResult[] }>();
  const live = profiles.map(({ home }) => tablePath(home)).filter(isFolder);
  for (const via of live) tables.set(canonicalPath(via), { via, files: [] });
  const livePaths = new Set(tables.keys());
  for (const file of scanned) {
    const via = tableAbove(file.via);
    if (isBlankCatalog(file)) continue;
    if (via === undefined) places.push(file);
    else {
      const table = tables.get(canonicalPath(via)) ?? { via, files: [] };
      tables.set(canonicalPath(via), table);
      table.files.push(file);
    }
  }
  for (const [path, { via, files }] of tables) {
    work.progress?.({ label: 'Searching: LanceDB', done: 0 });
    const inBytes = files.some(({ found }) => found && found !== 'name');
    // A filter that someone deleted by is stored as plain text, outside the rows.
    const unread = files.find(
      ({ via, why }) => why && why !== UNKNOWN_FORMAT && /\.(txn|manifest)$/.test(via),
    );
    const reading = await attempt(() => readRows(new LanceTable(via, root), inBytes, sought, work));
    work.signal?.throwIfAborted();
    const isUnread = reading.why !== undefined && reading.matches === undefined;
    places.push({
      path,
      via,
      kind: livePaths.has(path) ? 'service' : (files[0]?.kind ?? 'other'),
      tableOf: root,
      why: unread?.why,
      ...reading,
      ...(isUnread && inBytes && { found: 'held' }),
    });
  }
  for (const { name, home, provider } of profiles) {
    if (provider !== LANCEDB || live.includes(tablePath(home))) continue;
    const label = `${provider} (profile ${name})`;
    const why = `There is no table at ${tablePath(home)}. The provider has not run yet, or keeps it elsewhere.`;
    places.push({ path: label, via: label, kind: 'service', why });
  }
  return places;
}

/** What to do about a find in a table. */
export function tableRemedy({ matches = [], found, why }: ScanResult): string {
  if (matches.length === 0)
    return why
      ? `It is in the table’s bytes. ${why}`
      : 'It is in the name of a user, chat or workspace that rows came from. Remove those with the provider’s own tools.';
  const where = found === 'deleted' ? 'It was deleted, but earlier versions or files still have it. ' : '';
  return `${where}Palimpsest can erase it once the agent is stopped: tick it in the Forget view, or run "palimpsest erase".`;
}
