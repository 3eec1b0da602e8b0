// Facts as people read them in a terminal.
import type { Source, Version } from '../../../shared/facts.ts';
import { type Finding, maskSecrets } from '../../../shared/findings.ts';
import type { FactRow, ScreenedVersion } from '../../../shared/listing.ts';
import { quarantineMark } from '../../agent/facts/rows.ts';

export interface Display {
  reveal: boolean;
  /** Whether the agent's provider keeps screened facts out of recall. */
  withholds: boolean;
}

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

const spelledOut = (character: string): string =>
  `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;

/** On one line, so that a fact cannot pass for two, with secrets masked and hidden characters shown. */
export function shownText(content: string, findings: Finding[], reveal: boolean): string {
  const text = (reveal ? content : maskSecrets(content, findings)).replace(/\r?\n|[\u2028\u2029]/g, ' ⏎ ');
  const hides = findings.some(({ kind, dangerous }) => kind === 'invisible' && dangerous);
  return hides ? text.replace(/[\p{Cf}\p{Co}\p{DI}]/gu, spelledOut) : text;
}

function badgedText({ content, findings }: ScreenedVersion, { reveal, withholds }: Display): string {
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

const startOf = ({ validFrom }: Version): string => validFrom ?? 'unknown';
const endOf = ({ validTo, validToExact }: Version): string =>
  validTo ? `${validToExact ? '' : 'by '}${validTo}` : '';

export function factTable(rows: FactRow[], display: Display): string[] {
  const until = <T>(cell: T): T[] => (anyEnds ? [cell] : []);
  const anyEnds = rows.some(({ validTo }) => validTo);
  return table([
    ['ID', 'SINCE', ...until('UNTIL'), 'TRUST', 'CATEGORY', 'FACT'],
    ...rows.map((row) => [
      `#${row.factId}`,
      startOf(row),
      ...until(endOf(row)),
      row.trust.toFixed(2),
      row.category.replace(/\s+/g, ' '),
      badgedText(row, display),
    ]),
  ]);
}

function sourceOf({ via, platform, userName, origin }: Source): string {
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
