import { Option } from 'commander';
import type { Register } from '../context.ts';
import type { EraseOptions, TraceOptions } from '../trace.ts';

export const registerTrace: Register = (program, cli) => {
  program
    .command('trace')
    .description('find every copy of a text in stores, notes, conversations, backups and logs')
    .argument('<text>', 'the text, or - to read it from stdin and keep it out of your shell history')
    .option('--word <word>', 'also look for this; repeat it for more', (word, words: string[] = []) => [
      ...words,
      word,
    ])
    .option('--redis <url>', 'also search this Redis (default: REDIS_URL, then the agent pack)')
    .option('--ca <file>', 'a CA certificate to trust for rediss://')
    .action(async (text: string, options: TraceOptions) => {
      const { trace } = await import('../trace.ts');
      await trace(cli, text, options);
    });

  program
    .command('erase')
    .description('erase a text everywhere, and keep the rest of each chat, note, skill and log')
    .argument('<text...>', 'the texts, or - to read one from stdin and keep it out of your shell history')
    .option('--inside-words', 'also erase it where it is part of a longer word')
    .option('--delete-chats', 'have Hermes delete each chat that says it, whole, rather than redact it')
    .addOption(
      new Option(
        '--even-prompts',
        'also delete chats that have it only in a stored prompt that cannot be dropped',
      ).implies({ deleteChats: true }),
    )
    .option('--redis <url>', 'also erase in this Redis (default: REDIS_URL, then the agent pack)')
    .option('--ca <file>', 'a CA certificate to trust for rediss://')
    .option('--yes', 'do not ask')
    .action(async (texts: string[], options: EraseOptions) => {
      const { erase } = await import('../trace.ts');
      await erase(cli, texts, options);
    });
};
