// The commands that read a memory. Unlike an agent's reads, they move no counter.

import { existsSync } from 'node:fs';
import type { RebuiltTimeline, RebuiltVersion } from '../../../shared/contract/history.ts';
import type { EntryQuery } from '../../../shared/contract/memory.ts';
import type { Ref } from '../../../shared/entries.ts';
import { countByKindInWords, factIdOf } from '../../../shared/entries.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import { isFactRow } from '../../../shared/listing.ts';
import { askedDay, dayJson, emptyDay } from '../../agent/facts/finding.ts';
import { historyJson } from '../../agent/facts/history.ts';
import { entryJson, listedJson, quarantineMark, sourceJson, versionJson } from '../../agent/facts/rows.ts';
import { readTimeline } from '../../engine/history/timeline.ts';
import type { Memory } from '../../engine/memory.ts';
import { noSuchEntry } from '../../engine/memory.ts';
import { readDocument } from '../../engine/rows.ts';
import { searchEntries } from '../../engine/search/by-meaning.ts';
import { snapshotFor } from '../../engine/search/once.ts';
import { needsPast, retrieve } from '../../engine/search/retrieve.ts';
import { unseenProviderOf } from '../../hermes/profile.ts';
import { detailOf } from '../../sources/facts/detail.ts';
import { requireHistory } from '../../sources/facts/revision.ts';
import { currentOf } from '../../sources/source.ts';
import type { Cli } from '../context.ts';
import { withProgress } from '../progress.ts';
import { counted, entryTable, shownText, versionLines } from './lines.ts';

export interface ReadOptions {
  asOf?: string;
  believedOn?: string;
  category?: string;
  minTrust?: number;
  ended?: boolean;
  limit?: number;
  reveal?: boolean;
  all?: boolean;
  /** Search by words alone. */
  words?: boolean;
}

/** As many search results as fit a terminal. Scripts get them all. */
const RESULTS_FOR_PEOPLE = 20;

/** Undefined for a profile that has yet to store anything. A path that was given must exist. */
export async function storedMemory(cli: Cli, all: boolean | undefined): Promise<Memory | undefined> {
  const [engine, named] = [await cli.engine(), await cli.named(all)];
  const unused =
    engine.options.db === undefined && !existsSync(named.store) && existsSync(engine.profile().home);
  if (unused && named.profile === undefined) return undefined;
  const memory = engine.memory(named);
  await memory.syncDocuments();
  for (const message of memory.documents.flatMap(({ unreadable }) => unreadable)) {
    cli.warn(message);
    process.exitCode = 1;
  }
  const provider = memory.profile && unseenProviderOf(memory.profile);
  if (provider)
    cli.warn(`What the provider "${provider}" remembers is not shown: Palimpsest cannot see into it.`);
  return unused && memory.documents.every(({ all }) => all.length === 0) ? undefined : memory;
}

const nothingStored = (store: string): string => `Nothing is stored yet: there is no ${store}.`;

/** Null unless the user has named models that cannot be used. */
async function whyModelsAreOff(cli: Cli): Promise<string | null> {
  const engine = await cli.engine();
  if (engine.modelsInUse.place.source === 'download' || engine.models) return null;
  const { unavailable, problem } = (await import('../../engine/models/install.ts')).modelsStatus(engine);
  return unavailable ?? problem;
}

/** With `search`, the best match comes first. Without it, facts are in the order of their ids, and then notes and skills. */
export async function listEntries(cli: Cli, options: ReadOptions, search?: string): Promise<void> {
  const key = search === undefined ? 'facts' : 'results';
  const days = { as_of: options.asOf, believed_on: options.believedOn };
  const stored = await storedMemory(cli, options.all);
  if (!stored) {
    const engine = await cli.engine();
    const empty = { ...emptyDay(days, engine.profile().timezone), [key]: [], undetermined: [], total: 0 };
    return cli.print(empty, () => nothingStored(engine.selectedStore()));
  }
  const asOf = askedDay(days, stored.today);
  const query: EntryQuery = {
    search,
    asOf,
    categories: options.category ? [options.category] : [],
    minTrust: options.minTrust,
    ended: options.ended ? 'show' : 'hide',
    withMirrors: cli.json,
    sort: search === undefined ? { by: 'id', descending: false } : undefined,
  };
  const past = needsPast(query);
  const memory =
    search?.trim() && !past && stored.isLarge ? await snapshotFor(stored, search) : stored.snapshot({ past });
  const limit = options.limit ?? (search === undefined || cli.json ? undefined : RESULTS_FOR_PEOPLE);
  const find = search === undefined || options.words ? retrieve : searchEntries;
  const { rows, total, undeterminedTotal, meaningProblem } = await withProgress((progress) =>
    find(memory, query, { limit, progress }),
  );
  const problem = meaningProblem ?? (find === searchEntries && (await whyModelsAreOff(cli)));
  if (problem) cli.warn(`These are word matches only. ${problem}`);
  const undetermined = (await retrieve(memory, query, { limit, group: 'undetermined' })).rows;
  warnOfUnreadChats(cli, memory);
  const { withholds } = memory;
  const data = {
    ...(asOf && dayJson(asOf)),
    [key]: rows.map((row) => listedJson(row, withholds)),
    undetermined: undetermined.map((row) => listedJson(row, withholds)),
    total,
  };
  cli.print(data, () => {
    const display = { reveal: options.reveal ?? false, withholds };
    const byKind =
      rows.length === total && total > 0 ? countByKindInWords(rows.map(({ ref }) => ref)) : undefined;
    const listed =
      byKind ?? (rows.every(isFactRow) ? counted(total, 'fact') : counted(total, 'entry', 'entries'));
    const found = search === undefined ? listed : counted(total, 'match', 'matches');
    const day = asOf ? ` ${asOf.clock} on ${asOf.day}` : '';
    const cut = rows.length < total ? `, ${rows.length} shown (see --limit)` : '';
    const lines = [...(rows.length > 0 ? [...entryTable(rows, display), ''] : []), `${found}${day}${cut}.`];
    if (undetermined.length === 0) return lines;
    const heading = `Undetermined on that day, as the dates on record do not settle it (${undeterminedTotal}):`;
    return [...lines, '', heading, ...entryTable(undetermined, display)];
  });
}

