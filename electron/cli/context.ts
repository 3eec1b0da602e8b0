import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import type { CallName, Input, Result } from '../../shared/contract/index.ts';
import { fromReply } from '../../shared/failure.ts';
import type { Session, SessionOptions } from '../agent/session.ts';
import type { Dispatch } from '../api/api.ts';
import type { Engine, EngineOptions } from '../engine/engine.ts';
import type { Memory } from '../engine/memory.ts';
import type { NotesContext } from '../sources/notes/context.ts';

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
  #engine: Engine | undefined;
  #dispatch: Dispatch | undefined;

  constructor(program: Command) {
    this.#program = program;
  }

  get options(): EngineOptions {
    const { home, profile, db, chat, thread } = this.#program.opts<EngineOptions>();
    return { home, profile, db, chat, thread };
  }

  get json(): boolean {
    return this.#program.opts().json === true;
  }

  /** Loaded on first use, so that `--help` and wrong usage cost nothing. */
  async engine(): Promise<Engine> {
    const { Engine } = await import('../engine/engine.ts');
    this.#engine ??= new Engine(this.options);
    return this.#engine;
  }

  /** The tools' view of the store and profile that the global options select. */
  async session(options: SessionOptions = {}): Promise<Session> {
    const { Session } = await import('../agent/session.ts');
    return new Session(await this.engine(), options);
  }

  /** Null for a `--db` that no profile reads. */
  async notes(): Promise<NotesContext | null> {
    const engine = await this.engine();
    const profile = engine.selectedOwner();
    return profile && engine.notesContext(profile, 'cli');
  }

  /** Names what a command covers. People are shown every kind of entry; a script gets only facts, unless it asks for `all`. */
  async named(all = !this.json): Promise<{ store: string; profile: string | undefined }> {
    const engine = await this.engine();
    const store = engine.selectedStore();
    const profile = all ? engine.selectedOwner() : null;
    if (await this.sharesStore())
      this.warn('This store is not that chat’s own, so --chat does not narrow it: this covers every chat.');
    // A mistyped --home or --db is an error, and not an empty memory.
    const isThere = profile && existsSync(engine.options.db ?? profile.home);
    return { store, profile: isThere ? profile.name : undefined };
  }

  /** Whether `--chat` names a chat that the selected store does not belong to alone. */
  async sharesStore(): Promise<boolean> {
    const { chat, thread } = this.options;
    if (chat === undefined) return false;
    const { conversationKey, parseIdentity } = await import('../hermes/store-paths.ts');
    const engine = await this.engine();
    const { platform, chat: id = '', thread: inChat } = parseIdentity(chat, thread);
    if (engine.options.db === undefined) return engine.profile().settings.scope === 'profile';
    const own = [inChat, undefined].map((one) => `${conversationKey(platform, id, one)}.db`);
    return !own.includes(basename(engine.options.db));
  }

  async memory(all?: boolean): Promise<Memory> {
    return (await this.engine()).memory(await this.named(all));
  }

  /** Makes the same call that the window would. */
  async call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Result<Name>> {
    const { createApi } = await import('../api/api.ts');
    this.#dispatch ??= createApi(await this.engine());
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
    await this.#engine?.close();
  }
}
