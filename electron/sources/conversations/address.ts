import { Failure } from '../../../shared/failure.ts';

export interface RedisTarget {
  url: string;
  /** These two take the place of those in the URL. */
  username?: string;
  password?: string;
  /** PEM certificates to trust. */
  ca?: string;
}

export interface RedisAddress {
  host: string;
  port: number;
  tls: boolean;
  database: number;
  username: string | undefined;
  password: string | undefined;
  /** The URL without its credentials: the only form that may be shown, logged or saved. */
  label: string;
}

/** Its failure never quotes the URL, which may hold a password. */
export function parseAddress(input: string): RedisAddress {
  try {
    const text = input.trim();
    const url = new URL(text.includes('://') ? text : `redis://${text}`);
    // An unescaped / ? or # in a password would put part of it in the host, path or query.
    const plain = /^\/?\d{0,9}$/.test(url.pathname) && !url.search && !url.hash;
    if (/^rediss?:$/.test(url.protocol) && url.hostname && plain) return fromUrl(url);
  } catch {
    // Reported below, without the parser's own message.
  }
  throw new Failure(
    'bad_config',
    'The Redis address must look like redis://user:password@host:port/0, or rediss:// for TLS. ' +
      'In a password, write / ? # and % as %2F %3F %23 and %25.',
  );
}

function fromUrl(url: URL): RedisAddress {
  const port = Number(url.port || 6379);
  const database = Number(url.pathname.slice(1));
  // redis-cli reads `redis://word@host` as a password, so a lone word is treated as one.
  const [username, password] = url.password ? [url.username, url.password] : ['', url.username];
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port,
    tls: url.protocol === 'rediss:',
    database,
    username: decodeURIComponent(username) || undefined,
    password: decodeURIComponent(password) || undefined,
    label: `${url.protocol}//${url.hostname}:${port}${database ? `/${database}` : ''}`,
  };
}
