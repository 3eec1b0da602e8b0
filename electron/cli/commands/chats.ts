import { InvalidArgumentError } from 'commander';
import type { ChatMemory, ChatSummary, ChatTurn, Screened } from '../../../shared/chats.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import type { Register } from '../context.ts';

const LISTED = 50;
const LONGEST_LINE = 160;
const STATES: Record<ChatMemory['state'], string> = {
  current: '',
  untracked: '',
  changed: '  [changed since]',
  gone: '  [no longer stored]',
  forgotten: '[forgotten]',
};
const ACTIONS = { add: 'wrote', replace: 'reworded', remove: 'removed' };

type Show = (text: Screened) => string;
const masked: Show = ({ text, findings }) => maskSecrets(text, findings);

function count(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1.');
}

function oneLine(text: string): string {
  const characters = [...text.replace(/\s+/g, ' ')];
  return characters.slice(0, LONGEST_LINE).join('') + (characters.length > LONGEST_LINE ? '…' : '');
}

const summaryJson = ({ id, name, platform, person, lastAt }: ChatSummary): object => ({
  id,
  session_id: id,
  title: name.text,
  platform,
  person,
  last_active: new Date(lastAt).toISOString(),
});

const summaryLine = ({ id, name, platform, person, lastAt }: ChatSummary): string =>
  [id, new Date(lastAt).toLocaleString('sv').slice(0, 16), platform, person?.name, oneLine(masked(name))]
    .filter(Boolean)
    .join('  ·  ');

const memoryJson = ({ findings: _, copyOf, now, ...memory }: ChatMemory): object => ({
  ...memory,
  copy_of: copyOf,
  now: now?.text ?? null,
});

const turnJson = ({ at, user, answer, tools, given, wrote, unknown, recalledBy }: ChatTurn): object => ({
  at: new Date(at).toISOString(),
  user: user.text,
  answer: answer.text,
  tools,
  given: given.map(memoryJson),
  recalled_by: recalledBy,
  wrote: wrote.map(memoryJson),
  unknown,
});

function turnLines(turns: ChatTurn[], show: Show): string[] {
  const line = (label: string, text: string): string =>
    `${label.padStart(8)}: ${text.replaceAll('\n', `\n${' '.repeat(10)}`)}`;
  const describe = ({ kind, ref, place, content, findings, state }: ChatMemory): string =>
    `${ref ?? kind}${place ? ` (${place})` : ''}  ${oneLine(show({ text: content, findings }))}${STATES[state]}`;
  let prompt = '';
  return turns.flatMap(({ user, answer, given, wrote, unknown }) => {
    // The same notes go with every turn of a session, and are printed once.
    const notes = given.filter(({ via }) => via === 'prompt').map((note) => line('prompt', describe(note)));
    const isNew = notes.join() !== prompt;
    prompt = notes.join();
    return [
      '',
      ...(isNew ? notes : []),
      line('user', show(user)),
      ...given.filter(({ via }) => via !== 'prompt').map((one) => line('given', describe(one))),
      ...(unknown.length > 0 ? [line('unknown', `${unknown.join(' and ')}, not recorded`)] : []),
      ...wrote.map((one) => line(ACTIONS[one.action], describe(one))),
      line('agent', show(answer)),
    ];
  });
}

export const registerChats: Register = (program, cli) => {
  const chats = program
    .command('chats')
    .description("read Hermes's chats, and the memories behind each answer");

  chats
    .command('list')
    .description('list chats, most recently active first')
    .argument('[words...]', 'only chats that have all of these')
    .option('--platform <name>', 'only on this platform, such as telegram')
    .option('--person <who>', "only this person's, by name or id")
    .option('--limit <count>', `default: ${LISTED}, or all with --json`, count)
    .action(async (words: string[], options: { platform?: string; person?: string; limit?: number }) => {
      const limit = options.limit ?? (cli.json ? Number.MAX_SAFE_INTEGER : LISTED);
      const list = await cli.call('chats.list', { ...options, words: words.join(' '), limit });
      const found = list.chats.map((chat) => ({ ...summaryJson(chat), match: chat.match?.text ?? null }));
      cli.print({ profile: list.profile, chats: found, more: list.more }, () => [
        ...(found.length > 0 ? list.chats.map(summaryLine) : ['No chats were found.']),
        ...(list.more ? ['There are more. Raise --limit to see them.'] : []),
      ]);
    });

  chats
    .command('show')
    .description('show a chat, with what the model was given and what it wrote at each turn')
    .argument('<id>', 'a session id, or the start of one')
    .option('--last <count>', 'only the last turns', count)
    .option('--reveal', 'show secrets instead of masking them')
    .action(async (id: string, { last, reveal }: { last?: number; reveal?: boolean }) => {
      const chat = await cli.call('chats.show', { id, limit: last ?? Number.MAX_SAFE_INTEGER });
      if (chat.problem) cli.warn(chat.problem);
      cli.print({ ...summaryJson(chat), profile: chat.profile, turns: chat.turns.map(turnJson) }, () => [
        summaryLine(chat),
        ...turnLines(chat.turns, reveal ? ({ text }) => text : masked),
      ]);
    });
};
