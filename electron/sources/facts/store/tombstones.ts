import { createHmac } from 'node:crypto';
import type { Tombstone } from '../../../../shared/facts.ts';
import { normalWording } from '../../../../shared/unicode.ts';
import type { Connection } from './connection.ts';
import { damaged } from './faults.ts';

function keyOf(store: Connection): Buffer | undefined {
  const key = store.layout.meta.get('tombstone_key') ?? '';
  return /^([0-9a-f]{2})+$/i.test(key) ? Buffer.from(key, 'hex') : undefined;
}

/** A hash, under the file's own key, that recognises a wording without holding it. */
export function digestOf(store: Connection, text: string): string {
  const key = keyOf(store);
  if (!key) throw damaged(store.path, 'its tombstone key is missing');
  return createHmac('sha256', key).update(normalWording(text)).digest('hex');
}

const parseDigests = (stored: string): string[] => stored.match(/[0-9a-f]{64}/g) ?? [];

function select(
  store: Connection,
  where: string,
  ...values: unknown[]
): (Tombstone & { digests: string[] })[] {
  return store.read(() => {
    if (!store.layout.history) return [];
    const sql = `SELECT fact_id, forgotten_at, CAST(digests AS TEXT) FROM forgotten WHERE ${where}`;
    return store.sql.tuples<[number, string, string]>(sql, ...values).map(([factId, forgottenAt, stored]) => {
      const digests = parseDigests(stored);
      return { factId, forgottenAt, wordings: digests.length, digests };
    });
  });
}

const withoutDigests = ({ factId, forgottenAt, wordings }: Tombstone): Tombstone => ({
  factId,
  forgottenAt,
  wordings,
});

const NEWEST_FIRST = 'ORDER BY forgotten_at DESC, fact_id DESC';

/** Newest first. */
export const readTombstones = (store: Connection): Tombstone[] =>
  select(store, `1 ${NEWEST_FIRST}`).map(withoutDigests);

export const readTombstone = (store: Connection, factId: number): Tombstone | undefined =>
  select(store, 'fact_id = ?', factId).map(withoutDigests)[0];

/** Reads the tombstones once, for matching many texts. Each gets the newest that recognises it. */
export function tombstoneMatcher(store: Connection): (text: string) => Tombstone | undefined {
  const byDigest = new Map<string, Tombstone>();
  for (const tombstone of select(store, `1 ${NEWEST_FIRST}`).reverse()) {
    for (const digest of tombstone.digests) byDigest.set(digest, withoutDigests(tombstone));
  }
  return (text) => (byDigest.size > 0 && keyOf(store) ? byDigest.get(digestOf(store, text)) : undefined);
}

/** Adds `texts` to a fact's tombstone, in the plugin's own JSON spelling. */
export function writeTombstone(store: Connection, factId: number, texts: string[], now: string): void {
  const earlier = select(store, 'fact_id = ?', factId)[0]?.digests ?? [];
  const digests = [...new Set([...earlier, ...texts.map((text) => digestOf(store, text))])].sort();
  store.sql.run(
    `INSERT INTO forgotten (fact_id, forgotten_at, digests) VALUES (?, ?, ?)
     ON CONFLICT (fact_id) DO UPDATE SET forgotten_at = excluded.forgotten_at, digests = excluded.digests`,
    factId,
    now,
    `[${digests.map((digest) => `"${digest}"`).join(', ')}]`,
  );
}
