import { existsSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Sqlite, { type Database } from 'better-sqlite3';
import type { Match } from '../../../shared/trace.ts';
import { searchIndexes, whyReadOnly } from '../../hermes/redact/schema.ts';
import { isStore, readFactMatch } from '../../sources/facts/found-facts.ts';
import { Conversations, isStateDb } from './found-conversations.ts';
import type { Matcher } from './matcher.ts';
import { type Chunks, fileChunks, searchBytes, slices } from './read-bytes.ts';
import { indexesHold } from './read-index.ts';
import type { Hit } from './read-rows.ts';
import { hitsIn } from './read-rows.ts';
import { attempt, firstFind, type PlaceReading, type Search } from './reading.ts';
import { ChatMatches } from './redact/chat-rows.ts';
import { labelsIn, pastMatch } from './redact/store.ts';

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

const OPAQUE = 'Some of its values are not text, and may be packed or encoded.';
const FOREIGN_INDEX = 'It has a search index that Palimpsest cannot read.';

/** `matches` is there, if only empty, for a database that we may write. */
function readRows(db: Database, search: Search, except: number[] = []): PlaceReading {
  const { texts, matcher, finder, limits, onRead } = search;
  try {
    db.pragma('temp_store = MEMORY');
    const store = isStore(db);
    const isChats = isStateDb(db);
    const readOnly = isChats ? whyReadOnly(db) : undefined;
    const conversations = isChats ? new Conversations(db, finder, !readOnly) : undefined;
    const chats = conversations && !readOnly ? new ChatMatches(finder) : undefined;
    const leaving = new Set(except);
    const factIds = new Set<number>();
    const labels = new Map<string, number>();
    let found: PlaceReading['found'];
    let why = searchIndexes(db).some(({ tokenizer }) => !tokenizer) ? FOREIGN_INDEX : undefined;
    const onOpaque = (): void => {
      why = OPAQUE;
    };
    for (const hit of hitsIn(db, matcher, { onRead, onOpaque })) {
      found = 'held';
      if (!store && !conversations) break;
      conversations?.add(hit);
      chats?.add(hit);
      if (!store || leaving.has(Number(hit.row.fact_id))) continue;
      for (const label of labelsIn(hit)) labels.set(label, (labels.get(label) ?? 0) + 1);
      const factId = factOf(hit);
      if (factId !== undefined) factIds.add(factId);
    }
    const matches: Match<string>[] = [
      ...[...factIds].slice(0, limits.listed).map((id) => pastMatch(db, id, finder) ?? readFactMatch(db, id)),
      ...[...labels].map(([label, count]): Match<string> => ({ type: 'label', label, count })),
      ...(chats?.list() ?? []),
    ];
    const listed = conversations?.list() ?? [];
    return {
      found: found ?? (indexesHold(db, texts) ? 'deleted' : undefined),
      why: found ? undefined : why,
      isChats,
      readOnly,
      ...((store || chats) && { matches }),
      // Each chat that can be ticked is listed, so that one tick reaches them all.
      conversations: chats ? listed : listed.slice(0, limits.listed),
      more: Math.max(factIds.size, chats ? 0 : listed.length) > limits.listed,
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
  if (rows.found === 'held') return rows;
  const deleted: PlaceReading = {
    found: 'deleted',
    isChats: rows.isChats,
    readOnly: rows.readOnly,
    ...(rows.matches && { matches: [{ type: 'leftovers' }] }),
  };
  if (rows.found) return deleted;
  const inBytes = (sought: Matcher): Promise<PlaceReading> =>
    firstFind(files(), (chunks) => searchBytes(chunks, sought));
  const bytes = await inBytes(matcher);
  if (!bytes.found) return { why: rows.why ?? bytes.why };
  if (rows.why && !rows.matches) return { found: 'held', why: rows.why };
  const longer = matcher.withoutShort();
  if (longer && !(await inBytes(longer)).found) {
    return {
      why: 'No row holds it. Its other bytes spell it, but so short a text can appear there by chance.',
    };
  }
  return deleted;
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
  // Nothing inside an archive can be erased.
  const { found, why } = await readBoth(rows, () => [withPagesJoined(slices(bytes), bytes)], search);
  return { found, why };
}

/** The fact that says it. A match in a fact's source, such as its author's name, is not the fact's own. */
function factOf({ table, row, columns }: Hit): number | undefined {
  const says = columns.includes('content') || columns.includes('tags');
  return says && (table === 'facts' || table === 'fact_versions') ? Number(row.fact_id) : undefined;
}
