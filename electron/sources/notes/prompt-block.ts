import { DELIMITER, type NoteFile } from '../../../shared/notes.ts';
import { measure } from './format.ts';

const TITLES: Record<NoteFile, string> = {
  'MEMORY.md': 'MEMORY (your personal notes)',
  'USER.md': 'USER PROFILE (who the user is)',
};
const RULE = '═'.repeat(46);

/** The file's part of the system prompt. `show` may mask an entry, which leaves the count as it is. */
export function promptBlock(
  file: NoteFile,
  entries: string[],
  limit: number,
  show = (entry: string, _at: number): string => entry,
): string {
  if (entries.length === 0) return '';
  const used = measure(entries);
  const percent = limit > 0 ? Math.min(100, Math.floor((used / limit) * 100)) : 0;
  const usage = `${percent}% — ${used.toLocaleString('en')}/${limit.toLocaleString('en')} chars`;
  return [RULE, `${TITLES[file]} [${usage}]`, RULE, entries.map(show).join(DELIMITER)].join('\n');
}