export function warnOfUnreadChats(cli: Cli, { history: { problem } }: Memory): void {
  if (!problem) return;
  cli.warn(`History that only the chats record is missing. ${problem}`);
  process.exitCode = 1;
}

function showDocument(cli: Cli, memory: Memory, ref: Ref, reveal: boolean): void {
  const row = readDocument(memory, ref);
  if (!row) throw noSuchEntry(ref);
  const versions = [
    { ...versionJson(row), recorded_at: row.recordedAt, ...quarantineMark(row.findings, false) },
  ];
  cli.print({ ...entryJson(row), current: true, state: 'current', versions }, () => [
    `${row.path}, there by ${row.recordedOn}. No earlier wording is known.`,
    '',
    reveal ? row.content : maskSecrets(row.content, row.findings),
  ]);
}

const rebuiltJson = (version: RebuiltVersion): object => ({
  ...versionJson(version),
  version_id: 0,
  recorded_at: version.recordedAt,
  closed_at: version.closedAt ?? undefined,
  source: sourceJson(version.source),
  not_before: version.rebuilt?.notBefore,
  after_gap: version.rebuilt?.afterGap,
  dropped: version.dropped,
  ...quarantineMark(version.findings, false),
});

function showRebuilt(cli: Cli, memory: Memory, timeline: RebuiltTimeline, reveal: boolean): void {
  const { ref, kind, place, versions } = timeline;
  const [factId, current, document] = [factIdOf(ref), currentOf(timeline), readDocument(memory, ref)];
  const state = current ? 'current' : 'ended';
  const data = {
    ...(document ? entryJson(document) : { fact_id: factId, ref, kind, place: place || undefined }),
    current: current !== undefined,
    state,
    rebuilt: true,
    versions: versions.map(rebuiltJson),
  };
  const title =
    kind === 'fact' ? `Fact #${factId}` : `${kind === 'skill' ? 'The skill' : `A ${kind} in`} ${place}`;
  cli.print(data, () => [
    `${title}: ${state}, ${counted(versions.length, 'version')}, rebuilt from chats`,
    '',
    ...versions.flatMap((version) => [
      ...(version.rebuilt?.afterGap ? ['...  a wording that is not on record'] : []),
      ...versionLines(version, { reveal, withholds: false }),
      ...version.dropped.map((claim) => `     No longer says: ${shownText(claim, [], reveal)}`),
    ]),
    ...(kind === 'skill' && current
      ? ['', reveal ? current.content : maskSecrets(current.content, current.findings)]
      : []),
  ]);
}

export async function showHistory(cli: Cli, ref: Ref, { reveal = false }: ReadOptions): Promise<void> {
  const factId = factIdOf(ref);
  const memory = await cli.memory(true);
  if (factId === undefined || !memory.facts.store.layout.history) {
    const timeline = await readTimeline(memory, ref);
    warnOfUnreadChats(cli, memory);
    if (timeline) return showRebuilt(cli, memory, timeline, reveal);
  }
  if (factId === undefined) return showDocument(cli, memory, ref, reveal);
  const { store, withholds } = memory.facts;
  const history = requireHistory(store, factId);
  cli.print(historyJson(history, withholds), () => {
    const { state, forgottenAt, mergedInto, mergedFrom, versions } = detailOf(store, history);
    if (state === 'forgotten')
      return `Fact #${factId} was forgotten${forgottenAt ? ` at ${forgottenAt} UTC` : ''}.`;
    const standing = mergedInto ? `merged into #${mergedInto}` : state;
    const copies = mergedFrom.length > 0 ? `, with #${mergedFrom.join(', #')} merged into it` : '';
    return [
      `Fact #${factId}: ${standing}, ${counted(versions.length, 'version')}${copies}`,
      '',
      ...versions.flatMap((version) => versionLines(version, { reveal, withholds })),
    ];
  });
}
