import { CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { toFailureData } from '../../shared/failure.ts';
import { registerAgent } from './commands/agent.ts';
import { registerChanges } from './commands/changes.ts';
import { registerChats } from './commands/chats.ts';
import { registerConversations } from './commands/conversations.ts';
import { registerFacts } from './commands/facts.ts';
import { registerGuard } from './commands/guard.ts';
import { registerModels } from './commands/models.ts';
import { registerNotes } from './commands/notes.ts';
import { registerOpen } from './commands/open.ts';
import { registerRecall } from './commands/recall.ts';
import { registerReplace } from './commands/replace.ts';
import { registerReview } from './commands/review.ts';
import { registerServe } from './commands/serve.ts';
import { registerStatus } from './commands/status.ts';
import { registerSubject } from './commands/subject.ts';
import { registerTidy } from './commands/tidy.ts';
import { registerTrace } from './commands/trace.ts';
import { registerTransfer } from './commands/transfer.ts';
import { Cli } from './context.ts';
import { LenientCommand } from './lenient-command.ts';

const EXIT_FAILED = 1;
const EXIT_USAGE = 2;

/** What was not understood may be a note or hold a password, and stderr ends up in logs. */
const withoutValues = (message: string): string =>
  message
    .replace(/(unknown (?:option|command) '[\w-]*)[^\w'-].*'/s, "$1…'")
    .replace(/ (argument|value) '.*' is invalid/s, ' $1 is invalid');

const program = new LenientCommand('palimpsest')
  .description(manifest.description)
  .version(manifest.version)
  .option('--home <dir>', "Hermes's home folder")
  .option('--profile <name>', 'a Hermes profile')
  .option('--db <file>', 'one store file, with no Hermes needed')
  .option('--chat <platform:id>', 'the conversation whose memory to use')
  .option('--thread <id>', 'a thread within that chat')
  .option('--json', 'print JSON, for scripts')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (message, write) => write(withoutValues(message)) })
  .showHelpAfterError('Add --help to see the usage. Text that reads as an option needs -- before it.')
  .hook('preAction', (command) => {
    const { chat, thread } = command.opts();
    if (chat !== undefined && !/:\s*\S/.test(chat))
      command.error('error: --chat must be PLATFORM:ID, such as telegram:42');
    if (thread !== undefined && chat === undefined) command.error('error: --thread needs --chat PLATFORM:ID');
  })
  .exitOverride();

const cli = new Cli(program);
const registers = [
  registerOpen,
  registerServe,
  registerStatus,
  registerFacts,
  registerNotes,
  registerReplace,
  registerChats,
  registerConversations,
  registerRecall,
  registerReview,
  registerChanges,
  registerTrace,
  registerSubject,
  registerTransfer,
  registerTidy,
  registerGuard,
  registerModels,
  registerAgent,
];
for (const register of registers) register(program, cli);

function printError(answer: object): void {
  process.stdout.write(`${JSON.stringify(answer)}\n`);
}

function report(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
    if (error.exitCode !== 0 && cli.json)
      printError({ error: withoutValues(error.message).replace(/^error: /, ''), code: 'usage' });
    return;
  }
  const { code, message, details } = toFailureData(error);
  if (cli.json) printError({ ...details, error: message, code });
  cli.warn(message);
  process.exitCode = EXIT_FAILED;
}

// A reader such as `head` may stop listening early, which is no fault of ours.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') cli.warn(toFailureData(error).message);
  process.exit(error.code === 'EPIPE' ? undefined : EXIT_FAILED);
});

// The app closes when a command's action returns, so `serve`, `call` and `mcp` wait in theirs.
program
  .parseAsync()
  .finally(() => cli.close())
  .catch(report);
