import type { Connection } from './connection.ts';

/** The file's own search index answers a few lookups at no cost up front; a run of them earns a table. */
const SEARCHES_BEFORE_TABLE = 200;
const ROWS_PER_READ = 10_000;

/** FNV-1a, cut to a small integer, which a Map holds without allocating. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value >> 2;
}

/** Finds versions by their text, on which the file has no index. Callers check what it offers. */
export class TextLookup {
  readonly #byHash = new Map<number, number | number[]>();
  #searches = 0;
  /** A version's text never changes and ids only grow, so catching up means reading past this one. */
  #lastId = 0;
  #committedId = 0;

  candidates(store: Connection, text: string): number[] {
    if (++this.#searches <= SEARCHES_BEFORE_TABLE) return search(store, text);
    this.#catchUp(store);
    return [this.#byHash.get(hash(text)) ?? []].flat();
  }

  committed(): void {
    this.#committedId = this.#lastId;
  }

  /** Ids that a rollback freed will be given out again. Inside a transaction, the file says which. */
  rolledBack(store: Connection): void {
    if (this.#lastId === this.#committedId) return;
    const kept = store.db.inTransaction
      ? (store.sql.value<number>('SELECT max(version_id) FROM fact_versions') ?? 0)
      : this.#committedId;
    this.#lastId = Math.min(this.#lastId, kept);
    // Searching again is cheaper than reading everything again.
    if (this.#lastId === 0) this.#searches = 0;
  }

  #catchUp(store: Connection): void {
    for (let more = true; more; ) {
      const rows = store.sql.tuples<[number, string]>(
        `SELECT version_id, CAST(content AS TEXT) FROM fact_versions WHERE version_id > ? ORDER BY 1 LIMIT ${ROWS_PER_READ}`,
        this.#lastId,
      );
      for (const [id, content] of rows) {
        const key = hash(content);
        const known = this.#byHash.get(key);
        if (Array.isArray(known)) known.push(id);
        else this.#byHash.set(key, known === undefined ? id : [known, id]);
        this.#lastId = id;
      }
      more = rows.length === ROWS_PER_READ;
    }
  }
}

function search(store: Connection, text: string): number[] {
  // A phrase needs at least one character that every SQLite's tokenizer takes for a letter.
  const searchable =
    /[0-9A-Za-zА-яΑ-Ρα-ωא-תا-غअ-हক-নก-ฮぁ-んァ-ン一-龥가-힣]/.test(text) && !text.includes('\0');
  if (!searchable || !store.layout.has('fact_versions_fts')) {
    return store.sql.column('SELECT version_id FROM fact_versions WHERE content = ?', text);
  }
  const phrase = `content: ^"${text.replaceAll('"', '""')}"`;
  return store.sql.column('SELECT rowid FROM fact_versions_fts WHERE fact_versions_fts MATCH ?', phrase);
}
