import { parentPort } from 'node:worker_threads';
import { type FromWorker, type ToWorker, toAnswer } from '../worker-messages.ts';

// Stands in for worker.ts, and misbehaves in the way that a call's name asks for.
const send = (message: FromWorker): void => parentPort?.postMessage(message);

parentPort?.on('message', (message: ToWorker) => {
  if (message.type === 'close') process.exit();
  if (message.type !== 'call' || message.name === 'hang') return;
  if (message.name === 'throw') throw new TypeError(message.json);
  if (message.name === 'exit') process.exit(1);
  if (message.name === 'task') send({ type: 'task-start', task: 1, script: 'scan.cjs', input: null });
  send({ type: 'answer', id: message.id, answer: toAnswer({ ok: true, value: message.json }) });
});
