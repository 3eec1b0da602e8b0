import { existsSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Sqlite, { type Database } from 'better-sqlite3';
import { isStore, readFactMatch } from '../../sources/facts/found-facts.ts';
import { Conversations, isStateDb } from './found-conversations.ts';
import type { Matcher } from './matcher.ts';
import { type Chunks, fileChunks, searchBytes, slices } from './read-bytes.ts';
import type { Hit } from './read-rows.ts';
import { hitsIn } from './read-rows.ts';
import { attempt, firstFind, type PlaceReading, type Search } from './reading.ts';

const BUSY_WAIT_MS = 2_000;
const PAGE_SIZE_AT = 16;
/** Where the header gives the journal mode, twice: 2 is WAL and 1 is not. */
const JOURNAL_MODE_AT = 18;

/** A database in RAM cannot be in WAL mode, so `bytes` is changed to say that it is not. */
const openInRam = (bytes: Buffer): Database =>
  new Sqlite(bytes.fill(1, JOURNAL_MODE_AT, JOURNAL_MODE_AT + 2), { readonly: true });

/**
 * An ordinary read of a closed WAL database, such as each snapshot, would leave two side files behind.
 * So it is read with no locks, which counts only if nobody has written to it meanwhile.
 */
async function readInPlace(
  path: string,
  head: Buffer,
  read: (db: Database) => PlaceReading,
): Promise<PlaceReading> {
  const isClosed = (): boolean => head[JOURNAL_MODE_AT] === 2 && !existsSync(`${path}-wal`);
  const options = { readonly: true, fileMustExist: true, timeout: BUSY_WAIT_MS };
  if (isClosed()) {
    const { mtimeMs } = statSync(path);
    let db: Database | undefined;
    const outcome = await attempt(() => {
      db = new Sqlite(`${pathToFileURL(path)}?immutable=1`, options);
      return read(db);
    });
    if (db && isClosed() && statSync(path).mtimeMs === mtimeMs) return outcome;
  }
  return read(new Sqlite(path, options));
}

/**
 * A long value goes on in pages that begin with the next one's number, and so with a zero, as other pages
 * do not. Zeros are not searched, so blanking the number joins a deleted text that crosses two of them.
 */
function* withPagesJoined(chunks: Iterable<Buffer>, head: Buffer): Generator<Buffer> {
  const stated = head.length > JOURNAL_MODE_AT ? head.readUInt16BE(PAGE_SIZE_AT) : 0;
  const pageSize = stated < 512 ? 65_536 : stated;
  for (const chunk of chunks) {
    for (let at = 0; at + 4 <= chunk.length; at += pageSize) if (chunk[at] === 0) chunk.fill(0, at, at + 4);
    yield chunk;
  }
}

function readRows(db: Database, { matcher, limits, onRead }: Search, except: number[] = []): PlaceReading {
  try {
    db.pragma('temp_store = MEMORY');
    const store = isStore(db);
    const conversations = isStateDb(db) ? new Conversations(db) : undefined;
    const factIds = new Set<number>();
    let found: PlaceReading['found'];
    for (const hit of hitsIn(db, matcher, onRead)) {
      found = 'held';
      if (!store && !conversations) break;
      conversations?.add(hit);
      const factId = store ? factOf(hit) : undefined;
      if (factId !== undefined) factIds.add(factId);
    }
    for (const factId of except) factIds.delete(factId);
    const listed = conversations?.list() ?? [];
    return {
      found,
      ...(store && { matches: [...factIds].slice(0, limits.listed).map((id) => readFactMatch(db, id)) }),
      conversations: listed.slice(0, limits.listed),
      more: Math.max(factIds.size, listed.length) > limits.listed,
    };
  } finally {
    db.close();
  }
}

/** If no row holds the text, it may still lie in free pages, a search index or the log. */
async function readBoth(
  rows: PlaceReading,
  files: () => Chunks[],
  { matcher }: Search,
): Promise<PlaceReading> {
  if (rows.found) return rows;
  const inBytes = (sought: Matcher): Promise<PlaceReading> =>
    firstFind(files(), (chunks) => searchBytes(chunks, sought));
  const bytes = await inBytes(matcher);
  if (!bytes.found) return { why: rows.why ?? bytes.why };
  if (rows.why) return { found: 'held', why: rows.why };
  const longer = matcher.withoutShort();
  if (longer && !(await inBytes(longer)).found) {
    return {
      why: 'No row holds it. Its other bytes spell it, but so short a text can appear there by chance.',
    };
  }
  return { found: 'deleted', ...(rows.matches && { matches: [{ type: 'leftovers' }] }) };
}

/** Reads a database on disk by its rows and then, with the connection closed, by its bytes. */
export async function readDatabase(path: string, head: Buffer, search: Search): Promise<PlaceReading> {
  const except = search.leaving?.store === path ? search.leaving.factIds : [];
  const rows = await attempt(() => readInPlace(path, head, (db) => readRows(db, search, except)));
  const files = (): Chunks[] => [
    withPagesJoined(fileChunks(path, search.onRead), head),
    ...[`${path}-wal`, `${path}-journal`].filter(existsSync).map((log) => fileChunks(log, search.onRead)),
  ];
  return readBoth(rows, files, search);
}

export async function readPackedDatabase(bytes: Buffer, search: Search): Promise<PlaceReading> {
  const rows = await attempt(() => readRows(openInRam(bytes), search));
  return readBoth(rows, () => [withPagesJoined(slices(bytes), bytes)], search);
}

/** The fact that says it. A match in a fact's source, such as its author's name, is not the fact's own. */
function factOf({ table, row, columns }: Hit): number | undefined {
  const says = columns.includes('content') || columns.includes('tags');
  return says && (table === 'facts' || table === 'fact_versions') ? Number(row.fact_id) : undefined;
}
