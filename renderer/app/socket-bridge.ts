import { type Bridge, type FromSocket, SOCKET_PATH, TOKEN_PROTOCOL } from '../../shared/bridge.ts';
import type { AppEvent } from '../../shared/contract/index.ts';
import type { Reply } from '../../shared/failure.ts';

const RECONNECT_MS = 1_000;

const UNREACHABLE: Reply = {
  ok: false,
  error: {
    code: 'unreachable',
    message: 'Palimpsest is not answering. Check that “palimpsest serve” and any ssh tunnel are running.',
  },
};

const tokenInAddress = (): string | null => new URLSearchParams(location.hash.slice(1)).get('token');

/** Moves the token out of the address bar into this history entry, where it survives a reload. */
function takeToken(): string {
  const token: string = tokenInAddress() ?? history.state?.token ?? '';
  history.replaceState({ ...history.state, token }, '', location.pathname);
  return token;
}

/** The API of `palimpsest serve`. */
export function socketBridge(): Bridge {
  // A browser throws on punctuation in a protocol's name, and a token has none.
  const protocol = TOKEN_PROTOCOL + takeToken().replace(/\W/g, '');
  // Pasting a new server's address changes only the fragment, which loads nothing.
  addEventListener('hashchange', () => tokenInAddress() && location.reload());

  const listeners = new Set<(event: AppEvent) => void>();
  const emit = (event: AppEvent): void => {
    for (const listener of listeners) listener(event);
  };
  const waiting = new Map<number, (reply: Reply) => void>();
  let lastId = 0;
  /** The open socket, or why there is none. Undefined between attempts. */
  let line: Promise<WebSocket | Reply> | undefined;
  let retry: number | undefined;

  function receive(message: FromSocket): void {
    if ('event' in message) emit(message.event);
    else {
      waiting.get(message.id)?.(message.reply);
      waiting.delete(message.id);
    }
  }

  /** The server gives a reason only for a wrong token, and then trying again would never help. */
  function lose(reason: string): Reply {
    const why: Reply = reason ? { ok: false, error: { code: 'not_allowed', message: reason } } : UNREACHABLE;
    for (const answer of waiting.values()) answer(why);
    waiting.clear();
    line = reason ? Promise.resolve(why) : undefined;
    clearTimeout(retry);
    retry = window.setTimeout(connected, RECONNECT_MS);
    return why;
  }

  function connected(): Promise<WebSocket | Reply> {
    line ??= new Promise((resolve) => {
      const socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}`, protocol);
      socket.onmessage = ({ data }) => receive(JSON.parse(data));
      socket.onclose = ({ reason }) => resolve(lose(reason));
      socket.onopen = () => {
        resolve(socket);
        // Changes may have been missed in between.
        if (retry !== undefined) emit({ type: 'api.restarted' });
      };
    });
    return line;
  }

  return {
    async call(name, input) {
      const socket = await connected();
      if ('ok' in socket) return socket;
      const id = ++lastId;
      socket.send(`${id} ${name} ${JSON.stringify(input)}`);
      return new Promise((resolve) => waiting.set(id, resolve));
    },
    onEvent(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
