import { maskSecrets } from '../../shared/findings.ts';
import type { Note } from '../../shared/notes.ts';

const HOUR = 3_600_000;

function remark({ leavesAt, held, unsent }: Note, autoEvict: boolean): string {
  if (unsent?.why === 'blocked') return `not sent: ${unsent.reason}`;
  if (held) return `held: ${held}`;
  if (leavesAt === null) return '';
  const hours = (leavesAt - Date.now()) / HOUR;
  if (hours <= 0) return 'due';
  const long = hours < 48 ? `${Math.round(hours)} h` : `${Math.round(hours / 24)} days`;
  const left = hours < 1 ? `${Math.ceil(hours * 60)} min` : long;
  return autoEvict ? `${left} left` : `due in ${left}, but stays until "palimpsest tidy" is run`;
}

/** Some words of a note, with the secrets that the whole of it gives away masked. */
export function maskedPart({ text, findings }: Note, part: string): string {
  const at = text.indexOf(part);
  const within = findings
    .filter(({ start, end }) => end > at && start < at + part.length)
    .map((finding) => ({ ...finding, start: Math.max(0, finding.start - at), end: finding.end - at }));
  return maskSecrets(part, within);
}

/** A note for people, under a heading, with its secrets masked. */
export function noteLine(note: Note, withRemark = true, autoEvict = true): string {
  const text = maskSecrets(note.text, note.findings).replaceAll('\n', `\n${' '.repeat(13)}`);
  const aside = withRemark && remark(note, autoEvict);
  return `  ${note.tier.padEnd(9)}  ${text}${aside ? `  (${aside})` : ''}`;
}
