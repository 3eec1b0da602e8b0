import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

export const projectRoot = join(import.meta.dirname, '..', '..');

export interface CommandOptions {
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** The program and its first arguments, where it is not the command built in this checkout. */
  command?: string[];
}

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** The built `palimpsest`, as a program and its first argument. */
export const builtCommand = [process.execPath, join(projectRoot, 'dist', 'palimpsest.cjs')];

/** Starts the command and leaves it running. */
export function startCommand(args: string[], options: CommandOptions = {}): ChildProcessWithoutNullStreams {
  const [program = '', ...first] = options.command ?? builtCommand;
  return spawn(program, [...first, ...args], { cwd: options.cwd, env: { ...process.env, ...options.env } });
}

/** Runs the command to its end, with `input` as its stdin. */
export async function runCommand(
  args: string[],
  options: CommandOptions & { input?: string | Uint8Array } = {},
): Promise<Outcome> {
  const child = startCommand(args, options);
  // The command may rightly exit without reading its input.
  child.stdin.on('error', () => {}).end(options.input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code: child.exitCode, stdout, stderr };
}

/** Runs the command with `--json`, and throws unless it succeeds. */
export async function runJson<Result = Record<string, unknown>>(
  args: string[],
  options: Parameters<typeof runCommand>[1] = {},
): Promise<Result> {
  const { code, stdout, stderr } = await runCommand(['--json', ...args], options);
  if (code !== 0) throw new Error(`palimpsest ${args.join(' ')} exited with ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

export interface Served {
  /** As printed, with the token. */
  url: string;
  origin: string;
  token: string;
  stop(signal?: NodeJS.Signals): Promise<Omit<Outcome, 'stdout'>>;
}

/** Starts a command that serves, such as `['serve']`, and waits for its address. */
export async function startServing(args: string[], options: CommandOptions = {}): Promise<Served> {
  const child = startCommand(args, options);
  const ended = Promise.all([text(child.stderr), once(child, 'close')]);
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once('line', resolve);
    ended.then(([stderr]) => reject(new Error(`It ended without serving: ${stderr}`)), reject);
  });
  const { origin, hash } = new URL(url);
  return {
    url,
    origin,
    token: hash.replace('#token=', ''),
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      const [stderr] = await ended;
      return { code: child.exitCode, stderr };
    },
  };
}
