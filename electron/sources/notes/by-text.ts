import { Failure, isFailure } from '../../../shared/failure.ts';
import {
  type Note,
  type NoteFile,
  type NoteOutcome,
  splitTag,
  type Tier,
  withTag,
} from '../../../shared/notes.ts';
import { trim } from '../../../shared/unicode.ts';
import { findPhrase, gist } from '../../text/phrase.ts';
import type { NotesContext } from './context.ts';
import { removeNote, saveNote } from './edits.ts';
import { BULLET } from './format.ts';
import { readNotes } from './read-notes.ts';

interface Located {
  note: Note;
  /** The note's text with `replacement` for what was named. Empty when nothing is left. */
  rewrite(replacement: string): string;
}

/**
 * The one note that a command or tool means by `wanted`: its whole text, else one of its lines, else some
 * words of it. In a note of several lines, only the lines that hold the words are meant.
 */
function locate(notes: Note[], wanted: string): Located {
  const entry = trim(wanted);
  const { text } = splitTag(entry);
  const isLine = (line: string): boolean =>
    gist(text) !== '' && gist(line.replace(BULLET, '')) === gist(text.replace(BULLET, ''));
  const whole = [
    (note: Note) => note.entry === entry,
    (note: Note) => note.text === text,
    (note: Note) => gist(text) !== '' && gist(note.text) === gist(text),
  ];
  const partial = [
    (note: Note) => note.text.split('\n').some(isLine),
    (note: Note) => findPhrase(note.text, text).length > 0,
  ];
  const test = [...whole, ...partial].find((test) => notes.some(test));
  const [note, ...others] = test ? notes.filter(test) : [];
  if (!test || !note)
    throw new Failure('not_found', 'No note says that. It may have been changed or removed.');
  if (others.length > 0) {
    throw new Failure(
      'ambiguous',
      `${others.length + 1} notes say that. Give the whole text of one, or its file.`,
    );
  }
  if (whole.includes(test)) return { note, rewrite: (replacement) => replacement };
  return { note, rewrite: lineRewriter(note.text, text, isLine) };
}

function lineRewriter(text: string, wanted: string, isLine: (line: string) => boolean): Located['rewrite'] {
  const lines = text.split('\n');
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length - 1;
  const exact = lines.flatMap((line, at) => (isLine(line) ? { first: at, last: at } : []));
  const ranges = exact.length
    ? exact
    : findPhrase(text, wanted).map(({ start, end }) => ({ first: lineAt(start), last: lineAt(end) }));
  const [{ first, last } = { first: 0, last: 0 }] = ranges;
  if (ranges.some((range) => range.first !== first)) {
    throw new Failure('ambiguous', 'Several lines of one note say that. Give the whole text of one line.');
  }
  return (replacement) => {
    const { tier, text: bare } = splitTag(replacement);
    const bullet = lines.length > 1 && !BULLET.test(bare) ? (BULLET.exec(lines[first] ?? '')?.[0] ?? '') : '';
    const kept = [...lines.slice(0, first), ...(bare ? [bullet + bare] : []), ...lines.slice(last + 1)];
    return withTag(tier, trim(kept.join('\n')));
  };
}

/** A note as a command or tool names it. `file` leaves the other file's notes out of the search. */
export interface Wanted {
  text: string;
  file?: NoteFile | undefined;
}

export function findNote(context: NotesContext, { text, file }: Wanted): Located {
  const { notes, unreadable } = readNotes(context);
  try {
    return locate(
      notes.filter(({ place }) => !file || place === file || place === 'store'),
      text,
    );
  } catch (error) {
    const [cause] = Object.values(unreadable);
    throw cause && isFailure(error, 'not_found') ? new Failure('unreadable', cause) : error;
  }
}

export async function replaceByText(
  context: NotesContext,
  wanted: Wanted,
  text: string,
  tier?: Tier,
): Promise<NoteOutcome> {
  if (!trim(text)) throw new Failure('invalid', 'The new text is empty. To take a note out, remove it.');
  const { note, rewrite } = findNote(context, wanted);
  return saveNote(context, { editing: note, text: rewrite(trim(text)), tier, file: wanted.file });
}

export async function removeByText(context: NotesContext, wanted: Wanted): Promise<NoteOutcome> {
  const { note, rewrite } = findNote(context, wanted);
  const rest = rewrite('');
  if (!rest) return removeNote(context, note);
  const outcome = await saveNote(context, { editing: note, text: rest });
  return { ...outcome, notices: ['The other lines of that note stay.', ...outcome.notices] };
}

export async function moveByText(context: NotesContext, wanted: Wanted, tier: Tier): Promise<NoteOutcome> {
  return saveNote(context, { editing: findNote(context, wanted).note, tier, file: wanted.file });
}
