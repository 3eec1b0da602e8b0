import type { AppEvent } from '../../shared/contract/index.ts';
import type { FailureCode, Reply } from '../../shared/failure.ts';
import type { EngineOptions } from '../engine/engine.ts';
import type { TaskMessage } from '../platform/run-task.ts';

export interface WorkerData {
  options: EngineOptions;
  /** True where tasks are started by the host, because the worker cannot fork. */
  hostLaunchesTasks: boolean;
}

/** A `Reply` as JSON text, so that hosts pass it on unparsed and IPC and HTTP carry the same values. */
export interface Answer {
  json: string;
  failure?: FailureCode;
}

export const toAnswer = (reply: Reply): Answer => ({
  json: JSON.stringify(reply),
  ...(!reply.ok && { failure: reply.error.code }),
});

export const refusal = (code: FailureCode, message: string): Answer =>
  toAnswer({ ok: false, error: { code, message } });

export type ToWorker =
  | { type: 'call'; id: number; name: string; json: string }
  | { type: 'task-message'; task: number; message: TaskMessage }
  | { type: 'task-exit'; task: number }
  | { type: 'close' };

export type FromWorker =
  | { type: 'answer'; id: number; answer: Answer }
  | { type: 'event'; event: AppEvent }
  | { type: 'task-start'; task: number; script: string; input: unknown }
  | { type: 'task-input'; task: number; input: unknown }
  | { type: 'task-kill'; task: number };
