import { once } from 'node:events';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type ClientOptions, WebSocket } from 'ws';
import { type Served, startServing } from '../../electron/testing/command.ts';
import { LIMITS } from '../../shared/limits.ts';

let served: Served;
beforeAll(async () => {
  served = await startServing(['serve']);
});
afterAll(() => served.stop());

const dial = (protocols = [`token.${served.token}`], options: ClientOptions = {}, { origin } = served) =>
  new WebSocket(`${origin}/api/socket`, protocols, options);

async function opened(socket = dial()) {
  await once(socket, 'open');
  return socket;
}

async function ask(socket: WebSocket, message: string) {
  socket.send(message);
  return JSON.parse(String((await once(socket, 'message'))[0]));
}

const CALL = '7 jobs.cancel {"job":"none"}';
const ANSWER = { id: 7, reply: { ok: true, value: null } };

it('answers our own page, also through a tunnel on another port', async () => {
  const tunnel = { origin: 'http://localhost:9000', headers: { host: 'localhost:9000' } };
  for (const options of [{ origin: served.origin }, tunnel])
    expect(await ask(await opened(dial(undefined, options)), CALL)).toEqual(ANSWER);
});

it.each([{ origin: 'http://elsewhere.test' }, { origin: 'null' }, { headers: { host: 'rebound.test' } }])(
  'answers 403 to %o, even with the token',
  async (foreign) => {
    await expect(opened(dial(undefined, foreign))).rejects.toThrow('403');
  },
);

it('answers no call without the token, and says why', async () => {
  for (const protocols of [[], ['token.'], ['token.wrong'], [served.token], [`token.${served.token}0`]]) {
    const socket = dial(protocols);
    const heard: unknown[] = [];
    socket.on('open', () => socket.send(CALL)).on('message', (message) => heard.push(message));
    const [, reason] = await once(socket, 'close');
    expect([String(reason), heard]).toEqual([expect.stringContaining('with its token'), []]);
  }
});

it('refuses a bad call with its cause, and goes on', async () => {
  const socket = await opened();
  const refused = async (call: string) => (await ask(socket, `1 ${call}`)).reply.error.code;
  expect(await refused('jobs.cancel {"job":')).toBe('invalid');
  expect(await refused('__proto__ {}')).toBe('unknown_call');
  expect(await refused(`jobs.cancel ${' '.repeat(LIMITS.requestBytes + 1)}`)).toBe('too_long');
  expect(await ask(socket, CALL)).toEqual(ANSWER);
});

it.each(['', 'jobs.cancel {}', Buffer.from([0xff])])(
  'hangs up on %o, and serves the next page',
  async (junk) => {
    const socket = await opened();
    socket.send(junk, { binary: false });
    await once(socket, 'close');
    expect(await ask(await opened(), CALL)).toEqual(ANSWER);
  },
);

it('stops cleanly with a page still connected', async () => {
  const other = await startServing(['serve']);
  const closed = once(await opened(dial([`token.${other.token}`], {}, other)), 'close');
  expect((await other.stop()).code).toBe(0);
  // A reason would tell the page not to try again.
  expect(String((await closed)[1])).toBe('');
});
