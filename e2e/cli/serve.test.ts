import { once } from 'node:events';
import { type IncomingMessage, type OutgoingHttpHeaders, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runCommand, type Served, startServing } from '../../electron/testing/command.ts';
import { LIMITS } from '../../shared/limits.ts';

let served: Served;
beforeAll(async () => {
  served = await startServing(['serve']);
});
afterAll(() => served.stop());

/** Not fetch, which would not send our own Host or an untidy path. */
function open(method: string, path: string, headers: OutgoingHttpHeaders = {}) {
  const sent = request(served.origin, { method, path, headers, agent: false });
  const answered = once(sent, 'response').then(async ([response]: IncomingMessage[]) => ({
    status: response?.statusCode,
    headers: response?.headers,
    body: response ? await text(response) : '',
  }));
  return { sent, answered };
}

function ask(method: string, path: string, headers?: OutgoingHttpHeaders, body?: string) {
  const { sent, answered } = open(method, path, headers);
  sent.end(body);
  return answered;
}

const bearer = () => ({ authorization: `Bearer ${served.token}` });
const call = (headers: OutgoingHttpHeaders, body = '{"job":"none"}') =>
  ask('POST', '/api/jobs.cancel', headers, body);

describe('the address', () => {
  it('is on loopback and ends in a token that is new each time', async () => {
    expect(served.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[0-9a-f]{64}$/);
    const other = await startServing(['--json', 'serve']);
    await other.stop();
    expect(other.token).toMatch(/^[0-9a-f]{64}$/);
    expect(other.token).not.toBe(served.token);
  });

  it('names a port that is taken, and one that is no port', async () => {
    const { port } = new URL(served.origin);
    const taken = await runCommand(['serve', '--port', port]);
    expect(taken).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(`${port} is in use`),
    });
    for (const bad of ['65536', '-1', 'http', '']) {
      expect((await runCommand(['serve', `--port=${bad}`])).code).toBe(2);
    }
  });
});

describe('the guards', () => {
  it('let in the token, from our own page or through a tunnel on another port', async () => {
    expect(await call(bearer())).toMatchObject({ status: 200, body: '{"ok":true,"value":null}' });
    expect((await call({ ...bearer(), origin: served.origin })).status).toBe(200);
    const tunnel = { host: 'localhost:9000', origin: 'http://localhost:9000' };
    expect((await call({ ...bearer(), ...tunnel })).status).toBe(200);
  });

  it('answer 401 without the token, before routing', async () => {
    for (const authorization of ['', 'Bearer', 'Bearer wrong', served.token, `Bearer ${served.token}0`]) {
      expect((await call({ authorization })).status).toBe(401);
    }
    expect((await ask('POST', '/api/no.such.call')).status).toBe(401);
    expect((await ask('GET', `/api/events?token=${served.token}`)).status).toBe(401);
  });

  it.each([
    { host: 'rebound.test' },
    { host: 'localhost.rebound.test' },
    { host: '127.0.0.1.rebound.test:80' },
    { origin: 'http://elsewhere.test' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ])('answer 403 to the header %o, with the token or not, before routing', async (foreign) => {
    expect((await call({ ...bearer(), ...foreign })).status).toBe(403);
    for (const path of ['/', '/api/no.such.call']) expect((await ask('GET', path, foreign)).status).toBe(403);
  });
});

describe('a request', () => {
  it('is never to be stored, and the page may load only its own files', async () => {
    const page = await ask('GET', '/');
    expect(page.body).toContain('<title>Palimpsest</title>');
    expect(page.headers?.['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    for (const { headers } of [page, await call(bearer()), await call({})]) {
      expect(headers?.['cache-control']).toBe('no-store');
    }
  });

  it.each(['/../cli.cjs', '/..%2fcli.cjs', '/..\\..\\package.json', '//', '/%', '/none.js'])(
    'for %s finds nothing',
    async (path) => expect((await ask('GET', path)).status).toBe(404),
  );

  it('that is malformed is refused with its cause', async () => {
    expect(await call(bearer(), '{"job":')).toMatchObject({
      status: 400,
      body: expect.stringContaining('JSON'),
    });
    expect(await call(bearer(), '{"job":1}')).toMatchObject({
      status: 400,
      body: expect.stringContaining('job'),
    });
    expect((await ask('POST', '/api/__proto__', bearer(), '{}')).status).toBe(404);
    expect((await ask('GET', '/api/jobs.cancel', bearer())).status).toBe(405);
  });

  it('past the limit is refused before it has all been sent', async () => {
    const declared = open('POST', '/api/jobs.cancel', {
      ...bearer(),
      'content-length': LIMITS.requestBytes + 1,
    });
    declared.sent.flushHeaders();
    const chunked = open('POST', '/api/jobs.cancel', bearer());
    chunked.sent.write(' '.repeat(LIMITS.requestBytes + 1));
    for (const { sent, answered } of [declared, chunked]) {
      expect(await answered).toMatchObject({ status: 413, body: expect.stringContaining('4 MiB') });
      sent.destroy();
    }
    expect((await call(bearer())).status).toBe(200);
  });
});

it.each(['SIGINT', 'SIGTERM'] as const)(
  'stops cleanly on %s, with a page still listening',
  async (signal) => {
    const other = await startServing(['serve']);
    const events = await fetch(`${other.origin}/api/events`, {
      headers: { authorization: `Bearer ${other.token}` },
    });
    expect(events.status).toBe(200);
    const { code, stderr } = await other.stop(signal);
    expect(code).toBe(0);
    expect(stderr).toContain('ssh -N -L');
    expect(stderr).not.toContain(other.token);
  },
);

it('does not start for a profile that is not there', async () => {
  await expect(startServing(['serve', '--profile', 'wrok'])).rejects.toThrow(/no profile named "wrok"/);
});
