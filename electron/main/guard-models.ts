// The models' process, for the app as the guard. With Chromium never started there are no utility processes,
// and a fork would open the window. So the app starts itself once more, and the two talk over pipes.

import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { deserialize, serialize } from 'node:v8';
import { packageRoot, requireLater } from '../platform/package-root.ts';
import type { Launcher, TaskMessage } from '../platform/run-task.ts';

export const MODELS_FLAG = '--guard-models';

/** Electron may print lines of its own. */
const MARK = '>';

const lineOf = (message: unknown): string => `${MARK}${serialize(message).toString('base64')}\n`;

function onMessage<T>(input: Readable, listener: (message: T) => void): void {
  createInterface(input).on('line', (line) => {
    if (line.startsWith(MARK)) listener(deserialize(Buffer.from(line.slice(1), 'base64')));
  });
}

/** `args` are those that this process was started with. The guard runs no other task. */
export const modelsLauncher =
  (args: string[]): Launcher =>
  (_script, input, on) => {
    const child = spawn(process.execPath, [...args, MODELS_FLAG], {
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    });
    const send = (next: unknown): void => void child.stdin.write(lineOf({ input: next }));
    child.on('error', on.exit).on('close', on.exit);
    child.stdin.on('error', () => {});
    onMessage<TaskMessage>(child.stdout, on.message);
    send(input);
    return {
      send,
      kill: () => void child.kill('SIGKILL'),
      unref() {
        for (const handle of [child, child.stdin as Socket, child.stdout as Socket]) handle.unref();
      },
    };
  };

/** Gives the task the port that a utility process would have. It ends when its input does. */
export function serveModels(input: Readable, write: (line: string) => void): void {
  Object.defineProperty(process, 'parentPort', {
    value: {
      on: (_: 'message', listener: (event: { data: unknown }) => void) =>
        onMessage(input, (data) => listener({ data })),
      postMessage: (message: TaskMessage) => write(lineOf(message)),
    },
  });
  input.on('end', () => process.exit());
  requireLater(join(packageRoot, 'dist', 'tasks', 'models.cjs'));
}
