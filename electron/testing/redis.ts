import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { RedisConnection, type Send } from '../sources/conversations/connection.ts';
import { lacks, onPath } from './needs.ts';
import { scratchFolder } from './scratch.ts';

export const lacksRedis = (): boolean => lacks(onPath('redis-server'), 'redis-server is not on the PATH');

export interface TestRedis {
  /** Without the password. */
  url: string;
  /** Its data folder. With `tls`, `ca.pem` there is its self-signed certificate. */
  folder: string;
  /** Any command, as another client. */
  send: Send;
  signal(signal: NodeJS.Signals): void;
  /** Kills it, as a crash would. */
  stop(): Promise<void>;
  /** Starts it again on the same port and data. */
  start(): Promise<void>;
}

export interface RedisOptions {
  password?: string;
  tls?: boolean;
  /** Log every write to disk, so that the data outlives `stop`. */
  persistent?: boolean;
}

/** A loopback port on which nothing listens. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A real redis-server on a free loopback port. The caller stops it. */
export async function startRedis({ password, tls, persistent }: RedisOptions = {}): Promise<TestRedis> {
  const folder = scratchFolder();
  const port = `${await freePort()}`;
  const args = [
    ...['--bind', '127.0.0.1', '--dir', folder, '--save', ''],
    ...(tls ? tlsArguments(folder, port) : ['--port', port]),
    ...(password ? ['--requirepass', password] : []),
    ...(persistent ? ['--appendonly', 'yes'] : []),
  ];
  const url = `${tls ? 'rediss' : 'redis'}://127.0.0.1:${port}`;
  const ca = tls ? readFileSync(join(folder, 'ca.pem'), 'utf8') : undefined;
  const client = new RedisConnection({ url, password, ca });
  let server = await launch(args);
  return {
    url,
    folder,
    send: client.send,
    signal: (signal) => void server.kill(signal),
    async stop() {
      await client.close();
      if (server.kill('SIGKILL')) await once(server, 'exit');
    },
    async start() {
      server = await launch(args);
    },
  };
}

function launch(args: string[]): Promise<ChildProcess> {
  const server = spawn('redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const kill = (): boolean => server.kill('SIGKILL');
  process.once('exit', kill);
  server.once('exit', () => process.off('exit', kill));
  return new Promise((resolve, reject) => {
    let log = '';
    server.stdout.on('data', (chunk) => {
      log += chunk;
      if (/ready to accept connections/i.test(log)) resolve(server);
    });
    server.once('error', reject).once('exit', () => reject(new Error(`redis-server stopped:\n${log}`)));
  });
}

function tlsArguments(folder: string, port: string): string[] {
  const [certificate, key] = [join(folder, 'ca.pem'), join(folder, 'key.pem')];
  const request =
    'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'ignore' });
  return [
    ...['--port', '0', '--tls-port', port, '--tls-auth-clients', 'no'],
    ...['--tls-cert-file', certificate, '--tls-key-file', key],
  ];
}
