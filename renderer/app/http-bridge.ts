import type { Bridge } from '../../shared/bridge.ts';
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

async function readLines(body: ReadableStream<BufferSource>, onLine: (line: string) => void): Promise<void> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) if (line) onLine(line);
  }
}

/** The API of `palimpsest serve`. */
export function httpBridge(): Bridge {
  const headers = { Authorization: `Bearer ${encodeURIComponent(takeToken())}` };
  // Pasting a new server's address changes only the fragment, which loads nothing.
  addEventListener('hashchange', () => tokenInAddress() && location.reload());

  const listeners = new Set<(event: AppEvent) => void>();
  const emit = (event: AppEvent): void => {
    for (const listener of listeners) listener(event);
  };
  const connect = (): Promise<Response | undefined> =>
    fetch('/api/events', { headers }).catch(() => undefined);

  async function follow(response: Response | undefined): Promise<void> {
    // A new server has a new token, so trying again would never help.
    if (response?.status === 401) return;
    if (response?.body) await readLines(response.body, (line) => emit(JSON.parse(line))).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    const next = await connect();
    if (next) emit({ type: 'api.restarted' });
    void follow(next);
  }

  const listening = connect();
  void listening.then(follow);

  return {
    async call(name, input) {
      // Nothing is read before we listen, or a change in between would be missed.
      await listening;
      const request = { method: 'POST', headers, body: JSON.stringify(input) };
      return fetch(`/api/${name}`, request)
        .then((response): Promise<Reply> => response.json())
        .catch(() => UNREACHABLE);
    },
    onEvent(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
