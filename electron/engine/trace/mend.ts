// A cut can leave half a sentence, so the user may reword what is left of a note, or of a skill's line.

import { basename } from 'node:path';
import { Failure } from '../../../shared/failure.ts';
import { lineId, type Match, type Mended } from '../../../shared/trace.ts';
import { codePoints, trim } from '../../../shared/unicode.ts';
import { readHint } from '../../hermes/files.ts';
import { assertNothingNewRefused } from '../../safety/screen.ts';
import { screenNote } from '../../sources/notes/read-notes.ts';
import { checkWording } from '../../sources/notes/validate.ts';
import { SKILL_FILE } from '../../sources/skills/folders.ts';
import { faultOf, screenSkill } from '../../sources/skills/skill-text.ts';
import { withMendedLines } from './redact/files.ts';
import type { Finder } from './redact/finder.ts';

type Of<Type> = Extract<Match<string>, { type: Type }>;

const stillHasIt = (kind: string): Failure =>
  new Failure('invalid', `A mended ${kind} still has the text. Nothing was erased.`);

function mendNote(match: Of<'entry'>, typed: string, { matcher }: Finder): Match<string> {
  const after = trim(typed);
  if (after === '') return { ...match, after: null };
  if (matcher.test(after)) throw stillHasIt('note');
  // So that the file cannot outgrow its budget.
  if (codePoints(after) > codePoints(match.entry))
    throw new Failure('too_long', 'A mended note cannot be longer than it was. Nothing was erased.');
  checkWording(after, match.entry);
  assertNothingNewRefused(screenNote, after, match.entry);
  return { ...match, after };
}

function checkSkill(path: string, lines: NonNullable<Of<'passages'>['lines']>, finder: Finder): void {
  if (lines.some(({ mended = '' }) => finder.find(mended).some(({ exact }) => exact)))
    throw stillHasIt('skill');
  const before = (readHint(path) ?? '').replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  const after = withMendedLines(before, lines);
  const fault = basename(path) === SKILL_FILE && !faultOf(before) && faultOf(after);
  if (fault) throw new Failure('invalid', `${fault} Nothing was erased.`);
  assertNothingNewRefused(screenSkill, after, before);
}

/** The match with the user's own wording, where they gave one. An empty one removes the note or the line. */
export function mend(
  { path, id, match }: { path: string; id: string; match: Match<string> },
  mended: Mended,
  finder: Finder,
): Match<string> {
  const typed = mended[id];
  if (match.type === 'entry' && typed !== undefined) return mendNote(match, typed, finder);
  if (match.type !== 'passages' || !match.lines) return match;
  const lines = match.lines.map((line, at) => ({ ...line, mended: mended[lineId(id, at)] }));
  if (lines.some((line) => line.mended !== undefined)) checkSkill(path, lines, finder);
  return { ...match, lines };
}
