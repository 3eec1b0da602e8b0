import { z } from 'zod';
import { text } from '../../../shared/contract/call.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import {
  type Note,
  type NoteFile,
  type NoteOutcome,
  noteFileNamed,
  noteJson,
  TIERS,
} from '../../../shared/notes.ts';
import { searchNotes } from '../../engine/search/notes.ts';
import { type Loss, moveByText, removeByText, replaceByText } from '../../sources/notes/by-text.ts';
import { type NotesContext, needsProfile } from '../../sources/notes/context.ts';
import { saveNote } from '../../sources/notes/edits.ts';
import { recentNotes } from '../../sources/notes/find.ts';
import { readNotes } from '../../sources/notes/read-notes.ts';
import type { Session } from '../session.ts';
import { type Answer, defineTool, type Tool } from '../tool.ts';

const wording = text(LIMITS.message);

const input = z.object({
  action: z.enum(['list', 'search', 'add', 'replace', 'move', 'remove']),
  text: wording.optional().describe('add, replace: what the note is to say. move, remove: as old_text.'),
  new_text: wording.optional().describe('replace: the new wording, where text names the note.'),
  old_text: wording
    .optional()
    .describe('The note to replace, move or remove: its text, or words only it has.'),
  part: z
    .boolean()
    .optional()
    .describe('replace, remove: change only the words of old_text, and keep the rest of their line.'),
  query: text(LIMITS.query).optional().describe('search: words that must all occur.'),
  scope: z.enum(TIERS).optional().describe('The tier. On add, it is proposed from the wording if left out.'),
  target: text(LIMITS.name)
    .optional()
    .describe('"memory" for MEMORY.md (the default), or "user" for USER.md, which says who the user is.'),
});
type Args = z.infer<typeof input>;

function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new Failure('invalid', `Missing argument: ${name}.`);
  return value;
}

function fileOf({ target }: Args): NoteFile | undefined {
  const file = target === undefined ? undefined : noteFileNamed(target);
  // A listing gives "store" as the file of an ephemeral note, and callers hand that back.
  if (file || target === undefined || target === 'store') return file;
  throw new Failure('invalid', 'target must be "memory" or "user".');
}

function contextOf(session: Session): NotesContext | null {
  const profile = session.profile();
  if (!profile) return null;
  const mirrorMemoryWrites = profile.settings.mirrorMemoryWrites && session.isPrimary;
  return session.engine.notesContext(
    { ...profile, settings: { ...profile.settings, mirrorMemoryWrites } },
    'tool',
  );
}

/** For `recall`: the five newest notes. Undefined for a store that has no profile around it. */
export function recentForRecall(session: Session): Answer[] | undefined {
  const context = contextOf(session);
  const notes = context && recentNotes(context);
  return notes?.map(({ place, tier, text }) => ({ file: place, scope: tier, text }));
}

function write(context: NotesContext, args: Args): Promise<NoteOutcome & { loss?: Loss }> {
  const file = fileOf(args);
  if (args.action === 'add')
    return saveNote(context, { text: required(args.text, 'text'), tier: args.scope, file });
  if (args.action === 'replace') {
    const named = args.old_text ?? (args.new_text === undefined ? undefined : args.text);
    const wanted = { text: required(named, 'old_text'), file, part: args.part };
    return replaceByText(context, wanted, required(args.new_text ?? args.text, 'text'), args.scope);
  }
  const wanted = { text: required(args.old_text ?? args.text, 'old_text'), file, part: args.part };
  return args.action === 'move'
    ? moveByText(context, wanted, required(args.scope, 'scope'))
    : removeByText(context, wanted);
}

const STATUS = { add: 'added', replace: 'replaced', move: 'moved', remove: 'removed' };

async function run(args: Args, session: Session): Promise<Answer> {
  const context = contextOf(session);
  if (!context) throw needsProfile();
  const file = args.target === 'store' ? 'store' : fileOf(args);
  const entries = (notes: Note[]): Answer[] =>
    notes
      .filter(({ place, tier }) => (file ?? place) === place && (args.scope ?? tier) === tier)
      .map(noteJson);
  if (args.action === 'search') {
    const query = required(args.query ?? args.text, 'query');
    return { entries: entries(await searchNotes(context, query, session.isPrimary)) };
  }
  if (args.action === 'list') {
    const { notes, unreadable } = readNotes(context);
    return { entries: entries(notes), ...(Object.keys(unreadable).length > 0 && { unreadable }) };
  }
  session.requireWrite();
  const { note, tier, reason, notices, unsent, loss } = await write(context, args);
  if (loss?.unnamed.length)
    notices.unshift(
      'The whole line went, with the claims in also_went. Add back any that still hold; "part" keeps them.',
    );
  return {
    status: STATUS[args.action],
    file: note?.place,
    scope: tier,
    reason,
    notices,
    unsent,
    went: loss?.went,
    also_went: loss?.unnamed,
  };
}

export const notesTools: Tool[] = [
  defineTool({
    name: 'notes',
    description:
      "Reads and edits the notes that start each of the agent's sessions (MEMORY.md and USER.md). A core note is " +
      'always in the prompt. A session note is there until 4 hours idle. An ephemeral note is never there, and can ' +
      'be recalled until 7 days unused. Room is limited: a refusal names under "demote" the notes to move to ' +
      'ephemeral. Replace and remove take the whole line that you name, ' +
      'or with "part" only its words.',
    input,
    aliases: { content: 'text', file: 'target', tier: 'scope' },
    run,
  }),
];
