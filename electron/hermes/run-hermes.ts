import { type ChildProcess, spawn } from 'node:child_process';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type Owner, ownerFor } from '../platform/owner.ts';
import { isFolder, readHint } from './files.ts';
import { launchOf } from './launch.ts';

const MAX_OUTPUT_CHARACTERS = 200_000;
const KILL_AFTER_MS = 3_000;
const DRAIN_MS = 500;

export interface Hermes {
  program: string;
  root: string;
}

export interface RunOptions {
  limitMs: number;
  signal?: AbortSignal;
  onOutput?: (text: string) => void;
}

export interface Run {
  ended: 'exited' | 'cancelled' | 'timed_out';
  /** Null if it could not be started, or a signal ended it. */
  exitCode: number | null;
  /** Both streams, since Hermes prints its errors on stdout. Only the end is kept of a flood. */
  output: string;
}

function environmentFor({ program, root }: Hermes): NodeJS.ProcessEnv {
  // Installs need git and uv, which a desktop launch may not have on its PATH.
  const usual = [join(homedir(), '.local', 'bin'), '/opt/homebrew/bin', '/usr/local/bin', '/usr/bin', '/bin'];
  const folders = [...(process.env.PATH ?? '').split(delimiter), dirname(program), ...usual.filter(isFolder)];
  return {
    ...process.env,
    PATH: [...new Set(folders.filter(Boolean))].join(delimiter),
    HERMES_HOME: root,
    PYTHONUNBUFFERED: '1',
    PYTHONIOENCODING: 'utf-8',
    GIT_TERMINAL_PROMPT: '0',
    NO_COLOR: '1',
    COLUMNS: '100',
  };
}

/** As root we run Hermes as the home's owner, or what it writes there would be root's. */
export function userFor(hermes: Hermes): Partial<Owner> & { env: NodeJS.ProcessEnv } {
  const [owner, env] = [ownerFor(hermes.root), environmentFor(hermes)];
  if (!owner?.uid) return { env };
  const accounts = (readHint('/etc/passwd') ?? '').split('\n').map((line) => line.split(':'));
  const [name, , , , , home = hermes.root] = accounts.find(([, , uid]) => uid === String(owner.uid)) ?? [];
  return { ...owner, env: { ...env, HOME: home, USER: name, LOGNAME: name } };
}

/** Signals git and pip as well as Hermes. */
function signalTree({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true }).on('error', () => {});
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch {
    // The whole group has ended already.
  }
}

/** Runs `hermes` with no shell and no terminal, so that its answer to every question is no. */
export function runHermes(hermes: Hermes, args: string[], options: RunOptions): Promise<Run> {
  const { limitMs, signal, onOutput } = options;
  const run: Run = { ended: 'exited', exitCode: null, output: '' };
  if (signal?.aborted) return Promise.resolve({ ...run, ended: 'cancelled' });
  const print = (chunk: string): void => {
    const text = stripVTControlCharacters(chunk).replace(/\r\n?/g, '\n');
    run.output = (run.output + text).slice(-MAX_OUTPUT_CHARACTERS);
    onOutput?.(text);
  };
  return new Promise((resolve) => {
    const { file, args: given, windowsVerbatimArguments } = launchOf(hermes.program, args);
    const child = spawn(file, given, {
      ...userFor(hermes),
      windowsVerbatimArguments,
      // Not ours, which may be a project whose files Python would import.
      cwd: isFolder(hermes.root) ? hermes.root : homedir(),
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    const stop = (why: Run['ended']): void => {
      run.ended = why;
      signalTree(child, 'SIGTERM');
      timers.push(setTimeout(() => signalTree(child, 'SIGKILL'), KILL_AFTER_MS));
    };
    const cancel = (): void => stop('cancelled');
    const timers = [setTimeout(() => stop('timed_out'), limitMs)];
    const finish = (): void => {
      for (const timer of timers) clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      if (run.ended !== 'exited') signalTree(child, 'SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(run);
    };
    signal?.addEventListener('abort', cancel, { once: true });
    child.stdout.setEncoding('utf8').on('data', print);
    child.stderr.setEncoding('utf8').on('data', print);
    child.on('error', (error: NodeJS.ErrnoException) =>
      print(`Hermes could not be started (${error.code}).\n`),
    );
    // A gateway that an update restarts may inherit the pipes and keep them open for good.
    child.on('exit', (code) => {
      run.exitCode = code;
      timers.push(setTimeout(finish, DRAIN_MS));
    });
    child.on('close', finish);
  });
}
