import { fork } from 'node:child_process';
import { join } from 'node:path';
import { Failure, fromReply, type Reply } from '../../shared/failure.ts';
import type { Progress } from '../../shared/jobs.ts';
import type { Work } from './jobs.ts';
import { packageRoot } from './package-root.ts';

export type TaskMessage = { progress: Progress } | { reply: Reply; id?: number };

export interface TaskProcess {
  /** A further input, for a task that serves many. */
  send(input: unknown): void;
  kill(): void;
  /** Lets our own process end while this one runs. */
  unref?(): void;
}

/** Starts `script` in a new process and sends it `input`. */
export type Launcher = (
  script: string,
  input: unknown,
  on: { message(message: TaskMessage): void; exit(): void },
) => TaskProcess;

let launch: Launcher = (script, input, on) => {
  const child = fork(script, {
    serialization: 'advanced',
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  child.on('message', on.message).on('error', on.exit).on('close', on.exit);
  child.send({ input });
  return {
    send: (next) => void child.send({ input: next }),
    kill: () => void child.kill('SIGKILL'),
    unref() {
      child.unref();
      child.channel?.unref();
    },
  };
};

/** Electron cannot fork, with the runAsNode fuse off; its host supplies utility processes instead. */
export function setLauncher(launcher: Launcher): void {
  launch = launcher;
}

export const startTask: Launcher = (name, input, on) =>
  launch(join(packageRoot, 'dist', 'tasks', `${name}.cjs`), input, on);

/**
 * Runs `<name>.task.ts` in a process of its own. A database's raw bytes are read only there, because
 * closing any descriptor of the file drops all of this process's SQLite locks on it.
 */
export async function runTask<Output>(name: string, input: unknown, work: Work = {}): Promise<Output> {
  work.signal?.throwIfAborted();
  const reply = await new Promise<Reply>((resolve, reject) => {
    const cancel = (): void => {
      kill();
      reject(new Failure('cancelled', 'Cancelled.'));
    };
    const { kill } = startTask(name, input, {
      message(message) {
        if ('progress' in message) return work.progress?.(message.progress);
        resolve(message.reply);
        kill();
      },
      exit() {
        work.signal?.removeEventListener('abort', cancel);
        reject(new Failure('interrupted', `The ${name} process stopped before it finished.`));
      },
    });
    work.signal?.addEventListener('abort', cancel, { once: true });
  });
  return fromReply(reply) as Output;
}
