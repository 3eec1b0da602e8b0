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
import { findPhrase, gist, replacePhrase } from '../../text/phrase.ts';
import type { NotesContext } from './context.ts';
import { claimsBeyond, cutWords } from './cut.ts';
import { keepOutOfDreams } from './dreams.ts';
import { removeNote, saveNote } from './edits.ts';
import { BULLET } from './format.ts';
import { readNotes } from './read-notes.ts';

interface Located {
  note: Note;
  /** The note's text with `replacement` for what was named. Empty when nothing is left. */
  rewrite(replacement: string): string;
  /** What `rewrite` replaces. */
  replaced: string;
}

/**
 * The one note that a command or tool means by `wanted`: its whole text, else one of its lines, else some
 * words of it. In a note of several lines, only the lines that hold the words are meant; with `part`, only
 * the words.
 */
function locate(notes: Note[], wanted: string, part = false): Located {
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
  if (whole.includes(test)) return { note, replaced: note.text, rewrite: (replacement) => replacement };
  const byWords = part && test !== partial[0];
  return { note, ...(byWords ? wordRewriter(note.text, text) : lineRewriter(note.text, text, isLine)) };
}

type Rewriter = Omit<Located, 'note'>;

function wordRewriter(text: string, wanted: string): Rewriter {
  const [span, ...others] = findPhrase(text, wanted);
  if (!span || others.length > 0) {
    const times = others.length + 1;
    throw new Failure(
      'ambiguous',
      `That note says those words ${times} times. Give more of the words around them.`,
    );
  }
  // Words that were given with their punctuation are replaced with it.
  const typedAt = text.indexOf(wanted, Math.max(0, span.end - wanted.length));
  const asTyped = typedAt >= 0 && typedAt <= span.start && wanted.length > span.end - span.start;
  const reword = (words: string): string =>
    asTyped
      ? text.slice(0, typedAt) + words + text.slice(typedAt + wanted.length)
      : replacePhrase(text, wanted, words);
  return {
    replaced: text.slice(span.start, span.end),
    rewrite(replacement) {
      const { tier, text: bare } = splitTag(replacement);
      return withTag(tier, bare ? reword(bare) : cutWords(text, span));
    },
  };
}

function lineRewriter(text: string, wanted: string, isLine: (line: string) => boolean): Rewriter {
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
  const rewrite = (replacement: string): string => {
    const { tier, text: bare } = splitTag(replacement);
    const bullet = lines.length > 1 && !BULLET.test(bare) ? (BULLET.exec(lines[first] ?? '')?.[0] ?? '') : '';
    const kept = [...lines.slice(0, first), ...(bare ? [bullet + bare] : []), ...lines.slice(last + 1)];
    return withTag(tier, trim(kept.join('\n')));
  };
  return { rewrite, replaced: lines.slice(first, last + 1).join('\n') };
}

/** A note as a command or tool names it. `file` leaves the other file's notes out of the search. */
export interface Wanted {
  text: string;
  file?: NoteFile | undefined;
  /** Only these words are meant, and not the line that holds them. */
  part?: boolean | undefined;
  /** Asked before claims that were not named go with their line. It throws to stop that. */
  confirm?(loss: Loss): Promise<void>;
}

/** What an edit by text takes out of a note. */
export interface Loss {
  /** The note as it was. */
  from: Note;
  went: string;
  /** The claims among it that were neither named nor said again. */
  unnamed: string[];
}

async function agreedLoss({ note, replaced }: Located, wanted: Wanted, replacement: string): Promise<Loss> {
  const unnamed = claimsBeyond(replaced, splitTag(trim(wanted.text)).text, replacement);
  const loss = { from: note, went: replaced, unnamed };
  if (unnamed.length > 0) await wanted.confirm?.(loss);
  return loss;
}

export function findNote(context: NotesContext, { text, file, part }: Wanted): Located {
  const { notes, unreadable } = readNotes(context);
  try {
    return locate(
      notes.filter(({ place }) => !file || place === file || place === 'store'),
      text,
      part,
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
): Promise<NoteOutcome & { loss: Loss }> {
  if (!trim(text)) throw new Failure('invalid', 'The new text is empty. To take a note out, remove it.');
  const found = findNote(context, wanted);
  const loss = await agreedLoss(found, wanted, text);
  const draft = { editing: found.note, text: found.rewrite(trim(text)), tier, file: wanted.file };
  return { ...(await saveNote(context, draft)), loss };
}

export async function removeByText(
  context: NotesContext,
  wanted: Wanted,
): Promise<NoteOutcome & { loss: Loss }> {
  const found = findNote(context, wanted);
  const loss = await agreedLoss(found, wanted, '');
  const rest = found.rewrite('');
  if (!rest) return { ...(await removeNote(context, found.note)), loss };
  const outcome = await saveNote(context, { editing: found.note, text: rest });
  const stays = wanted.part ? 'The rest of that note stays.' : 'The other lines of that note stay.';
  return {
    ...outcome,
    notices: [stays, ...outcome.notices, ...(await keepOutOfDreams(context, found.note.text))],
    loss,
  };
}

export async function moveByText(context: NotesContext, wanted: Wanted, tier: Tier): Promise<NoteOutcome> {
  return saveNote(context, { editing: findNote(context, wanted).note, tier, file: wanted.file });
}
