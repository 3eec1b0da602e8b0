import { visitKeys } from '../../text/keys.ts';
import { hasKana, type Languages, LanguageVote, listOf, only } from '../../text/languages.ts';
import { isUnspaced } from '../../text/tokens.ts';
import { NumberMap } from './number-map.ts';
import { grown, Postings } from './postings.ts';
import type { Alternative } from './term.ts';
import { Vocabulary } from './vocabulary.ts';

const REMOVED = -1;
const LEAST_TO_COMPACT = 1_000;
const HINTED_SHARE = 0.05;
const ENGLISH = only('en');
const WIDESPREAD = only('en', 'es', 'fr', 'pt', 'de');
const JAPANESE = only('ja');
const CHINESE = only('zh');

/**
 * Which texts hold which words, as they are spelt. Stems and dictionaries are applied to the query, never
 * here, so indexing is quick and loads none of them. Each text has a slot; a removed one's is skipped
 * until they outnumber the rest.
 */
export class Corpus {
  vocabulary = new Vocabulary();
  postings = new Postings();
  /** By slot. */
  ids: number[] = [];
  /** By slot: how many keys its text has, or REMOVED. */
  lengths: Int32Array = new Int32Array(64);
  /** Texts that count as part of the whole, but were never put. */
  unread = 0;
  readonly #slots = new NumberMap();

  #certain: Languages = 0;
  /** How many texts showed only a slight sign of each set of languages. */
  readonly #hinted = new Map<Languages, number>();

  /** Which of the Latin-script languages, Chinese and Japanese the texts are in. */
  get languages(): Languages {
    let languages = this.#certain;
    for (const [hinted, texts] of this.#hinted) if (texts >= this.size * HINTED_SHARE) languages |= hinted;
    return languages;
  }

  /** The Latin-script languages that any text showed a sign of, however slight. */
  suspected: Languages = 0;

  /** How query words have been matched since the texts last changed. Typing asks for each word many times. */
  readonly matched = new Map<string, Alternative[]>();

  get size(): number {
    return this.#slots.size;
  }

  put(id: number, text: string): void {
    this.remove(id);
    const slot = this.ids.push(id) - 1;
    this.#slots.set(id, slot);
    const vote = new LanguageVote(text);
    const words: number[] = [];
    let length = 0;
    let hasUnspaced = false;
    visitKeys(text, (key, _start, _end, unspaced) => {
      const word = this.vocabulary.intern(key, unspaced);
      this.postings.add(word, slot);
      // About four characters and pairs make a word.
      length += unspaced ? 0.25 : 1;
      hasUnspaced ||= unspaced;
      if (unspaced) return;
      words.push(word);
      vote.add(key);
    });
    this.lengths = grown(this.lengths, slot + 1);
    this.lengths[slot] = length;
    const latin = vote.leaders();
    for (const word of words) this.vocabulary.seenIn(word, latin);
    // A short text may show no sign at all, or only one that English shares.
    if (latin !== ENGLISH && /[a-z]/.test(text))
      this.suspected |= latin && !(latin & ENGLISH) ? latin : WIDESPREAD;
    if (latin & ENGLISH) this.#certain |= ENGLISH;
    else if (listOf(vote.leaders(latin, 2)).length === 1) this.#certain |= latin;
    else this.#hinted.set(latin, (this.#hinted.get(latin) ?? 0) + 1);
    if (hasUnspaced) this.#certain |= hasKana(text) ? JAPANESE : /\p{sc=Han}/u.test(text) ? CHINESE : 0;
  }

  remove(id: number): void {
    if (this.matched.size > 0) this.matched.clear();
    const slot = this.slotOf(id);
    if (slot === undefined) return;
    this.#slots.delete(id);
    this.lengths[slot] = REMOVED;
    if (this.ids.length - this.size > Math.max(LEAST_TO_COMPACT, this.size)) this.#compact();
  }

  isLive(slot: number): boolean {
    return this.lengths[slot] !== REMOVED;
  }

  /** The id of a key, if a text still holds it. */
  held(key: string): number | undefined {
    const word = this.vocabulary.idOf(key);
    return word !== undefined && this.isHeld(word) ? word : undefined;
  }

  isHeld(word: number): boolean {
    return this.postings.some(word, (slot) => this.isLive(slot));
  }

  slotOf(id: number): number | undefined {
    const slot = this.#slots.get(id);
    return slot < 0 ? undefined : slot;
  }

  #compact(): void {
    const { vocabulary, postings, ids, lengths } = this;
    this.vocabulary = new Vocabulary();
    this.postings = new Postings();
    this.ids = [];
    this.lengths = new Int32Array(this.size);
    const moved = ids.map((id, slot) => {
      if (lengths[slot] === REMOVED) return REMOVED;
      this.#slots.set(id, this.ids.length);
      this.lengths[this.ids.length] = lengths[slot] ?? 0;
      return this.ids.push(id) - 1;
    });
    for (let old = 0; old < vocabulary.size; old++) {
      const slots: number[] = [];
      postings.some(old, (slot) => lengths[slot] !== REMOVED && slots.push(moved[slot] ?? 0));
      if (slots.length === 0) continue;
      const key = vocabulary.keyOf(old);
      const word = this.vocabulary.intern(key, isUnspaced(key));
      this.vocabulary.seenIn(word, vocabulary.languagesOf(old));
      for (const slot of slots.reverse()) this.postings.add(word, slot);
    }
  }
}
