// Which of the user's messages have which terms. It holds hashes, in RAM, and reads each message once. It only
// narrows the search: a message is read again before it counts, so one that was undone or erased never does.

import { statSync } from 'node:fs';
import type Database from 'better-sqlite3';
import { readSpeakers, type Speaker } from '../../hermes/chats/speakers.ts';
import { columnsOf, readStateDb, stateDbStamp } from '../../hermes/state-db.ts';
import { messageText } from '../../hermes/turns.ts';
import { yieldEvery } from '../../platform/yield-every.ts';
import { ownSentences } from './own-words.ts';
import { type Probe, termKeys } from './statements.ts';

const READ_MS = 12;

export interface Message {
  id: number;
  session: string;
  /** Epoch milliseconds. */
  at: number;
}

function includes(sorted: number[], wanted: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < wanted) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === wanted;
}

export class MessageIndex {
  readonly path: string;
  /** Of the file as it was last read. */
  stamp = '';
  speakers = new Map<string, Speaker>();
  /** In the order of their rows. It is another array once the index has started afresh. */
  messages: Message[] = [];
  /** For each term, places in `messages`. */
  #postings = new Map<number, number[]>();
  #lastId = 0;
  #file = '';
  #reading: Promise<void> = Promise.resolve();

  constructor(path: string) {
    this.path = path;
  }

  catchUp(signal?: AbortSignal): Promise<void> {
    const read = (): Promise<void> => this.#read(signal);
    this.#reading = this.#reading.then(read, read);
    return this.#reading;
  }

  /** The places, from `from` on, that pass a probe. Only the `most` latest of each term are tried. */
  find({ terms, weights, least }: Probe, from = 0, most = Infinity): number[] {
    const lists = terms
      .map((term, at) => ({ places: this.#postings.get(term) ?? [], weight: weights[at] ?? 0 }))
      .filter(({ places }) => (places.at(-1) ?? -1) >= from)
      .sort((a, b) => a.places.length - b.places.length);
    const found = new Set<number>();
    // A message that has none of the rarer terms cannot pass on the rest, so the commonest are never walked.
    let left = lists.reduce((sum, { weight }) => sum + weight, 1e-9);
    for (const [rank, { places, weight }] of lists.entries()) {
      if (left < least) break;
      const commoner = lists.slice(rank + 1);
      for (let at = places.length - 1; at >= 0 && at >= places.length - most; at--) {
        const place = places[at] as number;
        if (place < from) break;
        let sum = weight + 1e-9;
        for (const other of commoner) if (includes(other.places, place)) sum += other.weight;
        if (sum >= least) found.add(place);
      }
      left -= weight;
    }
    return [...found];
  }

  /** It differs once the file was replaced, or rewritten as after an erasure, or has lost the last row that was read. */
  #fileIn(db: Database.Database): string {
    const last = db.prepare('SELECT timestamp FROM messages WHERE id = ?').pluck().get(this.#lastId);
    const { ino } = statSync(this.path, { throwIfNoEntry: false }) ?? {};
    return `${ino} ${db.pragma('schema_version', { simple: true })} ${last}`;
  }

  async #read(signal?: AbortSignal): Promise<void> {
    const stamp = stateDbStamp(this.path);
    if (stamp === this.stamp) return;
    const pause = yieldEvery(signal);
    while (readStateDb(this.path, (db) => db.transaction(() => this.#readSome(db))())) await pause();
    this.speakers = readStateDb(this.path, readSpeakers);
    this.stamp = stamp;
  }

  /** True if there is more. */
  #readSome(db: Database.Database): boolean {
    if (this.#fileIn(db) !== this.#file) [this.messages, this.#postings, this.#lastId] = [[], new Map(), 0];
    const overheard = columnsOf(db, 'messages').has('observed') ? 'AND NOT coalesce(observed, 0)' : '';
    const rows = db.prepare<[number], [number, string, number, unknown]>(
      `SELECT id, session_id, timestamp, content FROM messages WHERE id > ? AND role = 'user' ${overheard} ORDER BY id`,
    );
    const until = performance.now() + READ_MS;
    let isCut = false;
    for (const [id, session, seconds, content] of rows.raw().iterate(this.#lastId)) {
      this.#add({ id, session, at: Math.round(Number(seconds) * 1000) }, messageText(content));
      this.#lastId = id;
      isCut = performance.now() > until;
      if (isCut) break;
    }
    this.#file = this.#fileIn(db);
    return isCut;
  }

  #add(message: Message, text: string): void {
    const terms = new Set(ownSentences(text).flatMap(termKeys));
    if (terms.size === 0 || Number.isNaN(new Date(message.at).getTime())) return;
    const place = this.messages.push(message) - 1;
    for (const term of terms) {
      const places = this.#postings.get(term);
      if (places) places.push(place);
      else this.#postings.set(term, [place]);
    }
  }
}
