// The app as the guard's process. A gateway has no display, without which Chromium crashes as it starts.
// So the main thread waits here and never lets it start, while a worker answers the plugin.

import { createReadStream, createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { packageRoot } from '../platform/package-root.ts';
import { setLauncher } from '../platform/run-task.ts';
import { MODELS_FLAG, modelsLauncher, serveModels } from './guard-models.ts';

interface Start {
  ended: Int32Array;
  args: string[];
}

async function answer({ ended, args }: Start): Promise<void> {
  process.on('exit', () => {
    Atomics.store(ended, 0, 1);
    Atomics.notify(ended, 0);
  });
  // By descriptor, as a worker's own streams go through the main thread.
  const input = createReadStream('', { fd: 0 });
  const output = createWriteStream('', { fd: 1 }).on('error', () => process.exit());
  if (args.includes(MODELS_FLAG)) return serveModels(input, (line) => output.write(line));
  setLauncher(modelsLauncher(args));
  const { serveGuard } = await import('../engine/guard/serve.ts');
  await serveGuard(input, (line) => output.write(line));
  output.end(() => process.exit());
}

if (isMainThread) {
  const start: Start = { ended: new Int32Array(new SharedArrayBuffer(4)), args: process.argv.slice(1) };
  new Worker(join(packageRoot, 'dist', 'guard.cjs'), { workerData: start });
  Atomics.wait(start.ended, 0, 0);
  process.exit();
} else void answer(workerData);
