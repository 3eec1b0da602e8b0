import type { Languages } from '../text/languages.ts';
import { detach } from '../text/memo.ts';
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

/** Numbers the keys of an index, and finds them by their spelling. */
export class Vocabulary {
  readonly #ids = new Map<string, number>();
  readonly #keys: string[] = [];
  readonly #trigrams = new Trigrams();
  readonly #shelves = new Map<number, Shelf>();
  #languages: Int32Array = new Int32Array(64);

  get size(): number {
    return this.#keys.length;
  }

  idOf(key: string): number | undefined {
    return this.#ids.get(key);
  }

  keyOf(id: number): string {
    return this.#keys[id] ?? '';
  }

  /** Characters and pairs of unspaced scripts are only ever looked up whole, so they are not shelved. */
  intern(key: string, unspaced: boolean): number {
    const known = this.#ids.get(key);
    if (known !== undefined) return known;
    const own = detach(key);
    const id = this.#keys.push(own) - 1;
    this.#ids.set(own, id);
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
