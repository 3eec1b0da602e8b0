// The commands that read a store. Unlike an agent's reads, they move no counter.
import { existsSync } from 'node:fs';
import { maskSecrets } from '../../../shared/findings.ts';
import type { QuarantineGroup, QuarantineItem } from '../../../shared/listing.ts';
import { askedDay, dayJson, emptyDay } from '../../agent/facts/finding.ts';
import { historyJson } from '../../agent/facts/history.ts';
import { listedJson, reasonsOf } from '../../agent/facts/rows.ts';
import { detailOf } from '../../memory/detail.ts';
import { listOnce } from '../../memory/listing/once.ts';
import type { Memory } from '../../memory/memory.ts';
import { listQuarantineOnce } from '../../memory/quarantine.ts';
import { requireHistory } from '../../memory/revision.ts';
import type { Cli } from '../context.ts';
import { counted, factTable, shownText, versionLines } from './lines.ts';

export interface ReadOptions {
  asOf?: string;
  believedOn?: string;
  category?: string;
  minTrust?: number;
  ended?: boolean;
  limit?: number;
  reveal?: boolean;
}

/** As many search results as fit a terminal. Scripts get them all. */
const RESULTS_FOR_PEOPLE = 20;

/** Prints `empty` for a profile that has yet to store anything. A path that was given must exist. */
async function withStore(
  cli: Cli,
  empty: (timezone: string) => object,
  read: (memory: Memory) => Promise<void>,
): Promise<void> {
  const app = await cli.app();
  const path = app.selectedStore();
  const unused = app.options.db === undefined && !existsSync(path) && existsSync(app.profile().home);
  if (unused) cli.print(empty(app.profile().timezone), () => `Nothing is stored yet: there is no ${path}.`);
  else await read(app.memory(path));
}

/** With `search`, the best match comes first. Without it, facts are in the order of their ids. */
export async function listFacts(cli: Cli, options: ReadOptions, search?: string): Promise<void> {
  const key = search === undefined ? 'facts' : 'results';
  const days = { as_of: options.asOf, believed_on: options.believedOn };
  const empty = (timezone: string) => ({
    ...emptyDay(days, timezone),
    [key]: [],
    undetermined: [],
    total: 0,
  });
  await withStore(cli, empty, async (memory) => {
    const asOf = askedDay(days, memory.store.today());
    const limit = options.limit ?? (search === undefined || cli.json ? undefined : RESULTS_FOR_PEOPLE);
    const groups = await listOnce(memory, { ...options, search, asOf, limit });
    const { rows, total } = groups.listed;
    const { rows: undetermined, total: undeterminedTotal } = groups.undetermined;
    const { withholds } = memory;
    const data = {
      ...(asOf && dayJson(asOf)),
      [key]: rows.map((row) => listedJson(row, withholds)),
      undetermined: undetermined.map((row) => listedJson(row, withholds)),
      total,
    };
    cli.print(data, () => {
      const display = { reveal: options.reveal ?? false, withholds };
      const found = search === undefined ? counted(total, 'fact') : counted(total, 'match', 'matches');
      const day = asOf ? ` ${asOf.clock} on ${asOf.day}` : '';
      const cut = rows.length < total ? `, ${rows.length} shown (see --limit)` : '';
      const lines = [...(rows.length > 0 ? [...factTable(rows, display), ''] : []), `${found}${day}${cut}.`];
      if (undetermined.length === 0) return lines;
      const heading = `Undetermined on that day, as the dates on record do not settle it (${undeterminedTotal}):`;
      return [...lines, '', heading, ...factTable(undetermined, display)];
    });
  });
}

export async function showHistory(cli: Cli, factId: number, { reveal = false }: ReadOptions): Promise<void> {
  const { store, withholds } = (await cli.app()).memory();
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

const GROUPS: Record<QuarantineGroup, string> = {
  reaching: 'Dangerous, and reaching the agent',
  withheld: 'Withheld from recall',
  harmless: 'Withheld, though harmless',
};

const objections = ({ row }: QuarantineItem) => row.findings.filter(({ kind }) => kind !== 'shape');

function quarantineLines(items: QuarantineItem[], reveal: boolean, withholds: boolean): string[] {
  if (items.length === 0) return ['Nothing is in quarantine.'];
  const groups = Object.entries(GROUPS).flatMap(([group, title]) => {
    const members = items.filter((item) => item.group === group);
    const lines = members.flatMap((item) => [
      `  ${`#${item.row.factId}`.padEnd(6)} ${shownText(item.row.content, item.row.findings, reveal)}`,
      ...new Set(objections(item).map(({ reason }) => `         ${reason}`)),
    ]);
    return members.length > 0 ? [`${title} (${members.length})`, ...lines, ''] : [];
  });
  const hasSecret = items.some(({ row }) => row.findings.some(({ secret }) => secret));
  return [
    ...groups,
    ...(withholds ? [] : ["This store's provider withholds nothing. The holographic plugin would."]),
    ...(hasSecret ? ['A stored secret may have been sent to a model provider: rotate it.'] : []),
    'Reword a fact with `palimpsest correct ID TEXT`, or erase every version with `palimpsest forget ID`.',
  ];
}

export function showQuarantine(cli: Cli, { reveal = false }: ReadOptions): Promise<void> {
  return withStore(
    cli,
    () => ({ items: [] }),
    async (memory) => {
      const items = listQuarantineOnce(memory);
      const data = items.map((item) => ({
        fact_id: item.row.factId,
        reasons: reasonsOf(objections(item)),
        withheld: item.withheld,
        dangerous: item.dangerous,
        content: reveal ? item.row.content : maskSecrets(item.row.content, item.row.findings),
        findings: objections(item).map(({ code, reason }) => ({ code, reason })),
      }));
      cli.print({ items: data }, () => quarantineLines(items, reveal, memory.withholds));
    },
  );
}
