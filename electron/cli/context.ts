import type { Command } from 'commander';
import type { CallName, Input, Result } from '../../shared/contract/index.ts';
import { fromReply } from '../../shared/failure.ts';
import type { Dispatch } from '../api/api.ts';
import type { App, AppOptions } from '../api/app.ts';

/** Each file in commands/ exports one of these. */
export type Register = (program: Command, cli: Cli) => void;

/** Memory text must not be able to steer the terminal or hide part of itself. */
export const printable = (text: string): string =>
  text.replace(
    /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
  );

/** What a running command has: the global options, the app behind them, and its output. */
export class Cli {
  readonly #program: Command;
  #app: App | undefined;
  #dispatch: Dispatch | undefined;

  constructor(program: Command) {
    this.#program = program;
  }

  get options(): AppOptions {
    const { home, profile, db, chat, thread } = this.#program.opts<AppOptions>();
    return { home, profile, db, chat, thread };
  }

  get json(): boolean {
    return this.#program.opts().json === true;
  }

  /** Loaded on first use, so that `--help` and wrong usage cost nothing. */
  async app(): Promise<App> {
    const { App } = await import('../api/app.ts');
    this.#app ??= new App(this.options);
    return this.#app;
  }

  /** Makes the same call that the window would. */
  async call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Result<Name>> {
    const { createApi } = await import('../api/api.ts');
    this.#dispatch ??= createApi(await this.app());
    return fromReply(await this.#dispatch(name, input)) as Result<Name>;
  }

  /** Prints `data` under `--json`, and otherwise the text for people. */
  print(data: unknown, forPeople: () => string | string[]): void {
    const text = this.json ? JSON.stringify(data) : printable([forPeople()].flat().join('\n'));
    process.stdout.write(`${text}\n`);
  }

  warn(message: string): void {
    process.stderr.write(`palimpsest: ${printable(message)}\n`);
  }

  async close(): Promise<void> {
    await this.#app?.close();
  }
}
