// Facts as people read them in a terminal.

import type { Ref } from '../../../shared/entries.ts';
import { factIdOf } from '../../../shared/entries.ts';
import type { Provenance, Wording } from '../../../shared/facts.ts';
import type { ScreenedText, Withholding } from '../../../shared/findings.ts';
import { type Finding, maskSecrets } from '../../../shared/findings.ts';
import type { EntryRow, FactRow, ScreenedVersion } from '../../../shared/listing.ts';
import { excerptOf, isFactRow } from '../../../shared/listing.ts';
import { quarantineMark } from '../../agent/facts/rows.ts';

export interface Display {
  reveal: boolean;
  /** Whether the agent's provider keeps screened facts out of recall. */
  withholds: Withholding;
}

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

const spelledOut = (character: string): string =>
  `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;

/** On one line, so that a fact cannot pass for two, with secrets masked and hidden characters shown. */
export function shownText(content: string, findings: readonly Finding[], reveal: boolean): string {
  const text = (reveal ? content : maskSecrets(content, findings)).replace(/\r?\n|[\u2028\u2029]/g, ' ⏎ ');
  const hides = findings.some(({ kind, dangerous }) => kind === 'invisible' && dangerous);
  return hides ? text.replace(/[\p{Cf}\p{Co}\p{DI}]/gu, spelledOut) : text;
}

function badgedText({ content, findings }: ScreenedText, { reveal, withholds }: Display): string {
  const reasons = quarantineMark(findings, withholds).quarantine?.reasons;
  return `${reasons ? `[quarantined: ${reasons.join(', ')}] ` : ''}${shownText(content, findings, reveal)}`;
}

/** Pads every column but the last. */
function table(rows: string[][]): string[] {
  const widths = rows[0]?.map((_, at) => rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  return rows.map((row) =>
    row.map((cell, at) => (at < row.length - 1 ? cell.padEnd(widths?.[at] ?? 0) : cell)).join('  '),
  );
}

const startOf = ({ validFrom }: Wording): string => validFrom ?? 'unknown';
const endOf = ({ validTo, validToExact }: Wording): string =>
  validTo ? `${validToExact ? '' : 'by '}${validTo}` : '';

/** As a command takes it. */
export const shortRef = (ref: Ref): string => (factIdOf(ref) === undefined ? ref : `#${factIdOf(ref)}`);

/** A skill by the part that matters, and a note with its mirror. */
export function rowText(row: EntryRow, display: Display): string {
  const { text: content, findings } = excerptOf(row);
  const badged = badgedText(
    { content, findings },
    { ...display, withholds: row.kind !== 'fact' || display.withholds },
  );
  const text = row.byMeaning ? `[by meaning] ${badged}` : badged;
  return row.kind !== 'fact' && row.mirror ? `${text}  (also kept as ${shortRef(row.mirror)})` : text;
}

/** A column that no row has is left out. */
export function entryTable(rows: EntryRow[], display: Display): string[] {
  const ofFact = (cell: (row: FactRow) => string) => (row: EntryRow) =>
    row.kind === 'fact' ? cell(row) : '';
  const columns: [string, (row: EntryRow) => string][] = [
    ['ID', ({ ref }) => shortRef(ref)],
    ['IN', (row) => (row.kind === 'fact' ? '' : row.place.replace(/\s+/g, ' '))],
    ['SINCE', ofFact(startOf)],
    ['UNTIL', endOf],
    ['TRUST', ofFact(({ trust }) => trust.toFixed(2))],
    ['CATEGORY', ofFact(({ category }) => category.replace(/\s+/g, ' '))],
  ];
  const used = columns.filter(([, cell]) => rows.some(cell));
  return table([
    [...used.map(([title]) => title), rows.every(isFactRow) ? 'FACT' : 'TEXT'],
    ...rows.map((row) => [...used.map(([, cell]) => cell(row)), rowText(row, display)]),
  ]);
}

function sourceOf({ via, platform, userName, origin }: Provenance): string {
  if (via === 'legacy') return 'source unknown';
  return [via && `via ${via}`, platform, userName, origin].filter(Boolean).join(', ') || 'source unknown';
}

export function versionLines(version: ScreenedVersion, display: Display): string[] {
  const start = version.validFrom ? `since ${version.validFrom}` : 'start unknown';
  const end = version.validTo ? `, ended ${endOf(version)}` : '';
  const held = version.status === 'corrected' ? 'never held' : start + end;
  const label = `v${version.seq}`.padEnd(4);
  const about = [version.status, held, `recorded ${version.recordedOn}`, sourceOf(version.source)];
  return [`${label} ${badgedText(version, display)}`, `${' '.repeat(label.length)} ${about.join('  ·  ')}`];
}
