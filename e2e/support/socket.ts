import type { Page } from '@playwright/test';

/** Stands between the page and `serve`. */
export interface Tap {
  /** Each as `ID NAME JSON`. */
  calls: string[];
  /** Drops the connection, and refuses new ones until `mend`. */
  cut(): Promise<void>;
  mend(): void;
  /** The next such call reaches the server, and the connection drops in place of its reply. */
  loseReplyTo(name: string): void;
}

/** Reloads the page. */
export async function tapSocket(page: Page): Promise<Tap> {
  const calls: string[] = [];
  let isCut = false;
  let doomed: string | undefined;
  let hangUp = async (): Promise<void> => {};
  await page.routeWebSocket('**/api/socket', (client) => {
    if (isCut) return client.close();
    const server = client.connectToServer();
    hangUp = async () => void (await Promise.all([client.close(), server.close()]));
    let lost: number | undefined;
    client.onMessage((call) => {
      calls.push(String(call));
      const [id, name] = String(call).split(' ');
      if (name === doomed) [lost, doomed] = [Number(id), undefined];
      server.send(call);
    });
    server.onMessage((message) =>
      lost && JSON.parse(String(message)).id === lost ? hangUp() : client.send(message),
    );
  });
  await page.reload();
  return {
    calls,
    cut() {
      isCut = true;
      return hangUp();
    },
    mend() {
      isCut = false;
    },
    loseReplyTo(name) {
      doomed = name;
    },
  };
}
