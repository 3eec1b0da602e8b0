// The page's calls and events share one WebSocket. Over HTTP a call costs a browser twice as much, and
// each tab's events would hold one of the six connections that it allows to a host.

import type { Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { SOCKET_PATH, TOKEN_PROTOCOL } from '../../shared/bridge.ts';
import type { ApiWorker } from '../api/worker-client.ts';
import { isLocal, isSameToken, OPEN_WITH_TOKEN } from './guard.ts';

/** Keeps an idle tunnel from dropping the connection. */
export const HEARTBEAT_MS = 25_000;
const POLICY_VIOLATION = 1008;
const UNSUPPORTED_DATA = 1003;

function serveSocket(api: ApiWorker, socket: WebSocket): void {
  const stop = api.onEvent((event) => socket.send(JSON.stringify({ event })));
  const heartbeat = setInterval(() => socket.ping(), HEARTBEAT_MS);
  socket.on('close', () => {
    stop();
    clearInterval(heartbeat);
  });
  socket.on('message', async (data) => {
    const message = data.toString();
    const [head, id, name] = /^([1-9]\d{0,14}) (\S+) /.exec(message) ?? [];
    if (!head || !name) return socket.close(UNSUPPORTED_DATA);
    const { json } = await api.call(name, message.slice(head.length));
    socket.send(`{"id":${id},"reply":${json}}`);
  });
}

/** Returns what hangs up on every page. */
export function acceptSockets(server: Server, api: ApiWorker, token: string): () => void {
  const sockets = new WebSocketServer({
    noServer: true,
    path: SOCKET_PATH,
    verifyClient: ({ req }, answer) => answer(isLocal(req.headers), 403),
  });
  server.on('upgrade', (request, stream, head) =>
    sockets.handleUpgrade(request, stream, head, (socket) => {
      // It closes itself after an error, and the page connects again.
      socket.on('error', () => {});
      if (isSameToken(socket.protocol, TOKEN_PROTOCOL + token)) serveSocket(api, socket);
      // A browser does not tell a page why a handshake failed, but does pass on a reason for closing.
      else socket.close(POLICY_VIOLATION, OPEN_WITH_TOKEN);
    }),
  );
  return () => {
    for (const socket of sockets.clients) socket.terminate();
  };
}
