import type Database from 'better-sqlite3';
import { type Transcript, TURNS_PER_PAGE } from '../../shared/transcript.ts';
import { valueAt } from './config.ts';
import { columnsOf, keptSql, readStateDb, selectList, stateDbPath } from './state-db.ts';
import { type MessageRow, messageCalls, messageText, parsed, toTurn } from './turns.ts';

const MAX_CHAIN = 200;
/** How many turns, the nearest in time first, are read in search of the version's text. */
const MAX_CANDIDATES = 500;

/** The version whose turn is wanted. */
export interface Wanted {
  factId?: number | undefined;
  sessionId: string;
  content: string;
  recordedAt: Date;
  via: string | null;
}

interface SessionRow {
  id: string;
  title: string | null;
  source: string | null;
  parent_session_id: string | null;
  end_reason: string | null;
}

/** A turn without its text. */
export interface Head {
  id: number;
  role: string;
  timestamp: number;
  calls: number;
  undone: number;
}

/** Compression ends a session and goes on in a child: together they are one conversation. */
function sessionChain(db: Database.Database, sessionId: string): SessionRow[] {
  const columns = selectList(db, 'sessions', ['id', 'title', 'source', 'parent_session_id', 'end_reason']);
  const find = (column: string, value: string | null): SessionRow | undefined =>
    db
      .prepare<[string | null], SessionRow>(
        `SELECT * FROM (SELECT ${columns}, rowid AS place FROM sessions) WHERE ${column} = ? ORDER BY place DESC`,
      )
      .get(value);
  const own = find('id', sessionId);
  if (!own) return [];
  const chain = [own];
  const isNew = (row: SessionRow): boolean =>
    chain.length < MAX_CHAIN && !chain.some(({ id }) => id === row.id);
  let parent = find('id', own.parent_session_id);
  for (
    ;
    parent?.end_reason === 'compression' && isNew(parent);
    parent = find('id', parent.parent_session_id)
  ) {
    chain.push(parent);
  }
  // The provider may still name the old session after a compression.
  for (let last = own; last.end_reason === 'compression'; ) {
    const child = find('parent_session_id', last.id);
    if (!child || !isNew(child)) break;
    chain.push(child);
    last = child;
  }
  return chain;
}

/** The turns in order, each once although compaction copies them. */
export function headsOf(db: Database.Database, sessionIds: string[]): Head[] {
  const calls = columnsOf(db, 'messages').has('tool_calls') ? 'tool_calls' : 'NULL';
  const sql = `SELECT id, role, timestamp, ${calls} IS NOT NULL AS calls, NOT ${keptSql(db)} AS undone FROM messages
    WHERE session_id IN (SELECT value FROM json_each(?)) AND role NOT IN ('system', 'session_meta')`;
  const heads = db.prepare<[string], Head>(sql).all(JSON.stringify(sessionIds));
  const text = db.prepare(`SELECT content, ${calls} FROM messages WHERE id = ?`).raw();
  const textOf = ({ id, role, undone }: Head): string => JSON.stringify([role, undone, text.get(id)]);
  // A copy has its original's time, so only rows that share a time are read.
  const byTime = new Map<number, Head | Set<string>>();
  return heads
    .sort((a, b) => a.id - b.id)
    .filter((head) => {
      const before = byTime.get(head.timestamp);
      if (!before) return byTime.set(head.timestamp, head);
      const texts = before instanceof Set ? before : new Set([textOf(before)]);
      byTime.set(head.timestamp, texts);
      return texts.size < texts.add(textOf(head)).size;
    });
}

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The facts that a turn's calls were about, by the results that follow it. */
function factsNamedAfter(heads: Head[], head: Head, rowOf: (head: Head) => MessageRow): number[] {
  const factIds: number[] = [];
  for (let at = heads.indexOf(head) + 1; heads[at]?.role === 'tool'; at++) {
    const factId = valueAt(parsed(rowOf(heads[at] as Head).content), ['fact_id']);
    if (typeof factId === 'number') factIds.push(factId);
  }
  return factIds;
}

/** `heads` has the undone turns too: a fact outlives the undoing of the turn that wrote it. */
function findAnchor(
  heads: Head[],
  rowOf: (head: Head) => MessageRow,
  wanted: Wanted,
): [Head | undefined, Transcript['foundBy']] {
  const distance = ({ timestamp }: Head): number => Math.abs(timestamp * 1000 - wanted.recordedAt.getTime());
  const nearest = [...heads].sort((a, b) => distance(a) - distance(b));
  const content = squeeze(wanted.content);
  const hasText = (text: string): boolean => squeeze(text).includes(content);
  const isAboutAnother = (head: Head): boolean => {
    if (!head.calls || wanted.factId === undefined) return false;
    const factIds = factsNamedAfter(heads, head, rowOf);
    return factIds.length > 0 && !factIds.includes(wanted.factId);
  };
  const callers = nearest.filter(({ calls }) => calls).slice(0, MAX_CANDIDATES);
  const calling = (test: (call: { name: string; text: string }) => boolean): Head | undefined =>
    callers.find((head) => messageCalls(rowOf(head).tool_calls).some(test) && !isAboutAnother(head));
  const extracted = wanted.via === 'auto_extract';
  const exact = extracted
    ? nearest
        .filter(({ role }) => role === 'user')
        .slice(0, MAX_CANDIDATES)
        .find((head) => hasText(messageText(rowOf(head).content)))
    : calling(({ name, text }) => /fact_store|memory|skill_manage/.test(name) && hasText(text));
  if (exact) return [exact, exact.undone ? 'undone' : 'text'];
  const tool = wanted.via === 'skill' ? 'skill_manage' : 'fact_store';
  const call = extracted ? undefined : calling(({ name }) => name.endsWith(tool));
  if (call) return [call, call.undone ? 'undone' : 'call'];
  const kept = nearest.filter(({ undone }) => !undone);
  return [kept.find(({ role, calls }) => role !== 'tool' && !calls) ?? kept[0], 'time'];
}

/** A page of the conversation: from `offset`, or else around the version's turn. Null if it is gone. */
export function readTranscript(home: string, wanted: Wanted, offset?: number): Transcript | null {
  const read = (db: Database.Database): Transcript | null => {
    const chain = sessionChain(db, wanted.sessionId);
    const all = headsOf(
      db,
      chain.map(({ id }) => id),
    );
    const columns = selectList(db, 'messages', [
      'id',
      'role',
      'timestamp',
      'content',
      'tool_name',
      'tool_calls',
    ]);
    const byId = db.prepare(`SELECT ${columns} FROM messages WHERE id = ?`);
    const rowOf = ({ id }: Head): MessageRow => byId.get(id) as MessageRow;
    const [anchor, foundBy] = findAnchor(all, rowOf, wanted);
    if (!anchor) return null;
    const heads = all.filter((head) => !head.undone || head === anchor);
    const start = offset ?? Math.max(0, heads.indexOf(anchor) - TURNS_PER_PAGE / 2);
    return {
      sessionId: wanted.sessionId,
      title: chain.find(({ title }) => title)?.title ?? null,
      platform: chain[0]?.source ?? null,
      anchorId: anchor.id,
      foundBy,
      turns: heads.slice(start, start + TURNS_PER_PAGE).map((head) => toTurn(rowOf(head))),
      offset: start,
      total: heads.length,
    };
  };
  // One snapshot, so that a prune cannot take rows from between two reads.
  return readStateDb(stateDbPath(home), (db) => db.transaction(read)(db));
}
