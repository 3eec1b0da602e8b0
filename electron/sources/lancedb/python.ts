// LanceDB's library is not ours to ship. The agent's own Python has it, and runs resources/lancedb/table.py.

import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { Failure } from '../../../shared/failure.ts';
import { findPythons } from '../../hermes/program.ts';
import { userFor } from '../../hermes/run-hermes.ts';
import { keepingAlive } from '../../platform/keep-alive.ts';
import { packageRoot } from '../../platform/package-root.ts';

/** Importing the library takes seconds, and keeping it takes RAM. */
const IDLE_MS = 60_000;
const READ_LIMIT_MS = 5 * 60_000;
const LACKING = ['ModuleNotFoundError', 'ImportError'];
const NOT_STARTED = 'it could not be started';

type Answer = { value: unknown } | { error: string };

export interface Request {
  call: 'describe' | 'rows' | 'every_row' | 'purge';
  [argument: string]: unknown;
}

const running = new Map<string, Python>();

/** One process, which answers in the order that it was asked. It ends when we do, as its stdin closes. */
class Python {
  readonly #key: string;
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #waiting: ((answer: Answer) => void)[] = [];
  #idle: NodeJS.Timeout | undefined;

  constructor(key: string, program: string, root: string) {
    this.#key = key;
    // As an argument, since Python cannot open a file inside the packaged app's archive.
    const script = readFileSync(join(packageRoot, 'resources', 'lancedb', 'table.py'), 'utf8');
    this.#child = spawn(program, ['-B', '-c', script], {
      ...userFor({ program, root }),
      cwd: root,
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    });
    const { stdin, stdout } = this.#child;
    this.#child.on('error', () => this.#end(NOT_STARTED)).on('close', () => this.#end('it stopped'));
    this.#child.unref();
    for (const pipe of [stdin, stdout]) (pipe as Socket).on('error', () => {}).unref();
    createInterface({ input: stdout }).on('line', (line) => {
      // The environment's own start-up code may print too.
      if (/^\{"(value|error)":/.test(line)) this.#waiting.shift()?.(JSON.parse(line));
    });
  }

  async ask(request: Request): Promise<Answer> {
    clearTimeout(this.#idle);
    const giveUp = (): void => {
      this.#end('it took too long');
      this.#child.kill();
    };
    const limit = request.call === 'purge' ? undefined : setTimeout(giveUp, READ_LIMIT_MS);
    const answered = new Promise<Answer>((resolve) => this.#waiting.push(resolve));
    this.#child.stdin.write(`${JSON.stringify(request)}\n`);
    const answer = await keepingAlive(answered);
    clearTimeout(limit);
    // A library that is installed later is found only by a new process.
    const rest = 'error' in answer && LACKING.includes(answer.error) ? 0 : IDLE_MS;
    clearTimeout(this.#idle);
    if (this.#waiting.length === 0) this.#idle = setTimeout(() => this.#end('it stopped'), rest).unref();
    return answer;
  }

  #end(error: string): void {
    if (running.get(this.#key) === this) running.delete(this.#key);
    this.#child.stdin.end();
    for (const resolve of this.#waiting.splice(0)) resolve({ error });
  }
}

async function askOne(program: string, root: string, request: Request): Promise<Answer> {
  const key = JSON.stringify([program, userFor({ program, root }).uid]);
  try {
    const python = running.get(key) ?? new Python(key, program, root);
    running.set(key, python);
    return await python.ask(request);
  } catch {
    return { error: NOT_STARTED };
  }
}

/** Asks the first Python of the Hermes at `root` that has the library. */
export async function askPython<Value>(root: string, request: Request): Promise<Value> {
  const pythons = findPythons(root);
  let problem = 'Hermes’s Python, through which it is read, was not found. Say where Hermes is in Set-up.';
  for (const [at, program] of pythons.entries()) {
    const answer = await askOne(program, root, request);
    if ('value' in answer) return answer.value as Value;
    const lacks = LACKING.includes(answer.error);
    if (!lacks && answer.error !== NOT_STARTED)
      throw new Failure('unreadable', `Hermes’s Python failed on it (${answer.error}).`);
    if (at === 0)
      problem = `Hermes’s Python (${program}) ${lacks ? 'lacks the lancedb package' : 'could not be started'}.`;
  }
  throw new Failure('unreadable', problem);
}
