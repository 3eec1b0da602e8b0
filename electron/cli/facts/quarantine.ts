import { KIND_CAN } from '../../../shared/entries.ts';
import type { Finding, Withholding } from '../../../shared/findings.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import type { QuarantineGroup, QuarantineItem } from '../../../shared/listing.ts';
import { excerptOf } from '../../../shared/listing.ts';
import { entryJson, reasonsOf } from '../../agent/facts/rows.ts';
import { listQuarantine } from '../../engine/quarantine.ts';
import type { Cli } from '../context.ts';
import { shortRef, shownText } from './lines.ts';
import type { ReadOptions } from './read.ts';
import { storedMemory } from './read.ts';

const GROUPS: Record<QuarantineGroup, string> = {
  reaching: 'Dangerous, and reaching the agent',
  blocked: 'Blocked by Hermes, which sends a placeholder instead',
  unread: 'Dangerous, in a file that the agent does not read',
  withheld: 'Withheld from recall',
  harmless: 'Withheld, though harmless',
};

const objections = ({ row }: QuarantineItem): Finding[] =>
  row.findings.filter(({ kind }) => kind !== 'shape');

function itemLines(item: QuarantineItem, reveal: boolean): string[] {
  const { row } = item;
  const { text, findings } = excerptOf(row);
  const place = row.kind === 'fact' ? '' : `(${row.place}) `;
  return [
    `  ${shortRef(row.ref).padEnd(6)} ${place}${shownText(text, findings, reveal)}`,
    ...new Set(objections(item).map(({ reason }) => `         ${reason}`)),
  ];
}

function quarantineLines(items: QuarantineItem[], reveal: boolean, withholds: Withholding): string[] {
  if (items.length === 0) return ['Nothing is in quarantine.'];
  const groups = Object.entries(GROUPS).flatMap(([group, title]) => {
    const members = items.filter((item) => item.group === group);
    return members.length > 0
      ? [`${title} (${members.length})`, ...members.flatMap((item) => itemLines(item, reveal)), '']
      : [];
  });
  const hasFact = items.some(({ row }) => row.kind === 'fact');
  const hasSecret = items.some(({ row }) => row.findings.some(({ secret }) => secret));
  return [
    ...groups,
    ...(withholds || !hasFact
      ? []
      : ["This store's provider withholds nothing. The holographic plugin would, from 0.13 on."]),
    ...(hasSecret ? ['A stored secret may have been sent to a model provider: rotate it.'] : []),
    hasFact
      ? 'Reword a fact with `palimpsest correct ID TEXT`, or erase every version with `palimpsest forget ID`.'
      : items.some(({ row }) => KIND_CAN[row.kind].edit)
        ? 'Reword it in the window, or erase it with `palimpsest forget ID`.'
        : 'Stop the agent, and erase it with `palimpsest forget ID`.',
  ];
}

export async function showQuarantine(cli: Cli, { reveal = false, all }: ReadOptions): Promise<void> {
  const memory = (await storedMemory(cli, all))?.snapshot({ past: false });
  const items = memory ? await listQuarantine(memory, { withMirrorRows: cli.json }) : [];
  const data = items.map((item) => ({
    ...entryJson(item.row),
    reasons: reasonsOf(objections(item)),
    withheld: item.withheld,
    dangerous: item.dangerous,
    content: reveal ? item.row.content : maskSecrets(item.row.content, item.row.findings),
    findings: objections(item).map(({ code, reason }) => ({ code, reason })),
  }));
  cli.print({ items: data }, () => quarantineLines(items, reveal, memory?.withholds ?? false));
}
