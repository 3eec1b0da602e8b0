import type { Replacement } from '../../../shared/contract/replace.ts';
import { countByKindInWords } from '../../../shared/entries.ts';
import type { Register } from '../context.ts';

const signed = (sign: string, text: string): string[] => text.split('\n').map((line) => `  ${sign} ${line}`);

const diffLines = ({ ref, place, mirror, before, after, refusal }: Replacement): string[] => [
  `${ref}${place ? ` (${place})` : ''}${mirror ? `, with its mirror ${mirror}` : ''}`,
  ...(refusal
    ? [...signed(' ', before), `  Left: ${refusal}`]
    : [...signed('-', before), ...signed('+', after)]),
];

export const registerReplace: Register = (program, cli) => {
  program
    .command('replace <old> <new>')
    .description('replace a value in every fact, note and skill that has it')
    .option('--changed', 'the old value was true once; otherwise it counts as wrong all along')
    .option('--yes', 'do it, and do not only show it')
    .action(async (old: string, now: string, { changed, yes }: { changed?: boolean; yes?: boolean }) => {
      const values = { ...(await cli.named(true)), old, new: now };
      const entries = await cli.call('replace.preview', values);
      if (entries.length === 0)
        return cli.print({ replaced: [], skipped: [] }, () => 'Nothing in memory has that value.');
      if (!yes) {
        return cli.print({ replaced: [], skipped: [], preview: entries }, () => [
          ...entries.flatMap(diffLines),
          'Nothing was changed. Add --yes to do it.',
        ]);
      }
      const { replaced, skipped, openChats } = await cli.call('replace.apply', {
        ...values,
        entries,
        how: changed ? 'change' : 'correct',
      });
      if (skipped.length > 0) process.exitCode = 1;
      const told = (await import('../open-chats.ts')).tellOf(openChats);
      cli.print({ replaced, skipped, ...told.json }, () => [
        `Replaced it in ${countByKindInWords(replaced.map(({ ref }) => ref))}.`,
        ...skipped.map(({ ref, reason }) => `Left ${ref}: ${reason}`),
        ...told.lines,
      ]);
    });
};
