import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '../../../platform/package-root.ts';
import type { ChatRedaction } from '../redact/chats.ts';
import { STEPS } from '../redact/steps.ts';

const MOMENTS = [
  [STEPS.rows, 2],
  [STEPS.indexes, 10],
  [STEPS.rewriteInUse, 25],
  [STEPS.log, 20],
] as const;

/** Starts a redaction again and again, and kills it in each of its steps in turn. It yields after each kill. */
export async function* killAtEachStep(input: Omit<ChatRedaction, 'rebuildBytes'>): AsyncGenerator<string> {
  for (const [step, delay] of MOMENTS) {
    const child = fork(join(packageRoot, 'dist/tasks/redact-chats.cjs'), {
      serialization: 'advanced',
      execArgv: [],
    });
    child.on('message', ({ progress, reply }: { progress?: { label: string }; reply?: unknown }) => {
      if (reply || progress?.label === step) setTimeout(() => child.kill('SIGKILL'), delay);
    });
    child.send({ input: { ...input, rebuildBytes: 0 } });
    await once(child, 'close');
    yield step;
  }
}
