import { basename } from 'node:path';
import { utilityProcess } from 'electron';
import type { Launcher } from '../platform/run-task.ts';

export const launchUtilityProcess: Launcher = (script, input, on) => {
  const child = utilityProcess.fork(script, [], {
    serviceName: `Palimpsest ${basename(script, '.cjs')}`,
    stdio: 'ignore',
  });
  child.on('message', on.message).once('exit', on.exit);
  child.postMessage({ input });
  return {
    send: (next) => child.postMessage({ input: next }),
    // Until it has spawned, there is no process to kill.
    kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
  };
};
