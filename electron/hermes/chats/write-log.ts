// All that a state.db tells of changes to memory. It is read once, and from then on only what is new.

import { statSync } from 'node:fs';
import type Database from 'better-sqlite3';
import type { Provenance } from '../../../shared/facts.ts';
import { NOTE_FILES } from '../../../shared/notes.ts';
import { ERASED } from '../../../shared/trace.ts';
import { digest } from '../../platform/confirmations.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { detach } from '../../text/memo.ts';
import { columnsOf, readStateDb, selectList, stateDbPath } from '../state-db.ts';
import { notesInPrompt, type PromptNotes } from './prompt-notes.ts';
import { type MemoryWrite, type ToolCall, toolCallsOf, WRITING_TOOLS, writesOf } from './writes.ts';

const MESSAGES_PER_READ = 4_000;
const PROMPTS_PER_READ = 200;
/** Hermes's own ids are longer. Some models number their calls from 0 in every turn. */
const SHORTEST_UNIQUE_ID = 12;
/** These run without the notes, whatever the files hold. */
const WITHOUT_NOTES = new Set(['cron', 'subagent', 'tool']);
const LIST = '(SELECT value FROM json_each(?))';

export interface LoggedWrite {
  write: MemoryWrite;
  sessionId: string;
  /** In milliseconds since 1970, like all times here. */
  at: number;
}

export interface LoggedPrompt extends PromptNotes {
  /** Whether a file with no block was empty. If not, the chat may have been run without memory. */
  hadMemory: boolean;
  /** The day that the prompt gives for its own making, as a UTC midnight. NaN if it gives none. */
  madeOn: number;
}

export interface LoggedSession {
  source: Provenance;
  startedAt: number;
  /** Undefined if none is stored, or if compaction has replaced the one that the chat began with. */
  prompt: LoggedPrompt | undefined;
}

interface SessionRow {
  id: string;
  source: string | null;
  user_id: string | null;
  chat_id: string | null;
  chat_type: string | null;
  thread_id: string | null;
  user_name: unknown;
  started_at: number | null;
  /** Differs once the prompt does. */
  mark: string;
}

interface MessageRow {
  id: number;
  session_id: string;
  timestamp: number;
  tool_call_id: string | null;
  tool_name: string | null;
  tool_calls: string | null;
  size: number;
  result: string | null;
}

/** Differs once a text is rewritten, also when what was erased from it was as long as the mark. */
const sizeSql = (text: string): string => `coalesce(octet_length(replace(${text}, '${ERASED}', '')), 0)`;

const textOrNull = (value: unknown): string | null => (value === null || value === '' ? null : String(value));

const sourceOf = (row: SessionRow): Provenance => ({
  via: 'tool',
  platform: textOrNull(row.source),
  chatType: textOrNull(row.chat_type),
  chatId: textOrNull(row.chat_id),
  threadId: textOrNull(row.thread_id),
  sessionId: row.id,
  userId: textOrNull(row.user_id),
  userName: textOrNull(row.user_name),
  origin: null,
});

/** An expression for a session's prompt, which later releases keep in a table of its own. */
function promptSql(db: Database.Database): string {
  const [sessions, prompts] = [columnsOf(db, 'sessions'), columnsOf(db, 'system_prompts')];
  const own = sessions.has('system_prompt') ? 'system_prompt' : 'NULL';
  const key = ['hash', 'system_prompt_hash', 'prompt_hash'].find((name) => prompts.has(name));
  const text = ['prompt', 'system_prompt', 'content', 'text'].find((name) => prompts.has(name));
  if (!key || !text || !sessions.has('system_prompt_hash')) return own;
  return `coalesce((SELECT p.${text} FROM system_prompts p WHERE p.${key} = sessions.system_prompt_hash), ${own})`;
}

function readSessions(db: Database.Database): SessionRow[] {
  const columns = columnsOf(db, 'sessions');
  if (!columns.has('id')) return [];
  const wanted = ['id', 'source', 'user_id', 'chat_id', 'chat_type', 'thread_id', 'started_at'];
  const name = columns.has('origin_json')
    ? `iif(json_valid(origin_json), origin_json ->> 'user_name', NULL)`
    : 'NULL';
  const hash = columns.has('system_prompt_hash') ? 'system_prompt_hash' : `''`;
  const sql = `SELECT ${selectList(db, 'sessions', wanted)}, ${name} AS user_name,
    concat(${hash}, ' ', ${sizeSql(promptSql(db))}) AS mark FROM sessions`;
  return db.prepare<[], SessionRow>(sql).all();
}

