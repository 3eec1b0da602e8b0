import type { Span } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import type { Match } from '../../../shared/trace.ts';
import { codePoints, trim } from '../../../shared/unicode.ts';
import { assertNothingNewRefused } from '../../safety/screen.ts';
import { cutFromEntry } from '../../sources/notes/cut.ts';
import { readNoteFile } from '../../sources/notes/note-file.ts';
import { screenNote } from '../../sources/notes/read-notes.ts';
import { checkWording } from '../../sources/notes/validate.ts';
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

/** A cut with the user's own wording of what is left. An empty one removes the note. */
export function mend(match: Match<string>, typed: string | undefined, matcher: Matcher): Match<string> {
  if (typed === undefined || match.type !== 'entry') return match;
  const after = trim(typed);
  if (after === '') return { ...match, after: null };
  if (matcher.test(after))
    throw new Failure('invalid', 'A mended note still has the text. Nothing was erased.');
  // So that the file cannot outgrow its budget.
  if (codePoints(after) > codePoints(match.entry))
    throw new Failure('too_long', 'A mended note cannot be longer than it was. Nothing was erased.');
  checkWording(after, match.entry);
  assertNothingNewRefused(screenNote, after, match.entry);
  return { ...match, after };
}
