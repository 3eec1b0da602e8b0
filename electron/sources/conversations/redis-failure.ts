import { Failure, type FailureCode } from '../../../shared/failure.ts';

const UNTRUSTED = 'has a TLS certificate that is not trusted for this name. Give its CA certificate';

/** By the system's error code or the start of Redis's reply. */
const CAUSES: [RegExp, FailureCode, string][] = [
  [/^NOAUTH/, 'not_allowed', 'needs a password'],
  [/^(WRONGPASS|ERR invalid password)/, 'not_allowed', 'refused the user name or password'],
  [/^ERR (AUTH|Client sent AUTH)/, 'not_allowed', 'has no password set. Connect without one'],
  [/^(NOPERM|EXECABORT)/, 'not_allowed', 'does not let this user do that. Check its ACL'],
  [/^DENIED/, 'not_allowed', 'is in protected mode. Set a password, or connect through an SSH tunnel'],
  [/^ERR (DB index|invalid DB)/, 'bad_config', 'has no database of that number'],
  [/^READONLY/, 'read_only', 'is a read-only replica. Connect to the primary'],
  [/^(OOM|MISCONF)/, 'disk_full', 'is out of memory or disk, and refuses writes'],
  [/^(LOADING|BUSY|MASTERDOWN)/, 'busy', 'is not ready. Try again in a moment'],
  [/^(MOVED|ASK|CLUSTERDOWN)/, 'unsupported', 'is part of a cluster, which is not supported'],
  [/^WRONGTYPE/, 'foreign', 'holds something other than a list under this key'],
  [/^ERR /, 'refused', 'refused the command'],
  [/^ECONNREFUSED/, 'unreachable', 'is unreachable: connection refused. Check that it is running'],
  [/^(ENOTFOUND|EAI_AGAIN)/, 'unreachable', 'is unreachable: no host has that name'],
  [/^\w*(CERT|SIGNATURE|ISSUER)/, 'unreachable', UNTRUSTED],
  [/^(ERR_SSL|EPROTO)/, 'unreachable', 'did not complete the TLS handshake. Check that the port uses TLS'],
];

/** Redis's own words are never passed on: an error reply can quote a password or a message. */
export function redisFailure(error: unknown, label: string): Failure {
  if (error instanceof Failure) return error;
  const { code, message }: Record<string, unknown> = Object(error);
  const clue = String(code ?? message);
  const [, failure = 'unreachable', cause = lostConnection(label)] =
    CAUSES.find(([pattern]) => pattern.test(clue)) ?? [];
  return new Failure(failure, `Redis at ${label} ${cause}.`);
}

function lostConnection(label: string): string {
  const other = label.startsWith('rediss:') ? 'redis://' : 'rediss://';
  return `is unreachable: it closed the connection or did not answer. Check that it is running, and whether it expects ${other}`;
}