/** The calls that may write, and the results that may be theirs. Undone turns count: undoing one undoes no write. */
function readMessages(db: Database.Database, after: number, until: number): MessageRow[] {
  const columns = columnsOf(db, 'messages');
  if (!['tool_calls', 'session_id', 'role', 'content'].every((name) => columns.has(name))) return [];
  const names = WRITING_TOOLS.map((name) => `'${name}'`);
  const isOurs = columns.has('tool_name') ? `coalesce(tool_name IN (${names}), 1)` : '1';
  const sql = `SELECT ${selectList(db, 'messages', ['id', 'session_id', 'timestamp', 'tool_call_id', 'tool_name'])},
      tool_calls, ${sizeSql('tool_calls')} AS size,
      iif(role = 'tool', substr(content, 1, 20000), NULL) AS result
    FROM messages WHERE id > ? AND id <= ?
      AND iif(role = 'tool', ${isOurs}, ${names.map((name) => `instr(tool_calls, ${name})`).join(' OR ')})
    ORDER BY id`;
  return db.prepare<[number, number], MessageRow>(sql).all(after, until);
}

/** SQLite may touch the log's owner when we open it, so its change time will not do. */
function stampOfDatabase(path: string): string {
  return ['', '-wal']
    .map((suffix) => statSync(path + suffix, { throwIfNoEntry: false }))
    .map((stats) => (stats?.size ? `${stats.ino}:${stats.size}:${stats.mtimeMs}` : ''))
    .join('');
}

/** What has been read so far. */
class Reading {
  readonly writes: LoggedWrite[] = [];
  readonly sessions = new Map<string, LoggedSession & { mark: string }>();
  lastId = 0;
  messages = 0;
  /** The rows whose text is held here, and their size then. */
  readonly callRows: number[] = [];
  callBytes = 0;
  readonly #waiting = new Map<string, ToolCall[]>();
  readonly #seenCalls = new Set<string>();
  readonly #notes = new Map<string, string>();
  readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  /** False once a row that was read has been deleted or rewritten. */
  stillHolds(db: Database.Database): boolean {
    const value = (sql: string, bound: unknown): unknown => db.prepare(sql).pluck().get(bound);
    // The whole count comes from an index, and a count by id would read every row.
    const count = 'SELECT (SELECT count(*) FROM messages) - (SELECT count(*) FROM messages WHERE id > ?)';
    const size = `SELECT total(${sizeSql('tool_calls')}) FROM messages WHERE id IN ${LIST}`;
    return (
      value(count, this.lastId) === this.messages &&
      (this.callRows.length === 0 || value(size, JSON.stringify(this.callRows)) === this.callBytes)
    );
  }

  /** Says whether there may be more. */
  readMessages(db: Database.Database): boolean {
    const sql = 'SELECT count(*), max(id) FROM (SELECT id FROM messages WHERE id > ? ORDER BY id LIMIT ?)';
    const [count, until] = db.prepare(sql).raw().get(this.lastId, MESSAGES_PER_READ) as [number, number];
    if (count === 0) return false;
    for (const row of readMessages(db, this.lastId, until)) {
      if (row.tool_calls) this.#called(row);
      else this.#answered(row);
    }
    [this.lastId, this.messages] = [until, this.messages + count];
    return count === MESSAGES_PER_READ;
  }

  readPrompts(db: Database.Database, rows: SessionRow[]): void {
    const ids = JSON.stringify(rows.map(({ id }) => id));
    const columns = columnsOf(db, 'messages');
    const compactedSql = `SELECT DISTINCT session_id FROM messages WHERE session_id IN ${LIST} AND active = 0 AND compacted`;
    const compacted = new Set(
      columns.has('active') && columns.has('compacted') ? db.prepare(compactedSql).pluck().all(ids) : [],
    );
    const prompt = db.prepare(`SELECT ${promptSql(db)} FROM sessions WHERE id = ?`).pluck();
    for (const row of rows) {
      const text = compacted.has(row.id) || !row.started_at ? null : prompt.get(row.id);
      this.sessions.set(row.id, {
        mark: row.mark,
        source: sourceOf(row),
        startedAt: Number(row.started_at) * 1000,
        prompt: typeof text === 'string' && text ? this.#parse(text, row.source) : undefined,
      });
    }
  }

