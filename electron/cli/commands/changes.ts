import { addDays, type Day } from '../../../shared/days.ts';
import type { MemoryEvent } from '../../engine/history/events.ts';
import type { Cli, Register } from '../context.ts';
import { reveal, toDay } from '../options.ts';

const USUAL_DAYS = 7;

const toJson = ({ what, kind, ref, before, after, by, at, exact, dropped }: MemoryEvent): object => ({
  what,
  kind,
  ref,
  before,
  after,
  session_id: by?.sessionId ?? null,
  at,
  at_exact: exact,
  dropped: dropped(),
});

async function showChanges(cli: Cli, options: { since?: Day; reveal?: boolean }): Promise<void> {
  const { listEvents } = await import('../../engine/history/events.ts');
  const { screen } = await import('../../safety/screen.ts');
  const { counted, shortRef, shownText } = await import('../facts/lines.ts');
  const { warnOfUnreadChats } = await import('../facts/read.ts');
  const memory = await cli.memory(true);
  const since = options.since ?? addDays(memory.today, -USUAL_DAYS);
  const events = await listEvents(memory, since);
  warnOfUnreadChats(cli, memory);
  const shown = (sign: string, text: string | null): string[] =>
    text === null ? [] : [`  ${sign} ${shownText(text, screen(text), options.reveal ?? false)}`];
  const lines = ({ what, ref, before, after, at, exact, by, dropped }: MemoryEvent): string[] => [
    [`${exact ? '' : 'by '}${at} UTC`, what, shortRef(ref), by?.sessionId && `in chat ${by.sessionId}`]
      .filter(Boolean)
      .join('  '),
    ...shown('-', before),
    ...shown('+', after),
    ...dropped().flatMap((claim) => shown('! No longer says:', claim)),
    '',
  ];
  cli.print({ since, changes: cli.json ? events.map(toJson) : [] }, () => [
    ...events.flatMap(lines),
    `${counted(events.length, 'change')} since ${since}.`,
  ]);
}

export const registerChanges: Register = (program, cli) => {
  program
    .command('changes')
    .description('list what was added, changed or ended in facts, notes and skills')
    .option('--since <day>', `from the start of this day (default: ${USUAL_DAYS} days ago)`, toDay)
    .addOption(reveal())
    .action((options) => showChanges(cli, options));
};
