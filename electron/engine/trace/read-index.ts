// Reads the segments of FTS5 indexes, which keep a deleted row's words, and their order, where no query shows them.

import Sqlite, { type Database } from 'better-sqlite3';
import { searchIndexes } from '../../hermes/redact/schema.ts';
import { coreOf, Matcher } from './matcher.ts';

/** A page's id is its segment, a flag and a height that are zero for a leaf, and its number. */
const LEAVES = 'id >> 37 > 0 AND (id >> 31) & 63 = 0';
const HEADER_BYTES = 4;
/** Each term begins with the number of its index: "0" for whole tokens, others for prefixes. */
const MAIN_INDEX = 0x30;

class Varints {
  readonly bytes: Buffer;
  at: number;

  constructor(bytes: Buffer, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  next(): number {
    let value = 0;
    for (let length = 1; ; length++) {
      const byte = this.bytes[this.at++] ?? 0;
      value = length === 9 ? value * 256 + byte : value * 128 + (byte & 0x7f);
      if (byte < 0x80 || length === 9) return value;
    }
  }
}

/** One term's rows in one segment. It may run over several pages, on each of which the first row id is whole. */
interface Doclist {
  pieces: Buffer[];
  length: number;
  restarts: Set<number>;
}

function doclistsOf(db: Database, index: string, wants: (term: string) => boolean): Map<string, Doclist[]> {
  const doclists = new Map<string, Doclist[]>();
  const leaves = db.prepare<[], [number, Buffer]>(
    `SELECT id >> 37, block FROM ${index}_data WHERE ${LEAVES} ORDER BY id`,
  );
  let open: Doclist | undefined;
  let lastSegment = 0;
  const extend = (piece: Buffer, rowAt?: number): void => {
    if (!open) return;
    if (rowAt !== undefined) open.restarts.add(open.length + rowAt);
    open.pieces.push(piece);
    open.length += piece.length;
  };
  for (const [segment, page] of leaves.raw().iterate()) {
    if (segment !== lastSegment) open = undefined;
    lastSegment = segment;
    const [firstRow, footer] = [page.readUInt16BE(0), page.readUInt16BE(2)];
    const starts: number[] = [];
    for (const offsets = new Varints(page, footer); offsets.at < page.length; )
      starts.push((starts.at(-1) ?? 0) + offsets.next());
    extend(
      page.subarray(HEADER_BYTES, starts[0] ?? footer),
      firstRow > 0 ? firstRow - HEADER_BYTES : undefined,
    );
    let term = Buffer.alloc(0);
    for (const [at, start] of starts.entries()) {
      const reader = new Varints(page, start);
      const shared = at === 0 ? 0 : reader.next();
      const end = reader.next() + reader.at;
      term = Buffer.concat([term.subarray(0, shared), page.subarray(reader.at, end)]);
      const word = term.toString('utf8', 1);
      open =
        term[0] === MAIN_INDEX && wants(word) ? { pieces: [], length: 0, restarts: new Set() } : undefined;
      if (open) doclists.set(word, [...(doclists.get(word) ?? []), open]);
      extend(page.subarray(end, starts[at + 1] ?? footer), 0);
    }
  }
  return doclists;
}

interface Posting {
  positions: Set<number>;
  deleted: boolean;
}

/** By row id, over all segments. With `among`, only those rows. */
function postingsOf(doclists: Doclist[], among?: Map<number, unknown>): Map<number, Posting> {
  const postings = new Map<number, Posting>();
  for (const { pieces, restarts } of doclists) {
    const reader = new Varints(Buffer.concat(pieces));
    for (let row = 0; reader.at < reader.bytes.length; ) {
      row = (restarts.has(reader.at) ? 0 : row) + reader.next();
      const size = reader.next();
      const end = Math.min(reader.at + Math.floor(size / 2), reader.bytes.length);
      if (!among || among.has(row)) {
        const posting = postings.get(row) ?? { positions: new Set(), deleted: false };
        postings.set(row, posting);
        posting.deleted ||= size % 2 === 1;
        for (let position = 0; reader.at < end; ) {
          const step = reader.next();
          // 1 begins another column.
          if (step === 1) position = reader.next() * 2 ** 32;
          else {
            position += step - 2;
            posting.positions.add(position);
          }
        }
      }
      reader.at = end;
    }
  }
  return postings;
}

/** The rows, live or not, that the segments say have had these tokens in this order. */
function rowsWith(tokens: string[], doclists: Map<string, Doclist[]>): number[] {
  const size = (token: string): number =>
    (doclists.get(token) ?? []).reduce((sum, { length }) => sum + length, 0);
  const byToken = new Map<string, Map<number, Posting>>();
  let rows: Map<number, Posting> | undefined;
  for (const token of [...new Set(tokens)].sort((a, b) => size(a) - size(b))) {
    rows = postingsOf(doclists.get(token) ?? [], rows);
    if (rows.size === 0) return [];
    byToken.set(token, rows);
  }
  return [...(rows?.keys() ?? [])].filter((row) => {
    const own = tokens.map((token) => byToken.get(token)?.get(row) as Posting);
    const follows = (first: number): boolean => own.every(({ positions }, at) => positions.has(first + at));
    // A merge may have dropped the positions and kept the markers, which still name each token.
    const isMarked = own.every(({ deleted }) => deleted) && own.some(({ positions }) => positions.size === 0);
    return isMarked || [...(own[0]?.positions ?? [])].some(follows);
  });
}

/** Each text's tokens, as SQLite itself cuts them. */
function tokensOf(texts: string[], tokenizer: string): string[][] {
  const db = new Sqlite(':memory:');
  try {
    db.exec(`PRAGMA temp_store = MEMORY;
      CREATE VIRTUAL TABLE texts USING fts5(text, tokenize = '${tokenizer}');
      CREATE VIRTUAL TABLE tokens USING fts5vocab(texts, instance)`);
    const insert = db.prepare('INSERT INTO texts (rowid, text) VALUES (?, ?)');
    db.transaction(() => texts.map((text, at) => insert.run(BigInt(at), text)))();
    const tokens = texts.map((): string[] => []);
    const all = db.prepare<[], [number, string]>('SELECT doc, term FROM tokens ORDER BY doc, offset').raw();
    for (const [at, term] of all.iterate()) tokens[at]?.push(term);
    return tokens;
  } finally {
    db.close();
  }
}

/** Whether a search index still spells one of the texts for a row that no longer does. */
export function indexesHold(db: Database, given: string[]): boolean {
  const texts = given.map(coreOf);
  const matcher = new Matcher(texts);
  const holds = (name: string, tokenizer: string): boolean => {
    const tokens = tokensOf(texts, tokenizer);
    const wanted = new Set(tokens.flat());
    // A text may also lie inside one long token, as a phrase does in a script without spaces.
    const isAround = (term: string): boolean => term.length >= matcher.shortest && matcher.test(term);
    const doclists = doclistsOf(db, name, (term) => wanted.has(term) || isAround(term));
    const phrases = [
      ...texts.map((text, at) => ({ text, tokens: tokens[at] ?? [] })),
      ...[...doclists.keys()].filter((term) => !wanted.has(term)).map((text) => ({ text, tokens: [text] })),
    ];
    const live = db.prepare<[string], number>(`SELECT rowid FROM ${name} WHERE ${name} MATCH ?`).pluck();
    const exists = db.prepare(`SELECT 1 FROM ${name} WHERE rowid = ?`);
    return phrases.some(({ text, tokens }) => {
      const rows = rowsWith(tokens, doclists);
      const current = new Set(rows.length > 0 ? live.all(`"${text.replaceAll('"', '""')}"`) : []);
      return rows.some((row) => !current.has(row) || !exists.get(BigInt(row)));
    });
  };
  return searchIndexes(db).some(({ name, tokenizer }) => tokenizer && db.transaction(holds)(name, tokenizer));
}
