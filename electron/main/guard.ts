// The app as the guard's process. A gateway has no display, without which Chromium crashes as it starts.
// So the main thread waits here and never lets it start, while a worker answers the plugin.

import { createReadStream, createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { packageRoot } from '../platform/package-root.ts';
import { setLauncher } from '../platform/run-task.ts';

async function answer(ended: Int32Array): Promise<void> {
  process.on('exit', () => {
    Atomics.store(ended, 0, 1);
    Atomics.notify(ended, 0);
  });
  // With Chromium never started there are no utility processes, and a fork would open the app. So no models run here.
  setLauncher((_script, _input, on) => {
    setImmediate(on.exit);
    return { send() {}, kill() {} };
  });
  const { serveGuard } = await import('../engine/guard/serve.ts');
  // By descriptor, as a worker's own streams go through the main thread.
  const output = createWriteStream('', { fd: 1 }).on('error', () => process.exit());
  await serveGuard(createReadStream('', { fd: 0 }), (line) => output.write(line));
  output.end(() => process.exit());
}

if (isMainThread) {
  const ended = new Int32Array(new SharedArrayBuffer(4));
  new Worker(join(packageRoot, 'dist', 'guard.cjs'), { workerData: ended });
  Atomics.wait(ended, 0, 0);
  process.exit();
} else void answer(workerData);
