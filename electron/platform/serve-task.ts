import { toReply } from '../../shared/failure.ts';
import type { Work } from './jobs.ts';
import type { TaskMessage } from './run-task.ts';

interface ParentPort {
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
  postMessage(message: TaskMessage): void;
}

// Electron's utility processes have a port where Node's children have `process.send`.
const port = (process as { parentPort?: ParentPort }).parentPort;
const send = (message: TaskMessage): void =>
  void (port ? port.postMessage(message) : process.send?.(message));

function onInput<Input>(listener: (input: Input) => void): void {
  const receive = (message: unknown): void => listener((message as { input: Input }).input);
  if (port) port.on('message', (event) => receive(event.data));
  else process.on('message', receive).on('disconnect', () => process.exit());
}

/** The body of a `*.task.ts` file: takes one input from `runTask` and answers it. */
export function serveTask<Input, Output>(task: (input: Input, work: Work) => Output | Promise<Output>): void {
  onInput<Input>(async (input) =>
    send({ reply: await toReply(() => task(input, { progress: (progress) => send({ progress }) })) }),
  );
}

/** The same for a task that stays, and answers each request under its id. */
export function serveRequests<Request extends { id: number }>(answer: (request: Request) => unknown): void {
  onInput<Request>(async (request) => send({ id: request.id, reply: await toReply(() => answer(request)) }));
}
