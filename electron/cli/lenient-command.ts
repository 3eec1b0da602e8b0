import { Command, type ParseOptionsResult } from 'commander';

/** No argument can hold a NUL, so it can mark those that Commander must not take for options. */
const TEXT_MARK = '\0';

/** "- a bullet", "-5 degrees" or "--force is banned": no option is spelt like these. */
const DASHED_TEXT = /^-[^=]*\s|^-+[^-a-z]/i;

/** Spellings that people guess, each with the options that it may stand for. */
const SPELLINGS: Record<string, string[]> = {
  '--from': ['--valid-from'],
  '--since': ['--valid-from'],
  '--to': ['--valid-to'],
  '--until': ['--valid-to'],
  '--date': ['--valid-from', '--valid-to'],
  '--entities': ['--entity'],
  '--session-id': ['--session'],
};

/** A command that takes text which starts with a dash, and options as the tools spell them (`--as_of`). */
export class LenientCommand extends Command {
  override createCommand(name?: string): Command {
    return new LenientCommand(name);
  }

  override parseOptions(args: string[]): ParseOptionsResult {
    const prepared: string[] = [];
    let literal = false;
    let isValue = false;
    for (const arg of args) {
      const read: string = literal || isValue ? arg : this.#read(arg);
      prepared.push(read);
      literal ||= !isValue && arg === '--';
      isValue = !isValue && this.options.some(({ long, required }) => required && long === read);
    }
    const { operands, unknown } = super.parseOptions(prepared);
    const unmarked = (list: string[]): string[] => list.map((arg) => arg.replace(TEXT_MARK, ''));
    return { operands: unmarked(operands), unknown: unmarked(unknown) };
  }

  #read(arg: string): string {
    if (DASHED_TEXT.test(arg)) return TEXT_MARK + arg;
    return arg.replace(/^--[\w-]+(?==|$)/, (given) => {
      const dashed = given.replaceAll('_', '-');
      const meant = [dashed, ...(SPELLINGS[dashed] ?? [])];
      return meant.find((name) => this.options.some(({ long }) => long === name)) ?? given;
    });
  }
}
