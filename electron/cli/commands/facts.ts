import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Ref } from '../../../shared/entries.ts';
import { factRef, isRef } from '../../../shared/entries.ts';
import { CATEGORIES, ORIGINS } from '../../../shared/facts.ts';
import { Failure } from '../../../shared/failure.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { codePoints } from '../../../shared/unicode.ts';
import type { Cli, Register } from '../context.ts';
import type { ReadOptions } from '../facts/read.ts';
import { allOption, anywayOption, orAnyway, reveal, toDay } from '../options.ts';
import { textOrStdin } from '../stdin.ts';

interface WriteOptions {
  category?: string;
  tags?: string;
  keywords?: string;
  entity?: string[];
  origin?: string;
  validFrom?: string;
  validTo?: string;
  keepDates?: boolean;
  supersedes?: number;
  anyway?: boolean;
}

function toId(text: string): number {
  if (/^#?\d{1,15}$/.test(text)) return Number(text.replace('#', ''));
  throw new InvalidArgumentError('It must be the number of a fact.');
}

function toRef(text: string): Ref {
  if (/^#?\d{1,15}$/.test(text)) return factRef(toId(text));
  if (isRef(text)) return text;
  throw new InvalidArgumentError('It must be the number of a fact, or a ref as `list` shows it.');
}

function toCount(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 1 up.');
}

function toTrust(text: string): number {
  if (text.trim() && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 1.');
}

const category = (): Option => new Option('--category <name>', 'what kind of fact it is').choices(CATEGORIES);

const withFilters = (command: Command): Command =>
  command
    .addOption(
      new Option('--as-of <day>', 'what was true on that day').argParser(toDay).conflicts('believedOn'),
    )
    .option('--believed-on <day>', 'what the agent had on record at the end of that day', toDay)
    .addOption(new Option('--ended', 'include facts that have ended').conflicts(['asOf', 'believedOn']))
    .option('--category <name>', 'only this category')
    .option('--min-trust <trust>', 'only facts with at least this trust, from 0 to 1', toTrust)
    .option('--limit <count>', 'at most this many', toCount)
    .addOption(allOption())
    .addOption(reveal());

const withDetails = (command: Command): Command =>
  command
    .option('--valid-from <day>', 'when it became true (default: unknown)', toDay)
    .option('--keywords <words>', 'other words to find it by, comma-separated')
    .option('--entity <name>', 'a name to link it to; may be repeated', (name, names: string[] = []) => [
      ...names,
      name,
    ])
    .addOption(new Option('--origin <origin>', 'how it is known').choices(ORIGINS))
    .option('--keep-dates', 'do not append the date to words such as "tomorrow"')
    .addOption(anywayOption());

const withLabels = (command: Command): Command =>
  withDetails(command).addOption(category()).option('--tags <tags>', 'comma-separated');

function registerReads(program: Command, cli: Cli): void {
  const read = () => import('../facts/read.ts');

  withFilters(program.command('list'))
    .description('list what the agent remembers, now or on a past day')
    .action(async (options: ReadOptions) => (await read()).listEntries(cli, options));

  withFilters(program.command('search'))
    .description(
      'find facts, notes and skills by their words in any language, and by meaning if models are on',
    )
    .option('--words', 'by words alone, which does not wait for the models')
    .argument('<query...>')
    .action(async (words: string[], options: ReadOptions) => {
      const query = words.join(' ').trim();
      if (!query) throw new Failure('invalid', 'The query must not be empty.');
      if (codePoints(query) > LIMITS.query) {
        throw new Failure(
          'too_long',
          `The query is over the limit of ${LIMITS.query.toLocaleString('en')} characters.`,
        );
      }
      await (await read()).listEntries(cli, options, query);
    });

  program
    .command('history')
    .description('show every version of a fact, a note or a skill')
    .argument('<ref>', 'a fact’s number, or a ref', toRef)
    .addOption(reveal())
    .action(async (ref: Ref, options: ReadOptions) => (await read()).showHistory(cli, ref, options));

  program
    .command('quarantine')
    .description('list what is dangerous or withheld from recall')
    .addOption(allOption())
    .addOption(reveal())
    .action(async (options: ReadOptions) =>
      (await import('../facts/quarantine.ts')).showQuarantine(cli, options),
    );
}

function registerWrites(program: Command, cli: Cli): void {
  async function write(
    action: string,
    given: { fact_id?: number; content?: string },
    options: WriteOptions,
  ): Promise<void> {
    const { writeFact } = await import('../facts/write.ts');
    const { entity, validFrom, validTo, keepDates, anyway, ...labels } = options;
    const dates = { valid_from: validFrom, valid_to: validTo, dates: keepDates ? 'keep' : undefined };
    const content = given.content && (await textOrStdin(given.content));
    const args = { action, ...given, content, ...labels, ...dates, entities: entity };
    await orAnyway({ anyway }, () => writeFact(cli, args));
  }

  withLabels(program.command('add'))
    .description('store a fact')
    .argument('<text>', 'the fact, or - to read it from stdin')
    .option('--supersedes <id>', 'the same as change of that fact', toId)
    .action((content: string, options: WriteOptions) => write('add', { content }, options));

  withLabels(program.command('change'))
    .description('a fact was true, and now something else is; also resumes an ended fact')
    .argument('<id>', 'the fact', toId)
    .argument('<text>', 'what is true now')
    .action((id: number, content: string, options: WriteOptions) =>
      write('change', { fact_id: id, content }, options),
    );

  withDetails(program.command('correct'))
    .description('the text or the start of a fact was wrong all along')
    .argument('<id>', 'the fact', toId)
    .argument('[text]', 'what it should have said')
    .action((id: number, content: string | undefined, options: WriteOptions, command: Command) => {
      if (content === undefined && !options.validFrom)
        command.error('error: give a text, --valid-from or both');
      return write('correct', { fact_id: id, content }, options);
    });

  program
    .command('end')
    .description('a fact stopped being true; its history stays')
    .argument('<id>', 'the fact', toId)
    .option('--valid-to <day>', 'when it stopped (default: some time up to today)', toDay)
    .action((id: number, options: WriteOptions) => write('end', { fact_id: id }, options));

  program
    .command('revert')
    .description('undo the last change, correction or end of a fact')
    .argument('<id>', 'the fact', toId)
    .addOption(anywayOption())
    .action((id: number, options: WriteOptions) => write('revert', { fact_id: id }, options));

  program
    .command('forget')
    .description('erase facts with all their versions, notes or skills, for good')
    .argument('<ref...>', 'facts’ numbers, or refs', (text, refs: Ref[] = []) => {
      refs.push(toRef(text));
      return refs;
    })
    .option('-y, --yes', 'do not ask first')
    .action(async (refs: Ref[], options: { yes?: boolean }) => {
      const { forgetEntries } = await import('../facts/forget.ts');
      await forgetEntries(cli, refs, options);
    });
}

export const registerFacts: Register = (program, cli) => {
  registerReads(program, cli);
  registerWrites(program, cli);
};
