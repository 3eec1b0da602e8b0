import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

export const OPEN_WITH_TOKEN = 'Open the whole address that `palimpsest serve` printed, with its token.';

// Any port: behind `ssh -L`, the browser's port need not be ours.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

/** False for a name rebound to loopback by DNS, and for a request made by another site's page. */
export function isLocal({ host = '', origin }: IncomingHttpHeaders): boolean {
  const name = host.toLowerCase();
  return LOOPBACK_HOST.test(name) && (origin === undefined || origin === `http://${name}`);
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export const isSameToken = (given: string, token: string): boolean =>
  timingSafeEqual(digest(given), digest(token));

export function hasToken({ authorization = '' }: IncomingHttpHeaders, token: string): boolean {
  return isSameToken(/^Bearer (.+)$/i.exec(authorization)?.[1] ?? '', token);
}
