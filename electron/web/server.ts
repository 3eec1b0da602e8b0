import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Failure, type FailureCode } from '../../shared/failure.ts';
import { LIMITS } from '../../shared/limits.ts';
import { type ApiWorker, TOO_LARGE } from '../api/worker-client.ts';
import { type Answer, refusal } from '../api/worker-messages.ts';
import { readAsset, securityHeaders } from './assets.ts';
import { hasToken, isLocal, OPEN_WITH_TOKEN } from './guard.ts';
import { acceptSockets, HEARTBEAT_MS } from './socket.ts';

const HOST = '127.0.0.1';
/** A request that is wrong in itself has a status. Any other failure is an answer like the rest. */
const STATUS: Partial<Record<FailureCode, number>> = { invalid: 400, unknown_call: 404, too_long: 413 };

const FOREIGN = refusal('not_allowed', 'Palimpsest answers only its own page, on localhost.');
const NO_TOKEN = refusal('not_allowed', OPEN_WITH_TOKEN);
const NO_FILE = refusal('not_found', 'There is nothing at this address.');
const WRONG_METHOD = refusal('invalid', 'Calls are made with POST, and pages are read with GET.');

export interface WebServer {
  /** With the token in its fragment, which browsers do not send. */
  url: string;
  port: number;
  close(): void;
}

/** Serves the renderer and the API on loopback. Port 0 takes any free one. */
export async function startServer(api: ApiWorker, wantedPort: number): Promise<WebServer> {
  const token = randomBytes(32).toString('hex');
  const server = createServer((request, response) => {
    route(api, token, request, response).catch(() => response.destroy());
  });
  const hangUp = acceptSockets(server, api, token);
  await once(server.listen(wantedPort, HOST), 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.code})`;
    throw new Failure('refused', `Port ${wantedPort} ${cause}. Choose another with --port.`);
  });
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://${HOST}:${port}/#token=${token}`,
    port,
    close() {
      hangUp();
      server.close().closeAllConnections();
    },
  };
}

async function route(
  api: ApiWorker,
  token: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  for (const [name, value] of Object.entries(securityHeaders("'self'"))) response.setHeader(name, value);
  if (!isLocal(request.headers)) return reply(response, FOREIGN, 403);

  const [pathname = '/'] = (request.url ?? '/').split('?');
  if (!/^\/api(\/|$)/.test(pathname)) return sendAsset(pathname, request, response);
  if (!hasToken(request.headers, token)) {
    return reply(response.setHeader('WWW-Authenticate', 'Bearer'), NO_TOKEN, 401);
  }

  const name = pathname.slice('/api/'.length);
  if (name === 'events' && request.method === 'GET') return streamEvents(api, response);
  if (request.method !== 'POST') return reply(response.setHeader('Allow', 'POST'), WRONG_METHOD, 405);
  const json = await readBody(request);
  reply(response, json === undefined ? TOO_LARGE : await api.call(name, json));
}

function reply(response: ServerResponse, { json, failure }: Answer, status?: number): void {
  response.statusCode = status ?? (failure && STATUS[failure]) ?? 200;
  response.setHeader('Content-Type', 'application/json; charset=utf-8').end(json);
}

async function sendAsset(
  pathname: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return reply(response.setHeader('Allow', 'GET, HEAD'), WRONG_METHOD, 405);
  }
  const asset = await readAsset(pathname);
  if (asset) response.setHeader('Content-Type', asset.type).end(asset.body);
  else reply(response, NO_FILE, 404);
}

/** Undefined as soon as the body is known to be too large. The rest is dropped, so the client hears why. */
function readBody(request: IncomingMessage): Promise<string | undefined> {
  if (Number(request.headers['content-length']) > LIMITS.requestBytes) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > LIMITS.requestBytes) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks).toString())).on('error', reject);
  });
}

/** One event a line, for programs. */
function streamEvents(api: ApiWorker, response: ServerResponse): void {
  response.writeHead(200, { 'Content-Type': 'application/x-ndjson' }).flushHeaders();
  const stop = api.onEvent((event) => response.write(`${JSON.stringify(event)}\n`));
  const heartbeat = setInterval(() => response.write('\n'), HEARTBEAT_MS);
  response.on('close', () => {
    stop();
    clearInterval(heartbeat);
  });
}
