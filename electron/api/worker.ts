import { parentPort, workerData } from 'node:worker_threads';
import { toFailureData } from '../../shared/failure.ts';
import { Engine } from '../engine/engine.ts';
import { type Launcher, setLauncher } from '../platform/run-task.ts';
import { createApi } from './api.ts';
import {
  type Answer,
  type FromWorker,
  refusal,
  type ToWorker,
  toAnswer,
  type WorkerData,
} from './worker-messages.ts';

const { options, hostLaunchesTasks } = workerData as WorkerData;
const send = (message: FromWorker): void => parentPort?.postMessage(message);

const tasks = new Map<number, Parameters<Launcher>[2]>();
let lastTask = 0;

const launchThroughHost: Launcher = (script, input, on) => {
  const task = ++lastTask;
  tasks.set(task, on);
  send({ type: 'task-start', task, script, input });
  return {
    send: (next) => send({ type: 'task-input', task, input: next }),
    kill: () => send({ type: 'task-kill', task }),
  };
};
if (hostLaunchesTasks) setLauncher(launchThroughHost);

const engine = new Engine(options, (event) => send({ type: 'event', event }));
const dispatch = createApi(engine);

async function answer(name: string, json: string): Promise<Answer> {
  let input: unknown;
  try {
    input = JSON.parse(json || '{}');
  } catch {
    return refusal('invalid', 'The request is not valid JSON.');
  }
  const reply = await dispatch(name, input);
  try {
    return toAnswer(reply);
  } catch (error) {
    return toAnswer({ ok: false, error: toFailureData(error) });
  }
}

parentPort?.on('message', async (message: ToWorker) => {
  switch (message.type) {
    case 'call':
      return send({ type: 'answer', id: message.id, answer: await answer(message.name, message.json) });
    case 'task-message':
      return tasks.get(message.task)?.message(message.message);
    case 'task-exit':
      tasks.get(message.task)?.exit();
      return void tasks.delete(message.task);
    case 'close':
      // In a worker, this ends the thread and not the process.
      return engine.close().finally(() => process.exit());
  }
});