  #parse(prompt: string, platform: string | null): LoggedPrompt {
    const { notes, blocked } = notesInPrompt(prompt);
    // Thousands of prompts say the same few notes, and a slice would keep its whole prompt in RAM.
    const shared = (note: string): string => {
      const own = this.#notes.get(note) ?? detach(note);
      this.#notes.set(own, own);
      return own;
    };
    for (const file of NOTE_FILES) notes[file] &&= notes[file].map(shared);
    const day = /^Conversation started: \w+, (\w+ \d+, \d{4})/.exec(
      prompt.slice(prompt.lastIndexOf('Conversation started: ')),
    );
    const hadMemory =
      NOTE_FILES.some((file) => notes[file]) ||
      (!WITHOUT_NOTES.has(platform ?? '') && prompt.includes('persistent memory'));
    return { notes, blocked, hadMemory, madeOn: day ? Date.parse(`${day[1]} UTC`) : Number.NaN };
  }

  #called({ id, session_id, tool_calls, size }: MessageRow): void {
    this.callRows.push(id);
    this.callBytes += size;
    const calls = toolCallsOf(tool_calls).filter(({ name }) => WRITING_TOOLS.includes(name));
    this.#waiting.set(session_id, calls);
  }

  #answered({ session_id: sessionId, tool_call_id, tool_name, timestamp, result }: MessageRow): void {
    const waiting = this.#waiting.get(sessionId) ?? [];
    const place = waiting.findIndex(({ id, name }) =>
      id && tool_call_id ? id === tool_call_id : name === tool_name,
    );
    const [call] = place < 0 ? [] : waiting.splice(place, 1);
    if (waiting.length === 0) this.#waiting.delete(sessionId);
    const writes = call ? writesOf(call, result) : [];
    if (!call || writes.length === 0) return;
    // Compaction, compression and branching all store old turns again.
    const key = digest([call, (call.id?.length ?? 0) < SHORTEST_UNIQUE_ID && timestamp]);
    if (this.#seenCalls.has(key)) return;
    this.#seenCalls.add(key);
    const at = Number(timestamp) * 1000;
    if (Number.isFinite(at)) for (const write of writes) this.writes.push({ write, sessionId, at });
  }
}

export class WriteLog {
  readonly #path: string;
  #reading = new Reading('');
  #stamp = '';

  constructor(home: string) {
    this.#path = stateDbPath(home);
  }

  /** In the order in which they were stored. */
  get writes(): readonly LoggedWrite[] {
    return this.#reading.writes;
  }

  get sessions(): ReadonlyMap<string, LoggedSession> {
    return this.#reading.sessions;
  }

  get bytes(): number {
    return statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Drops all text, as some of it may have been erased. The next update reads everything. */
  clear(): void {
    [this.#reading, this.#stamp] = [new Reading(''), ''];
  }

  /** Says whether anything has changed. One call at a time. */
  async update(): Promise<boolean> {
    const stamp = stampOfDatabase(this.#path);
    if (stamp === this.#stamp) return false;
    const before = this.#reading;
    if (!stamp) this.clear();
    if (!stamp) return true;

    const read = <T>(use: (db: Database.Database) => T): T =>
      readStateDb(this.#path, (db) => db.transaction(use)(db));
    const [reading, sessions] = read((db) => {
      // A rewrite of the whole file, as after an erasure, moves the schema's version.
      const file = `${statSync(this.#path).ino} ${db.pragma('schema_version', { simple: true })}`;
      const holds = before.file === file && before.stillHolds(db);
      return [holds ? before : new Reading(file), readSessions(db)] as const;
    });
    const [writes, pause] = [reading.writes.length, yieldEvery()];
    const ids = new Set(sessions.map(({ id }) => id));
    const gone = [...reading.sessions.keys()].filter((id) => !ids.has(id));
    for (const id of gone) reading.sessions.delete(id);
    const changed = sessions.filter(({ id, mark }) => reading.sessions.get(id)?.mark !== mark);
    for (let at = 0; at < changed.length; at += PROMPTS_PER_READ) {
      read((db) => reading.readPrompts(db, changed.slice(at, at + PROMPTS_PER_READ)));
      await pause();
    }
    // The gateway says who a session is with after it has made the row.
    for (const row of sessions) Object.assign(reading.sessions.get(row.id)?.source ?? {}, sourceOf(row));
    while (read((db) => reading.readMessages(db))) await pause();

    // It was cleared meanwhile, so what was just read may be erased by now.
    if (this.#reading !== before) return this.update();
    [this.#reading, this.#stamp] = [reading, stamp];
    return reading !== before || gone.length + changed.length > 0 || reading.writes.length > writes;
  }
}
