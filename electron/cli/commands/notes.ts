import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import { Failure, isFailure } from '../../../shared/failure.ts';
import {
  NOTE_FILES,
  type Note,
  type NoteFile,
  type NoteOutcome,
  type NoteRef,
  type NotesView,
  noteFileNamed,
  noteJson,
  sameNote,
  TIERS,
  type Tier,
} from '../../../shared/notes.ts';
import type { Loss, Wanted } from '../../sources/notes/by-text.ts';
import { type NotesContext, needsProfile } from '../../sources/notes/context.ts';
import { type Cli, printable, type Register } from '../context.ts';
import { maskedPart, noteLine } from '../note-lines.ts';
import { anywayOption, orAnyway } from '../options.ts';

const loadNotes = () => import('../../sources/notes/index.ts');

interface Options {
  file?: NoteFile;
  scope?: Tier;
  anyway?: boolean;
  part?: boolean;
  yes?: boolean;
}

function parseFile(name: string): NoteFile {
  const file = noteFileNamed(name);
  if (!file) throw new InvalidArgumentError('It must be memory or user.');
  return file;
}

function parseLimit(value: string): number | 'default' {
  if (value === 'default') return value;
  if (!/^\d+$/.test(value))
    throw new InvalidArgumentError('It must be a number of characters, or "default".');
  return Number(value);
}

const fileOption = (): Option => new Option('--file <name>', 'memory or user').argParser(parseFile);
const scopeOption = (help: string): Option => new Option('--scope <tier>', help).choices(TIERS);

async function open(cli: Cli): Promise<NotesContext> {
  const context = await cli.notes();
  if (!context) throw needsProfile();
  const { home } = context.profile;
  if (!existsSync(home)) cli.warn(`There is no Hermes home at ${home} yet. Check --home or HERMES_HOME.`);
  return context;
}

const usage = ({ files }: NotesView) => files.map(({ file, used, limits }) => ({ file, used, limits }));

function listing(view: NotesView, notes: Note[]): string[] {
  const under = (heading: string, place: string): string[] => [
    view.unreadable[place as NoteFile] ? `${place}  unreadable` : heading,
    ...notes.filter((note) => note.place === place).map((note) => noteLine(note, true, view.autoEvict)),
  ];
  return [
    ...view.files.flatMap(({ file, used, limits }) =>
      under(`${file}  ${used.total} of ${limits.total} characters`, file),
    ),
    ...(notes.some(({ place }) => place === 'store') ? under('In the fact store', 'store') : []),
  ];
}

async function list(cli: Cli, query: string | undefined, { file, scope }: Options): Promise<void> {
  const [{ viewNotes }, context] = [await loadNotes(), await open(cli)];
  const { searchNotes } = await import('../../engine/search/notes.ts');
  const view = viewNotes(context);
  const found = query === undefined ? view.notes : await searchNotes(context, query, false);
  const notes = found.filter(({ place, tier }) => (!file || place === file) && (!scope || tier === scope));
  const warnings = [...new Set(view.files.flatMap(({ warnings }) => warnings.map(({ message }) => message)))];
  const unreadable = Object.values(view.unreadable);
  for (const warning of [...warnings, ...unreadable]) cli.warn(warning);
  cli.print({ entries: notes.map(noteJson), files: usage(view), warnings, unreadable }, () =>
    listing(view, notes),
  );
  if (NOTE_FILES.some((file) => view.unreadable[file])) process.exitCode = 1;
}

type Edit = (
  notes: Awaited<ReturnType<typeof loadNotes>>,
  context: NotesContext,
) => Promise<NoteOutcome & { loss?: Loss }>;

const unnamedLines = ({ from, unnamed }: Loss): string[] =>
  unnamed.map((claim) => `  ${maskedPart(from, claim)}`);

async function confirmLoss(loss: Loss): Promise<void> {
  const lines = [
    'The whole line would go, and with it:',
    ...unnamedLines(loss),
    'With --part, only your words change.',
  ];
  process.stderr.write(`${printable(lines.join('\n'))}\n`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D reject, and mean no.
  const typed = await terminal.question('Go ahead? [y/N] ').catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(typed.trim())) throw new Failure('cancelled', 'Nothing was changed.');
}

/** A script is not asked, as it has no way to answer. */
function wantedBy(cli: Cli, text: string, { file, part, yes }: Options): Wanted {
  const asks = !yes && !cli.json && process.stdin.isTTY && process.stderr.isTTY;
  return { text, file, part, ...(asks && { confirm: confirmLoss }) };
}

const lossLines = (loss: Loss): string[] => [
  `Went: ${maskedPart(loss.from, loss.went)}`,
  ...(loss.unnamed.length > 0
    ? ['That was more than you named (--part changes only your words):', ...unnamedLines(loss)]
    : []),
];

/** For an edit after which a running chat has a text that is no longer so. */
const OUTDATES = true;

