import type { Languages } from '../../text/languages.ts';
import { detach } from '../../text/memo.ts';
import { NumberMap } from './number-map.ts';
import { grown } from './postings.ts';
import { START, Trigrams } from './trigrams.ts';

/** Which letters a word has, roughly: a cheap test that spares most string comparisons. */
function signature(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << (word.charCodeAt(at) % 30);
  return bits;
}

function hasAtMost(bits: number, count: number): boolean {
  let rest = bits;
  for (let left = count; left > 0; left--) rest &= rest - 1;
  return rest === 0;
}

interface Shelf {
  ids: number[];
  signatures: number[];
}

/** Words are shelved by script, and numbers apart, so that a scan reads only what could match. */
const shelfKey = (word: string): number => (word < 'a' ? -1 : word.charCodeAt(0) >> 7);

/** Thai, the first of the scripts that have no spaces. */
const FIRST_PACKED = 0xe00;

/** Most keys are one or two characters of such a script, which fit in a number. 0 for any other. */
function packed(key: string): number {
  const first = key.charCodeAt(0);
  return key.length <= 2 && first >= FIRST_PACKED ? (first << 16) | key.charCodeAt(1) : 0;
}

/** Numbers the keys of an index, and finds them by their spelling. */
export class Vocabulary {
  readonly #ids = new Map<string, number>();
  readonly #packedIds = new NumberMap(Int32Array);
  readonly #words: string[] = [];
  /** By id: its packed key, or else its place in `#words`. */
  #keys: Int32Array = new Int32Array(64);
  readonly #trigrams = new Trigrams();
  readonly #shelves = new Map<number, Shelf>();
  #languages: Int32Array = new Int32Array(64);

  get size(): number {
    return this.#words.length + this.#packedIds.size;
  }

  idOf(key: string): number | undefined {
    const code = packed(key);
    if (code === 0) return this.#ids.get(key);
    const id = this.#packedIds.get(code);
    return id < 0 ? undefined : id;
  }

  keyOf(id: number): string {
    const code = this.#keys[id] ?? 0;
    const [first, second] = [code >>> 16, code & 0xffff];
    if (first < FIRST_PACKED) return this.#words[code] ?? '';
    return second ? String.fromCharCode(first, second) : String.fromCharCode(first);
  }

  /** Characters and pairs of unspaced scripts are only ever looked up whole, so they are not shelved. */
  intern(key: string, unspaced: boolean): number {
    const known = this.idOf(key);
    if (known !== undefined) return known;
    const own = detach(key);
    const [id, code] = [this.size, packed(key)];
    if (code === 0) this.#ids.set(own, id);
    else this.#packedIds.set(code, id);
    this.#keys = grown(this.#keys, id + 1);
    this.#keys[id] = code || this.#words.push(own) - 1;
    this.#languages = grown(this.#languages, id + 1);
    if (!unspaced) this.#shelve(own, id);
    return id;
  }

  #shelve(word: string, id: number): void {
    this.#trigrams.add(id, word);
    const shelf = this.#shelves.get(shelfKey(word)) ?? { ids: [], signatures: [] };
    this.#shelves.set(shelfKey(word), shelf);
    shelf.ids.push(id);
    shelf.signatures.push(signature(word));
  }

  /** The Latin-script languages of the texts that a word was seen in; 0 if none showed its language. */
  languagesOf(id: number): Languages {
    return this.#languages[id] ?? 0;
  }

  seenIn(id: number, languages: Languages): void {
    this.#languages[id] = this.languagesOf(id) | languages;
  }

  startingWith(prefix: string): number[] {
    const test = (word: string): boolean => word.startsWith(prefix);
    if (prefix.length < 2) return this.withLetters(prefix, test);
    return this.#trigrams.find(START + prefix, (id) => test(this.keyOf(id)));
  }

  /** Words that have all the letters of `letters`, in any order, and pass `test`. */
  withLetters(letters: string, test: (word: string) => boolean): number[] {
    const wanted = signature(letters);
    return this.#scan(letters, test, (bits) => (bits & wanted) === wanted);
  }

  containing(part: string): number[] {
    const test = (word: string): boolean => word.includes(part);
    if (part.length < 3) return this.withLetters(part, test);
    return this.#trigrams.find(part, (id) => test(this.keyOf(id)));
  }

  /** Words whose letters are those of `word`, give or take `edits`, and that pass `test`. */
  resembling(word: string, edits: number, test: (word: string) => boolean): number[] {
    const own = signature(word);
    return this.#scan(word, test, (bits) => hasAtMost(own & ~bits, edits) && hasAtMost(bits & ~own, edits));
  }

  #scan(like: string, test: (word: string) => boolean, fits: (bits: number) => boolean): number[] {
    const { ids, signatures } = this.#shelves.get(shelfKey(like)) ?? { ids: [], signatures: [] };
    const found: number[] = [];
    for (let at = 0; at < ids.length; at++) {
      if (!fits(signatures[at] ?? 0)) continue;
      const id = ids[at] ?? 0;
      if (test(this.keyOf(id))) found.push(id);
    }
    return found;
  }
}
