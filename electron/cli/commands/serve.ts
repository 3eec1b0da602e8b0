import { InvalidArgumentError } from 'commander';
import type { EngineOptions } from '../../engine/engine.ts';
import type { Register } from '../context.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('It must be a number from 0 to 65535.');
}

/** Runs until the process is told to stop. */
export async function serve(options: EngineOptions, port = 0): Promise<void> {
  // A mistyped name is told here, and not first in a browser at the far end of a tunnel.
  if (options.profile !== undefined) (await import('../../hermes/homes.ts')).selectedProfile(options);
  const { ApiWorker } = await import('../../api/worker-client.ts');
  const { startServer } = await import('../../web/server.ts');
  const stopped = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, resolve);
  });
  const api = new ApiWorker(options);
  try {
    const server = await startServer(api, port);
    process.stdout.write(`${server.url}\n`);
    process.stderr.write(
      'Open that address in a browser. Whoever has it can read and change this memory. Ctrl+C stops.\n' +
        `From another machine, it needs a tunnel such as: ssh -N -L ${server.port}:127.0.0.1:${server.port} USER@HOST\n`,
    );
    await stopped;
    server.close();
  } finally {
    await api.close();
  }
}

export const registerServe: Register = (program, cli) => {
  program
    .command('serve')
    .description('run the app in a browser, on this machine or through ssh -L')
    .option('--port <number>', 'the port on 127.0.0.1 (default: any free one)', parsePort)
    .action(({ port }: { port?: number }) => serve(cli.options, port));
};
