import type { Span } from '../../../shared/facts.ts';
import type { Match } from '../../../shared/trace.ts';
import { cutFromEntry } from '../../sources/notes/cut.ts';
import { readNoteFile } from '../../sources/notes/note-file.ts';
import type { Matcher } from './matcher.ts';

/** A cut takes whole words, and a match may lie inside one. */
function wholeWords(entry: string, { start, end }: Span): string {
  const before = /[\p{L}\p{N}\p{M}]{0,100}$/u.exec(entry.slice(Math.max(0, start - 100), start))?.[0] ?? '';
  const after = /^[\p{L}\p{N}\p{M}]*/u.exec(entry.slice(end))?.[0] ?? '';
  return before + entry.slice(start, end) + after;
}

/** The entry without the claims that match. Where no such cut would remove the text, the whole entry goes. */
function afterCut(entry: string, matcher: Matcher): string | null {
  const claims = matcher.locate(entry).map((span) => entry.slice(span.start, span.end));
  const words = matcher.locate(entry).map((span) => wholeWords(entry, span));
  const after = cutFromEntry(entry, claims);
  const rest = after !== null && matcher.test(after) ? cutFromEntry(after, words) : after;
  return rest !== null && matcher.test(rest) ? null : rest;
}

/** The entries of a notes file, or of a backup of one, that hold a match. */
export const matchingEntries = (path: string, matcher: Matcher): Match<string>[] =>
  readNoteFile(path)
    .entries.filter((entry) => matcher.test(entry))
    .map((entry) => ({ type: 'entry', entry, after: afterCut(entry, matcher) }));
