import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { ForgetReceipt } from '../../../../shared/contract/forget.ts';
import type { Work } from '../../../platform/jobs.ts';
import { Needles, SHORTEST_NEEDLE } from '../../../text/needles.ts';

export interface ScanInput {
  path: string;
  /** The erased wordings. */
  texts: string[];
}

export type Scan = Pick<ForgetReceipt, 'files' | 'stillIn'>;

const CHUNK_BYTES = 4 * 1024 * 1024;
const ROWS_PER_READ = 2_000;
/** A shorter word can appear by chance, where two values meet or among a vector's bytes. */
const SHORTEST_WORD = 7;

/** Words are sought too, as the search index keeps them apart and a long text can span two pages. */
const wordsOf = (text: string): string[] =>
  (text.match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => Buffer.byteLength(word) >= SHORTEST_WORD)
    .flatMap((word) => [word, word.toLowerCase()]);

/** Reads every text that the file rightly still holds, in short reads, so that the agent can write. */
function forEachLiveText(path: string, visit: (text: string, factId: number | null) => void): void {
  const db = new Sqlite(path, { fileMustExist: true, timeout: 10_000 });
  try {
    const tables = db
      .prepare<[], { name: string; type: string; wr: number }>(
        "SELECT * FROM pragma_table_list WHERE schema = 'main'",
      )
      .all();
    for (const { name } of tables.filter(({ type, wr }) => type === 'table' && !wr)) {
      const columns = db
        .prepare<[string], string>("SELECT name FROM pragma_table_info(?) WHERE type != 'BLOB'")
        .pluck()
        .all(name);
      const quoted = (identifier: string): string => `"${identifier.replaceAll('"', '""')}"`;
      const factId = name === 'facts' || name === 'fact_versions' ? 'fact_id' : 'NULL';
      const texts = [
        "''",
        ...columns.map((column) => `iif(typeof(${quoted(column)}) = 'text', ${quoted(column)}, '')`),
      ];
      const read = db
        .prepare<[number], [number, number | null, string]>(
          `SELECT rowid, ${factId}, concat(${texts}) FROM ${quoted(name)} WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_PER_READ}`,
        )
        .raw();
      for (let rows = read.all(-1); rows.length > 0; rows = read.all(rows.at(-1)?.[0] ?? Infinity)) {
        for (const [, id, text] of rows) visit(text, id);
      }
    }
  } finally {
    db.close();
  }
}

function scanBytes(path: string, needles: Needles, found: (text: string) => void): void {
  const descriptor = openSync(path, 'r');
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES + needles.longest);
    for (let position = 0; ; position += CHUNK_BYTES) {
      const length = readSync(descriptor, chunk, 0, chunk.length, position);
      if (length === 0) return;
      needles.findIn(chunk.subarray(0, length), found);
    }
  } finally {
    closeSync(descriptor);
  }
}

function verdict(
  path: string,
  needles: Needles,
  saidByOthers: Set<string>,
  tooShort: boolean,
): Scan['files'][number] {
  const found = new Set<string>();
  try {
    scanBytes(path, needles, (text) => found.add(text));
  } catch {
    return { path, state: 'unchecked', note: 'It could not be read.' };
  }
  if ([...found].some((text) => !saidByOthers.has(text)))
    return { path, state: 'found', note: 'Some of the text is still in its bytes.' };
  if (found.size > 0)
    return { path, state: 'found', note: 'The same words are part of something that you kept.' };
  return tooShort
    ? { path, state: 'unchecked', note: 'The text is too short to tell from chance bytes.' }
    : { path, state: 'clean' };
}

/** Looks for erased text in the bytes of a store and its logs. Only for a process of its own. */
export function scanStore({ path, texts }: ScanInput, { progress }: Work): Scan {
  progress?.({ label: 'Checking the bytes', done: 0 });
  const wordings = new Set(texts);
  const sought = new Set([...texts, ...texts.flatMap(wordsOf)]);
  const stillIn = new Set<number>();
  const saidByOthers = new Set<string>();
  const all = new Needles(sought);
  forEachLiveText(path, (text, factId) => {
    // The index keeps a word in lower case and without accents, whatever its spelling in the fact.
    const indexed = /^[ -~]*$/.test(text)
      ? ''
      : ` ${text.toLowerCase()} ${text.normalize('NFD').replace(/\p{M}/gu, '')}`;
    all.findIn(Buffer.from(text + indexed), (found) => {
      if (!wordings.has(found)) {
        sought.delete(found);
        return all.drop(found);
      }
      saidByOthers.add(found);
      if (factId !== null) stillIn.add(factId);
    });
  });
  const needles = new Needles(sought);
  const tooShort = texts.some((text) => Buffer.byteLength(text) < SHORTEST_NEEDLE);
  const files = [path, `${path}-wal`, `${path}-journal`].filter((file) => file === path || existsSync(file));
  return {
    files: files.map((file) => verdict(file, needles, saidByOthers, tooShort)),
    stillIn: [...stillIn].sort((a, b) => a - b),
  };
}
