import { toReply } from '../../shared/failure.ts';
import type { Work } from './jobs.ts';
import type { TaskMessage } from './run-task.ts';

interface ParentPort {
  once(event: 'message', listener: (event: { data: unknown }) => void): void;
  postMessage(message: TaskMessage): void;
}

/** The body of a `*.task.ts` file: takes one input from `runTask` and answers it. */
export function serveTask<Input, Output>(task: (input: Input, work: Work) => Output | Promise<Output>): void {
  // Electron's utility processes have a port where Node's children have `process.send`.
  const port = (process as { parentPort?: ParentPort }).parentPort;
  const send = (message: TaskMessage): void =>
    void (port ? port.postMessage(message) : process.send?.(message));
  const run = async (message: unknown): Promise<void> => {
    const { input } = message as { input: Input };
    send({ reply: await toReply(() => task(input, { progress: (progress) => send({ progress }) })) });
  };
  if (port) port.once('message', (event) => run(event.data));
  else process.on('message', run).on('disconnect', () => process.exit());
}
