import type { Command } from 'commander';
import type { Register } from '../context.ts';
import type { SubjectOptions } from '../subject.ts';

const more = (value: string, values: string[] = []): string[] => [...values, value];

const choosing = (command: Command): Command =>
  command
    .argument('[name]', 'a name or a topic, or - to read it from stdin')
    .option('--author <platform:id>', 'all that this account said and taught')
    .option('--session <id>', 'all that was said and taught in this chat')
    .option('--alias <name>', 'another name of theirs; repeat it for more', more)
    .option('--except <word>', 'do not look for this alias, name or secret; repeat it for more', more)
    .option('--same-turns', 'also take what the turns that name them wrote')
    .option('--suggest', 'also list what is close in meaning (needs the models)')
    .option('--take <id>', 'also take this entry or turn of the list; repeat it for more', more)
    .option('--keep <id>', 'leave this entry or turn alone; repeat it for more', more);

export const registerSubject: Register = (program, cli) => {
  const subject = program
    .command('subject')
    .description('list, export or forget a person, a topic or a customer');
  const run =
    (action: 'show' | 'save' | 'forget') =>
    async (name: string | undefined, options: SubjectOptions): Promise<void> =>
      (await import('../subject.ts'))[action](cli, name, options);

  choosing(subject.command('show').description('list their entries and turns')).action(run('show'));
  choosing(
    subject.command('export').description('give their data, with nobody else’s, as text or with --json'),
  )
    .option('--out <file>', 'write it to this file')
    .option('--reveal-secrets', 'do not mask secrets')
    .action(run('save'));
  choosing(subject.command('forget').description('erase their entries and turns, and every copy'))
    .option('--whole-turns', 'also empty the turns that only name them')
    .option('--yes', 'do not ask')
    .action(run('forget'));

  subject
    .command('watches')
    .description('list the watches for forgotten names and secrets')
    .option('--stop <id>', 'stop this one')
    .action(async ({ stop }: { stop?: string }) => {
      const named = await cli.named(true);
      if (stop !== undefined) await cli.call('subject.unwatch', { ...named, id: stop });
      const watches = await cli.call('subject.watches', named);
      cli.print({ watches }, () =>
        watches.length > 0
          ? watches.map(({ id, since, words }) => `${id}  since ${since} UTC  words: ${words}`)
          : 'No word is being watched for.',
      );
    });
};