/** Makes an edit and prints the notes as they then are. A refusal for lack of room lists what to demote. */
async function edit(cli: Cli, done: string, run: Edit, outdates = false): Promise<void> {
  const [notes, context] = [await loadNotes(), await open(cli)];
  const write = (): ReturnType<Edit> =>
    run(notes, context).catch(async (error) => {
      const demote = (isFailure(error) ? (error.details?.demote ?? []) : []) as NoteRef[];
      if (demote.length > 0 && !cli.json) {
        const suggested = notes
          .viewNotes(context)
          .notes.filter((note) => demote.some((ref) => sameNote(ref, note)));
        const lines = suggested.map((note) => noteLine(note, false));
        // Not on stderr, which ends up in logs.
        cli.print(null, () => ['To make room, run "palimpsest notes move TEXT ephemeral" for:', ...lines]);
      }
      throw error;
    });
  const [{ note, tier, reason, notices, unsent, loss }, told] = outdates
    ? await (await import('../open-chats.ts')).correcting(cli, write, context.profile.name)
    : [await write()];
  const view = notes.viewNotes(context);
  const where = note ? `: ${tier}, in ${note.place === 'store' ? 'the fact store' : note.place}` : '';
  cli.print(
    {
      entries: view.notes.map(noteJson),
      scope: tier,
      reason,
      notices,
      unsent,
      went: loss?.went,
      also_went: loss?.unnamed,
      files: usage(view),
      ...told?.json,
    },
    () => [
      `${done}${where}.${reason ? ` ${reason} Use --scope to choose the tier yourself.` : ''}`,
      ...(loss ? lossLines(loss) : []),
      ...notices,
      ...(told?.lines ?? []),
    ],
  );
}

function registerEdits(notes: Command, cli: Cli): void {
  const command = (name: string, help: string): Command =>
    notes.command(name).description(help).addOption(fileOption());
  const byWords = (name: string, help: string): Command =>
    command(name, help)
      .option('--part', 'change only those words, and keep the rest of their line')
      .option('--yes', 'do not ask before other claims go with the line');
  command('add <text>', 'add a note, to MEMORY.md unless --file says otherwise; - reads it from stdin')
    .addOption(scopeOption('its tier; proposed from the wording if left out'))
    .addOption(anywayOption())
    .action((text: string, { file, scope, anyway }: Options) =>
      edit(cli, 'Added', async ({ saveNote }, context) => {
        const { textOrStdin } = await import('../stdin.ts');
        const note = { text: await textOrStdin(text), file, tier: scope };
        return orAnyway({ anyway }, () => saveNote(context, note));
      }),
    );
  byWords('edit <text> <new-text>', 'reword the note, or the line of one, that says <text>')
    .alias('replace')
    .addOption(scopeOption('also change its tier'))
    .addOption(anywayOption())
    .action((text: string, next: string, options: Options) =>
      edit(
        cli,
        'Saved',
        ({ replaceByText }, context) =>
          orAnyway(options, () => replaceByText(context, wantedBy(cli, text, options), next, options.scope)),
        OUTDATES,
      ),
    );
  byWords('remove <text>', 'remove the note, or the line of one, that says <text>').action(
    (text: string, options: Options) =>
      edit(
        cli,
        'Removed',
        ({ removeByText }, context) => removeByText(context, wantedBy(cli, text, options)),
        OUTDATES,
      ),
  );
  command('move <text>', 'move a note to another tier')
    .addArgument(new Argument('<tier>').choices(TIERS))
    .action((text: string, tier: Tier, { file }: Options) =>
      edit(cli, 'Moved', ({ moveByText }, context) => moveByText(context, { text, file }, tier)),
    );
  command('split <text>', 'make a note of each line of the note that says <text>').action(
    (text: string, { file }: Options) =>
      edit(cli, 'Split', async ({ findNote, splitNote }, context) =>
        splitNote(context, findNote(context, { text, file }).note),
      ),
  );
}

type LimitOptions = Options & Partial<Record<'core' | 'session', number | 'default'>>;

async function limits(cli: Cli, { file = 'MEMORY.md', ...given }: LimitOptions): Promise<void> {
  const [{ viewNotes }, context] = [await loadNotes(), await open(cli)];
  if (given.core !== undefined || given.session !== undefined) {
    const [core, session] = [given.core, given.session].map((limit) => (limit === 'default' ? null : limit));
    await cli.call('notes.configure', {
      profile: context.profile.name,
      tierLimits: { [file]: { core, session } },
    });
  }
  const files = usage(viewNotes(context));
  cli.print({ files }, () =>
    files.map(({ file, used, limits }) => {
      const parts = (['total', 'core', 'session'] as const).map(
        (part) => `${part} ${used[part]} of ${limits[part]}`,
      );
      return `${file}: ${parts.join(', ')}`;
    }),
  );
}

export const registerNotes: Register = (program, cli) => {
  const notes = program.command('notes').description('MEMORY.md, USER.md and ephemeral notes');
  notes
    .command('list [words]')
    .alias('search')
    .description('list the notes, or those that hold every word')
    .addOption(fileOption())
    .addOption(scopeOption('only this tier'))
    .action((query: string | undefined, options: Options) => list(cli, query, options));
  registerEdits(notes, cli);
  notes
    .command('prompt')
    .description("print the notes as the agent's next session gets them, with secrets masked")
    .action(async () => {
      const { files } = (await loadNotes()).viewNotes(await open(cli));
      const prompt = files.flatMap((file) => file.prompt || []).join('\n\n');
      cli.print({ prompt }, () => prompt);
    });
  notes
    .command('limits')
    .description('show or set the characters that each tier may use')
    .addOption(fileOption())
    .option('--core <characters>', 'or "default", for all', parseLimit)
    .option('--session <characters>', 'or "default", for a third', parseLimit)
    .action((options: LimitOptions) => limits(cli, options));
  notes
    .command('repair')
    .description("save the files again as plain UTF-8, in Hermes's own form")
    .addOption(fileOption())
    .action(async ({ file }: Options) => {
      const files = file ? [file] : NOTE_FILES;
      for (const each of files) await (await loadNotes()).repairFile(await open(cli), each);
      cli.print({ files }, () => files.map((each) => `${each} is plain UTF-8, in Hermes's own form.`));
    });
};
