// Which sessions were sent which wording. It holds hashes, in RAM, and reads each message once.

import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { splitTag } from '../../../shared/notes.ts';
import { type ChatRow, chatColumns } from '../../hermes/chats/exchanges.ts';
import { abridge, openedBy, recalledIn, type Sent } from '../../hermes/chats/given.ts';
import { notesInPrompt } from '../../hermes/chats/prompt-notes.ts';
import { chatReader } from '../../hermes/chats/sessions.ts';
import { redactionCount } from '../../hermes/redact/redactions.ts';
import { readStateDb, stateDbPath, stateDbStamp } from '../../hermes/state-db.ts';
import { messageText } from '../../hermes/turns.ts';
import type { State } from '../../platform/state.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { memo } from '../../text/memo.ts';
import type { Engine } from '../engine.ts';

const READ_MS = 30;

const hash = (text: string): string => createHash('sha256').update(text).digest('base64').slice(0, 12);

/** The same for a note and for the fact that mirrors it. */
export const wordingKey = (text: string): string => hash(splitTag(text).text.replace(/\s+/g, ' ').trim());
export const abridgedKey = (factId: number, text: string): string => hash(`#${factId} ${abridge(text)}`);
export const skillKey = (name: string): string => hash(`/${name}`);

/** Sets what a provider recalled apart, as the guard may have kept that from the model. */
const RECALLED = '!';

function keyOf(sent: Sent, pass: Pass): string | undefined {
  if (sent.kind === 'context') return undefined;
  if (sent.kind === 'skill') return skillKey(sent.name);
  return sent.abridged ? abridgedKey(sent.factId ?? 0, sent.content) : pass.wordingKey(sent.content);
}

interface Session {
  id: string;
  /** A turn is known by its time, which compaction's copies share. */
  turns: number[];
  notes: string[];
}

/** What lasts for one reading. The same few texts come again and again, and are hashed once. */
interface Pass {
  prompted: Set<Session>;
  wordingKey(text: string): string;
}

class Tables {
  lastId = 0;
  rows = 0;
  readonly sessions = new Map<string, Session>();
  /** By key: a session and a turn, a session and a turn, and so on. */
  readonly sent = new Map<string, (Session | number)[]>();
}

export class UsageIndex {
  readonly #path: string;
  readonly #state: State;
  #tables = new Tables();
  #file: string | undefined;
  #stamp: string | undefined;
  #reading: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(path: string, state: State) {
    this.#path = path;
    this.#state = state;
  }

  /** Reads the messages that are new, or all of them if any were deleted or redacted. */
  catchUp(): Promise<void> {
    const read = (): Promise<void> => this.#read();
    this.#reading = this.#reading.then(read, read);
    return this.#reading;
  }

  close(): void {
    this.#closed = true;
  }

  /**
   * For each session that was sent one of `keys`, the times of the turns. `byGuard` tells, of a turn at which
   * the provider's block was replaced, whether what took its place had the entry.
   */
  turnsGiven(
    keys: string[],
    byGuard: (sessionId: string, time: number) => boolean | undefined = () => undefined,
  ): Map<string, number[]> {
    const given = new Map<string, number[]>();
    for (const { id, notes, turns } of this.#tables.sessions.values()) {
      const isInPrompt = keys.some((key) => notes.includes(key));
      const times = turns.filter((time) => isInPrompt || byGuard(id, time));
      if (times.length > 0) given.set(id, times);
    }
    for (const key of keys.flatMap((one) => [one, RECALLED + one])) {
      const pairs = this.#tables.sent.get(key) ?? [];
      for (let at = 0; at < pairs.length; at += 2) {
        const [{ id }, time] = [pairs[at] as Session, pairs[at + 1] as number];
        if (key.startsWith(RECALLED) && byGuard(id, time) !== undefined) continue;
        if (!given.has(id)) given.set(id, []);
        given.get(id)?.push(time);
      }
    }
    return given;
  }

  async #read(): Promise<void> {
    const redactions = redactionCount(this.#state);
    const stamp = `${stateDbStamp(this.#path)} ${redactions}`;
    if (stamp === this.#stamp) return;
    // A rewrite of the whole file, as after an erasure, moves the schema's version.
    const version = readStateDb(this.#path, (db) => db.pragma('schema_version', { simple: true }));
    const file = `${statSync(this.#path, { throwIfNoEntry: false })?.ino} ${version} ${redactions}`;
    const rows = readStateDb(this.#path, (db) =>
      db.prepare('SELECT count(*) FROM messages WHERE +id <= ?').pluck().get(this.#tables.lastId),
    );
    if (file !== this.#file || rows !== this.#tables.rows) this.#tables = new Tables();
    this.#file = file;
    const pass = { prompted: new Set<Session>(), wordingKey: memo(wordingKey) };
    const pause = yieldEvery();
    while (!this.#closed && readStateDb(this.#path, (db) => this.#readSome(db, pass))) await pause();
    this.#stamp = stamp;
  }

  /** True if there is more. */
  #readSome(db: Database.Database, pass: Pass): boolean {
    const tables = this.#tables;
    const reader = chatReader(db);
    const rows = db.prepare<[number], ChatRow>(
      `SELECT ${chatColumns(db)} FROM messages WHERE id > ? ORDER BY id`,
    );
    const until = performance.now() + READ_MS;
    for (const row of rows.iterate(tables.lastId)) {
      const session = tables.sessions.get(row.session_id) ?? {
        id: row.session_id,
        turns: [],
        notes: [],
      };
      tables.sessions.set(session.id, session);
      if (row.role === 'user' && !pass.prompted.has(session)) {
        pass.prompted.add(session);
        const { notes } = notesInPrompt(reader.prompt(session.id) ?? '');
        session.notes = Object.values(notes)
          .flat()
          .map((note) => pass.wordingKey(note));
      }
      this.#take(session, row, pass);
      tables.lastId = row.id;
      tables.rows++;
      if (performance.now() > until) return true;
    }
    return false;
  }

  #take(session: Session, row: ChatRow, pass: Pass): void {
    let sent: Sent[] = [];
    if (row.role === 'user') {
      session.turns.push(row.timestamp);
      sent = recalledIn(messageText(row.content), row.api_content);
    } else if (row.role === 'tool') sent = openedBy(row.tool_name, row.content);
    for (const own of sent.flatMap((one) => keyOf(one, pass) ?? [])) {
      const key = row.role === 'user' ? RECALLED + own : own;
      if (!this.#tables.sent.has(key)) this.#tables.sent.set(key, []);
      this.#tables.sent.get(key)?.push(session, session.turns.at(-1) ?? row.timestamp);
    }
  }
}

function indexesOf(engine: Engine): Map<string, UsageIndex> {
  const indexes = new Map<string, UsageIndex>();
  engine.onClose(() => {
    for (const index of indexes.values()) index.close();
  });
  return indexes;
}

export function usageIndex(engine: Engine, home: string): UsageIndex {
  const indexes = engine.keep(indexesOf);
  const index = indexes.get(home) ?? new UsageIndex(stateDbPath(home), engine.state);
  indexes.set(home, index);
  return index;
}
