import { maskSecrets } from '../../shared/findings.ts';
import type { Note } from '../../shared/notes.ts';

const HOUR = 3_600_000;

function remark({ leavesAt, held, unsent }: Note): string {
  if (unsent?.why === 'blocked') return `not sent: ${unsent.reason}`;
  if (held) return `held: ${held}`;
  if (leavesAt === null) return '';
  const hours = (leavesAt - Date.now()) / HOUR;
  if (hours <= 0) return 'due';
  if (hours < 1) return `${Math.ceil(hours * 60)} min left`;
  return hours < 48 ? `${Math.round(hours)} h left` : `${Math.round(hours / 24)} days left`;
}

/** A note for people, under a heading, with its secrets masked. */
export function noteLine(note: Note, withRemark = true): string {
  const text = maskSecrets(note.text, note.findings).replaceAll('\n', `\n${' '.repeat(13)}`);
  const aside = withRemark && remark(note);
  return `  ${note.tier.padEnd(9)}  ${text}${aside ? `  (${aside})` : ''}`;
}
